package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import java.io.DataInput;
import java.io.IOException;

/** Collects rows that a {@link RowCodec} has encoded, until they make a batch. */
public final class RowBuffer {
  private final RowCodec codec;
  private final BytesVector rows = new BytesVector().reserve(Batch.MAX_ROWS);
  private final ByteBuilder bytes = new ByteBuilder();
  private final Batch batch;
  private final int capacity;
  private int size;

  public RowBuffer(RowType type) {
    codec = new RowCodec(type);
    batch = new Batch(type.width());
    capacity = Batch.rowsFor(type.width());
  }

  /** Reads a row of this length, and says whether the batch is now full. */
  public boolean add(DataInput in, int length) throws IOException {
    bytes.readFrom(in, length);
    return endRow(length);
  }

  /** Adds an encoded row that is in memory, and returns whether a batch is full. */
  public boolean add(Slice row) {
    bytes.write(row);
    return endRow(row.length);
  }

  private boolean endRow(int length) {
    rows.starts[size] = bytes.length() - length;
    rows.lengths[size] = length;
    return ++size == capacity || bytes.length() >= Batch.FULL_BYTES;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** Returns the rows since the last call. They hold until the next is added. */
  public Batch take() {
    rows.bytes = bytes.array();
    codec.decode(rows, size, batch.columns, 0);
    batch.size = size;
    size = 0;
    bytes.clear();
    return batch;
  }
}
