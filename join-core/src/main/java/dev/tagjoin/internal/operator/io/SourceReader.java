package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one chunk. */
public interface SourceReader extends Closeable {
  /**
   * Returns the next rows, which may be none, or null at the end. After a {@link BadRow} with
   * content, the next call goes on.
   *
   * @param onRow to be run for each row that a user's function sees, since those may be slow
   */
  @Nullable KeyedBatch next(Runnable onRow) throws IOException, InterruptedException;

  /** Returns which of the sources that are read together has the last batch or bad row. */
  default int owner() {
    return 0;
  }

  /** Estimates how many stored bytes the rows so far took. */
  long consumed() throws IOException, InterruptedException;

  /** Returns how many records of this kind and source it has counted and not handed over. */
  default long passedOver(PassedOver kind, int owner) {
    return 0;
  }
}
