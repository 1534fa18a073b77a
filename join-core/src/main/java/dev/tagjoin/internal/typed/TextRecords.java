package dev.tagjoin.internal.typed;

import dev.tagjoin.internal.io.TextCursor;
import dev.tagjoin.internal.model.BadRow;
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
