package dev.tagjoin.internal.vector;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;

/**
 * Turns batches into rows of bytes and back, a column at a time, in one thread. Only a shuffle or a
 * spill needs that. A row is a {@linkplain Cells framed cell} for each column.
 */
public final class RowCodec {
  private final RowType type;
  private final Gather[] gathers;
  private final Vector[] flat;
  private final Vector[] decoded;
  private final BytesVector rows = new BytesVector();
  private final ByteBuilder bytes = new ByteBuilder(0);
  private int[] offsets = {};

  public RowCodec(RowType type) {
    this.type = type;
    gathers = new Gather[type.width()];
    flat = new Vector[type.width()];
    decoded = new Vector[type.width()];
    Arrays.setAll(gathers, column -> new Gather());
    Arrays.setAll(
        decoded,
        column ->
            type.layouts().get(column) == Layout.BYTES
                ? new BytesVector()
                : new LongVector(type.layouts().get(column)));
  }

  /** Encodes a batch's first columns as rows. They hold until the next call or the batch's end. */
  public BytesVector encode(Batch batch) {
    int count = batch.size;
    if (type.isOpaque()) {
      return (BytesVector) gathers[0].flat(batch.columns[0], count);
    }
    offsets = Ints.ensureCapacity(offsets, count, 0);
    int[] lengths = rows.reserve(count).lengths;
    Arrays.fill(lengths, 0, count, 0);
    for (int column = 0; column < flat.length; column++) {
      flat[column] = gathers[column].flat(batch.columns[column], count);
      if (flat[column] instanceof LongVector longs) {
        measure(longs, count, lengths);
      } else {
        measure((BytesVector) flat[column], count, lengths);
      }
    }
    // A number is stored as a whole word, which must not reach into the next row.
    int size = 0;
    for (int row = 0; row < count; row++) {
      offsets[row] = size;
      size = Math.addExact(size, lengths[row] + Long.BYTES);
    }
    System.arraycopy(offsets, 0, rows.starts, 0, count);
    rows.bytes = bytes.reserve(size);
    for (Vector column : flat) {
      if (column instanceof LongVector longs) {
        write(longs, count, rows.bytes, offsets);
      } else {
        write((BytesVector) column, count, rows.bytes, offsets);
      }
    }
    return rows;
  }

  private static void measure(LongVector column, int count, int[] lengths) {
    for (int row = 0; row < count; row++) {
      lengths[row] += column.isNull(row) ? 1 : 1 + column.sizeOfCell(column.values[row]);
    }
  }

  private static void measure(BytesVector column, int count, int[] lengths) {
    for (int row = 0; row < count; row++) {
      int length = column.lengths[row];
      lengths[row] += Varints.size(length + 1) + Math.max(0, length);
    }
  }

  private static void write(LongVector column, int count, byte[] out, int[] offsets) {
    for (int row = 0; row < count; row++) {
      int at = offsets[row];
      long value = column.values[row];
      int head = column.isNull(row) ? 0 : 1 + column.sizeOfCell(value);
      out[at] = (byte) head;
      Words.putLong(out, at + 1, value);
      offsets[row] = at + Math.max(1, head);
    }
  }

  private static void write(BytesVector column, int count, byte[] out, int[] offsets) {
    for (int row = 0; row < count; row++) {
      int length = column.lengths[row];
      int at = Varints.write(out, offsets[row], length + 1);
      if (length > 0) {
        Words.copy(column.bytes, column.starts[row], out, at, length);
        at += length;
      }
      offsets[row] = at;
    }
  }

  /**
   * Puts the columns of some rows into an array, from an index on. A null row gives nulls. They
   * hold until the next call, and no longer than the rows.
   */
  public void decode(BytesVector stored, int count, Vector[] into, int first) {
    if (type.isOpaque()) {
      into[first] = stored;
      return;
    }
    offsets = Ints.ensureCapacity(offsets, count, 0);
    for (int row = 0; row < count; row++) {
      offsets[row] = stored.lengths[row] < 0 ? Gather.ABSENT : stored.starts[row];
    }
    for (int column = 0; column < decoded.length; column++) {
      if (decoded[column] instanceof LongVector longs) {
        read(stored.bytes, offsets, count, longs.reserve(count));
      } else {
        read(stored.bytes, offsets, count, ((BytesVector) decoded[column]).reserve(count));
      }
      into[first + column] = decoded[column];
    }
  }

  private static void read(byte[] bytes, int[] offsets, int count, LongVector column) {
    long mask = column.layout() == Layout.FLOAT ? 0xFFFFFFFFL : -1;
    boolean anyNull = false;
    for (int row = 0; row < count; row++) {
      int at = offsets[row];
      int head = at < 0 ? 0 : bytes[at];
      if (head > 0) {
        int spare = Long.SIZE - Byte.SIZE * (head - 1);
        long word =
            at + 1 + Long.BYTES <= bytes.length
                ? Words.longAt(bytes, at + 1)
                : Words.head(bytes, at + 1, head - 1);
        column.values[row] = (word << spare >> spare) & mask;
      }
      column.nulls[row] = head == 0;
      anyNull |= head == 0;
      offsets[row] = at < 0 ? at : at + Math.max(1, head);
    }
    column.mayHaveNulls = anyNull;
  }

  private static void read(byte[] bytes, int[] offsets, int count, BytesVector column) {
    column.bytes = bytes;
    for (int row = 0; row < count; row++) {
      int at = offsets[row];
      int head = at < 0 ? 0 : Varints.read(bytes, at);
      int start = at + Varints.size(head);
      column.starts[row] = start;
      column.lengths[row] = head - 1;
      offsets[row] = at < 0 ? at : start + Math.max(0, head - 1);
    }
  }
}
