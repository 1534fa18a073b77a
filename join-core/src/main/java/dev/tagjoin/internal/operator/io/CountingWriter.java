package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A writer made of a function and of what must be closed after it. */
public final class CountingWriter extends RowWriter {
  private final Target target;
  private final Closeable resource;
  private long written;

  /** Takes a combination. */
  public interface Target {
    void write(@Nullable Slice[] rows) throws Exception;
  }

  public CountingWriter(Target target, Closeable resource) {
    this.target = target;
    this.resource = resource;
  }

  @Override
  public void write(@Nullable Slice[] rows) throws Exception {
    target.write(rows);
    written++;
  }

  @Override
  public long written() {
    return written;
  }

  @Override
  public void close() throws IOException {
    resource.close();
  }
}
