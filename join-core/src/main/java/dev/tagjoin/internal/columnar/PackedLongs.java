package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Growth;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Gather;
import java.util.Arrays;

/** A growing array of longs, each in as few bytes as the widest needs. Zeros alone take none. */
final class PackedLongs implements RecordField {

  private byte[] bytes = new byte[Long.BYTES];
  private int offset;
  private int stride;
  private int width;
  private int size;

  /** {@code expected} is about how many there will be in all. */
  void addAll(long[] values, int count, int expected) {
    addAll(values, count, expected, 0);
  }

  /** Takes the width for values up to {@code toCome} at once, which spares it a copy later. */
  void addAll(long[] values, int count, int expected, long toCome) {
    long magnitudes = toCome;
    long bits = 0;
    for (int index = 0; index < count; index++) {
      magnitudes |= values[index] ^ (values[index] >> 63);
      bits |= values[index];
    }
    int wider = bits == 0 ? width : Math.max(width, Cells.sizeOfWhole(magnitudes));
    if (wider > width || (long) (size + count) * width + Long.BYTES > bytes.length) {
      resize(wider, size + count <= expected ? expected : (int) Growth.past(size + count));
    }
    if (isInRecords()) {
      putBetweenOthers(values, count);
    } else {
      byte[] target = bytes;
      for (int index = 0, at = size * width; width > 0 && index < count; index++, at += width) {
        Words.putLong(target, at, values[index]);
      }
    }
    size += count;
  }

  // Other threads may be writing the neighbouring fields, so this writes no byte too many.
  private void putBetweenOthers(long[] values, int count) {
    byte[] target = bytes;
    int step = stride;
    int first = offset + size * step;
    if (width >= Integer.BYTES) {
      int rest = width - Integer.BYTES;
      for (int index = 0, at = first; index < count; index++, at += step) {
        Words.putInt(target, at, (int) values[index]);
        Words.putInt(target, at + rest, (int) (values[index] >> (Byte.SIZE * rest)));
      }
      return;
    }
    for (int place = 0; place < width; place++) {
      for (int index = 0, at = first + place; index < count; index++, at += step) {
        target[at] = (byte) (values[index] >> (Byte.SIZE * place));
      }
    }
  }

  /** Takes the width for values up to {@code toCome}, unless there are only zeros so far. */
  void widenFor(long toCome) {
    if (width > 0 && Cells.sizeOfWhole(toCome) > width) {
      resize(Cells.sizeOfWhole(toCome), size);
    }
  }

  private boolean isInRecords() {
    return stride > width;
  }

  /** Returns the part of its {@link #memory} that lies in records beside other fields. */
  long memoryInRecords() {
    return isInRecords() ? memory() : 0;
  }

  /** Moves the values from such records into an array of their own. */
  void leaveRecords() {
    if (isInRecords()) {
      resize(width, size);
    }
  }

  /** Drops the values. The next ones take at least the same width. */
  void clear() {
    size = 0;
  }

  void addZeros(int count, int expected) {
    if (width > 0) {
      addAll(new long[count], count, expected);
    } else {
      size += count;
    }
  }

  private void resize(int wider, int capacity) {
    int length = Math.toIntExact((long) capacity * wider + Long.BYTES);
    boolean keepsPlaces = wider == width && !isInRecords();
    byte[] target = keepsPlaces ? Arrays.copyOf(bytes, length) : new byte[length];
    if (!keepsPlaces) {
      copy(0, size, target, 0, wider);
    }

    bytes = target;
    offset = 0;
    width = wider;
    stride = wider;
  }

  long get(int index) {
    int spare = Long.SIZE - Byte.SIZE * width;
    return width == 0 ? 0 : Words.longAt(bytes, offset + index * stride) << spare >> spare;
  }

  /** {@link Gather#ABSENT} gives any value. */
  void gather(int[] indexes, int count, long[] into) {
    if (width == 0) {
      Arrays.fill(into, 0, count, 0);
      return;
    }
    byte[] source = bytes;
    int first = offset;
    int step = stride;
    int spare = Long.SIZE - Byte.SIZE * width;
    for (int row = 0; row < count; row++) {
      int index = indexes[row];
      into[row] = Words.longAt(source, first + (index & ~(index >> 31)) * step) << spare >> spare;
    }
  }

  /** Tells which of some values of at most one byte are not zero, or are {@link Gather#ABSENT}. */
  void gatherFlags(int[] indexes, int count, boolean[] into) {
    byte[] source = bytes;
    int first = offset;
    int step = stride;
    int mask = width == 0 ? 0 : 1;
    for (int row = 0; row < count; row++) {
      int index = indexes[row];
      into[row] = ((source[first + (index & ~(index >> 31)) * step] & mask) | index >>> 31) != 0;
    }
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public void copy(int first, int count, byte[] into, int at, int step) {
    for (int row = 0; width > 0 && row < count; row++) {
      Words.putLong(into, at + row * step, get(first + row));
    }
  }

  @Override
  public void moveTo(byte[] records, int ownOffset, int recordStride) {
    bytes = records;
    offset = ownOffset;
    stride = recordStride;
  }

  long memory() {
    return (long) size * width;
  }
}
