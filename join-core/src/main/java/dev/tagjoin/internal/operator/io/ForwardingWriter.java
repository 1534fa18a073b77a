package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.vector.Batch;
import java.io.Closeable;
import java.io.IOException;

/** A writer that hands whole batches to a function, and counts their rows. */
public final class ForwardingWriter implements ResultWriter {
  private final Target target;
  private final Closeable resource;
  private long written;

  /** Takes a batch. */
  public interface Target {
    void write(Batch batch) throws Exception;
  }

  public ForwardingWriter(Target target, Closeable resource) {
    this.target = target;
    this.resource = resource;
  }

  @Override
  public void write(Batch batch, Runnable onRow) throws Exception {
    target.write(batch);
    written += batch.size;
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
