package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.bytes.Slice;
import java.io.Closeable;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes one task's share of the result. */
public interface ResultWriter extends Closeable {
  /** Writes one combination: a row for each input, null where the input is absent. */
  void write(@Nullable Slice[] rows) throws Exception;

  /** Writes what becomes of one key in a cogroup, given a way to walk each source's rows. */
  default void writeGroup(Slice key, IntFunction<RowCursor> rows, Runnable afterEachRow)
      throws Exception {
    throw new UnsupportedOperationException("This output takes combinations.");
  }

  /** The number of output rows so far. */
  long written();

  /** For a comparison: how many matched rows differ in each column. */
  default Map<String, Long> changedColumns() {
    return Map.of();
  }
}
