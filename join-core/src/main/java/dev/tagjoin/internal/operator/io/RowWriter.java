package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A writer of the users' records, which takes one row at a time. */
public abstract class RowWriter implements ResultWriter {
  private final RowViews views = new RowViews();

  /** Writes one combination: a record for each input, null where the input is absent. */
  public abstract void write(@Nullable Slice[] rows) throws Exception;

  @Override
  public final void write(Batch batch, Runnable afterEachRow) throws Exception {
    for (int row = 0; row < batch.size; row++) {
      write(views.of(batch, row));
      afterEachRow.run();
    }
  }
}
