package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import java.util.List;

/**
 * Makes batches of {@linkplain RowType#OPAQUE opaque} rows that come one by one. It copies them.
 */
final class KeyedBatchBuilder {
  private final ByteBuilder bytes = new ByteBuilder();
  private final BytesVector values = new BytesVector().reserve(Batch.MAX_ROWS);
  private final BytesVector keys = new BytesVector().reserve(Batch.MAX_ROWS);
  private final BytesVector order = new BytesVector().reserve(Batch.MAX_ROWS);
  private final BytesVector end = new BytesVector().reserve(Batch.MAX_ROWS);
  private final Batch rows = new Batch(1);
  private final KeyedBatch batch = new KeyedBatch();
  private int size;

  void add(InputRow row) {
    put(row.value, values);
    put(row.key, keys);
    put(row.order, order);
    put(row.end, end);
    batch.nullKeys[size++] = row.nullKey;
    batch.nullKeyCount += row.nullKey ? 1 : 0;
  }

  private void put(Slice cell, BytesVector vector) {
    vector.starts[size] = bytes.length();
    vector.lengths[size] = cell.length;
    if (cell.length > 0) {
      Words.copy(
          cell.bytes,
          cell.offset,
          bytes.reserve(cell.length + Long.BYTES),
          bytes.length(),
          cell.length);
      bytes.setLength(bytes.length() + cell.length);
    }
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return bytes.length() >= Batch.FULL_BYTES;
  }

  KeyedBatch build() {
    for (BytesVector vector : List.of(values, keys, order, end)) {
      vector.bytes = bytes.array();
    }
    rows.columns[0] = values;
    rows.size = size;
    batch.rows = rows;
    batch.keys = keys;
    batch.order = order;
    batch.end = end;
    return batch;
  }

  void clear() {
    size = 0;
    bytes.clear();
    batch.nullKeyCount = 0;
  }
}
