package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A reader that changes another's batches, and leaves the rest to it. */
public abstract class ForwardingReader implements BatchReader {
  private final BatchReader source;

  protected ForwardingReader(BatchReader source) {
    this.source = source;
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return source.bad(row, reason, cause);
  }

  @Override
  public long consumed() throws IOException {
    return source.consumed();
  }

  @Override
  public long passedOver(PassedOver kind) {
    return source.passedOver(kind);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
