package dev.tagjoin.internal.vector;

import java.util.List;
import java.util.stream.IntStream;

/** Makes batches of rows that come one by one. */
public final class BatchBuilder {
  private final VectorBuilder[] columns;
  private final VectorBuilder[] ofBytes;
  private final Batch batch;
  private int size;

  public BatchBuilder(List<Layout> layouts) {
    columns = layouts.stream().map(VectorBuilder::new).toArray(VectorBuilder[]::new);
    ofBytes =
        IntStream.range(0, columns.length)
            .filter(column -> layouts.get(column) == Layout.BYTES)
            .mapToObj(column -> columns[column])
            .toArray(VectorBuilder[]::new);
    batch = new Batch(columns.length);
  }

  /** Each column takes one value for each row. */
  public VectorBuilder column(int index) {
    return columns[index];
  }

  /** Ends a row, and says whether the batch is now full. */
  public boolean endRow() {
    size++;
    return isFull();
  }

  public boolean isFull() {
    long memory = (long) size * Long.BYTES * (columns.length - ofBytes.length);
    for (VectorBuilder column : ofBytes) {
      memory += column.memory();
    }
    return size == Batch.MAX_ROWS || memory >= Batch.FULL_BYTES;
  }

  /** Drops the values of a row that was not ended. */
  public void dropRow() {
    truncate(size);
  }

  /** Makes the first so many values of each column the rows, and drops any others. */
  public void truncate(int rows) {
    size = rows;
    for (VectorBuilder column : columns) {
      column.truncate(size);
    }
  }

  public int size() {
    return size;
  }

  /** Returns the rows so far, until the next change. */
  public Batch build() {
    for (int index = 0; index < columns.length; index++) {
      batch.columns[index] = columns[index].build();
    }
    batch.size = size;
    return batch;
  }

  public void clear() {
    for (VectorBuilder column : columns) {
      column.clear();
    }
    size = 0;
  }
}
