package dev.tagjoin.internal.object;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.TextCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Records that come from a text cursor. */
abstract class TextRecords implements RecordStore.Records {
  final TextCursor text;

  TextRecords(TextCursor text) {
    this.text = text;
  }

  @Override
  public BadRow bad(String reason, @Nullable Throwable cause) {
    return text.bad(reason, cause);
  }

  @Override
  public long consumed() throws IOException {
    return text.consumed();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
