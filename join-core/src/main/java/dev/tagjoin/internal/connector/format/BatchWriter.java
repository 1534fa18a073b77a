package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.vector.Batch;
import java.io.Closeable;
import java.io.IOException;

/** Writes one file, in about the memory that it was given. */
public interface BatchWriter extends Closeable {
  /**
   * Takes rows with a vector for each column, in the layout of its type. It keeps none of them.
   *
   * @throws UnfitValue if the format cannot hold one of the values
   */
  void write(Batch batch) throws IOException;

  /**
   * Returns what it wrote, once it is closed. Only a writer that was given {@link FieldIds} can
   * tell.
   */
  default FileMetrics metrics() {
    throw new UnsupportedOperationException();
  }
}
