package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.IntFunction;

/** Writes one task's share of the result. */
public interface ResultWriter extends Closeable {
  /**
   * Writes rows that have the columns of each source in turn, which are null where it is absent.
   *
   * @param onRow to be run before each row that a user's function sees, so that an error can name
   *     the row's key
   */
  void write(Batch batch, Runnable onRow) throws Exception;

  /** Writes what becomes of one key in a cogroup, given a way to walk each source's rows. */
  default void writeGroup(Slice key, IntFunction<RowCursor> rows, Runnable afterEachRow)
      throws Exception {
    throw new UnsupportedOperationException("This output takes combinations.");
  }

  /** Removes a row, by its id, from the table that takes the result. */
  default void delete(long rowId) throws IOException {
    throw new UnsupportedOperationException("This output deletes no rows.");
  }

  /** Returns the number of output rows so far. */
  long written();
}
