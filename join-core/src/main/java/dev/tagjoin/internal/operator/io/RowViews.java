package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Shows one row of a batch at a time, as a view of each cell. */
public final class RowViews {
  private Slice[] views = {};
  private @Nullable Slice[] cells = {};

  /** They hold until the next call. */
  public @Nullable Slice[] of(Batch batch, int row) {
    if (views.length != batch.columns.length) {
      views = new Slice[batch.columns.length];
      cells = new Slice[views.length];
      Arrays.setAll(views, column -> new Slice());
    }
    for (int column = 0; column < views.length; column++) {
      Slice cell = batch.columns[column].cell(row, views[column]);
      // Storing a reference costs a collector barrier, and the views rarely change.
      if (cells[column] != cell) {
        cells[column] = cell;
      }
    }
    return cells;
  }
}
