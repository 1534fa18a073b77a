package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.vector.Gather;
import java.io.IOException;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** A value of one width for each held row. */
interface RecordField {
  /** Each thread of {@link #pack} copies at least so many steps of 64 KiB. */
  int STEPS_OF_A_THREAD = 32;

  int width();

  /**
   * Writes some neighbouring rows' values, {@code stride} bytes apart. Each may overwrite the seven
   * bytes after it.
   */
  void copy(int first, int count, byte[] into, int offset, int stride);

  /** Hears that from now on its values are in these records. */
  void moveTo(byte[] records, int offset, int stride);

  /**
   * Puts the fields of each row side by side in one record, at that row's slot. A match then waits
   * for memory once, and not once for each column.
   */
  static void pack(List<RecordField> fields, int[] slots) throws IOException {
    if (fields.stream().filter(field -> field.width() > 0).count() == 1
        && fields.stream().allMatch(PackedLongs.class::isInstance)
        && Gather.isInOrder(slots, slots.length)) {
      return;
    }
    int stride = strideOf(fields);
    byte[] records = new byte[Math.toIntExact((long) stride * slots.length + Long.BYTES)];
    Parallel.inRanges(
        stride == 0 ? 0 : slots.length,
        STEPS_OF_A_THREAD * stepFor(stride),
        (from, to) -> copy(fields, from, to, row -> slots[row], records));
    move(fields, records);
  }

  /** Puts the fields of each row side by side in one record, with room for further rows. */
  static void layOut(List<RecordField> fields, int rows, int capacity) {
    byte[] records = new byte[Math.toIntExact((long) strideOf(fields) * capacity + Long.BYTES)];
    copy(fields, 0, rows, row -> row, records);
    move(fields, records);
  }

  /** Returns the bytes of a record that has these fields. */
  static int strideOf(List<RecordField> fields) {
    return fields.stream().mapToInt(RecordField::width).sum();
  }

  private static int stepFor(int stride) {
    return Math.max(1, (1 << 16) / (stride + Long.BYTES));
  }

  private static void move(List<RecordField> fields, byte[] records) {
    int stride = strideOf(fields);
    int offset = 0;
    for (RecordField field : fields) {
      field.moveTo(records, offset, stride);
      offset += field.width();
    }
  }

  private static void copy(
      List<RecordField> fields, int from, int to, IntUnaryOperator slots, byte[] records) {
    int stride = strideOf(fields);
    int step = stepFor(stride);
    byte[] staged = new byte[step * (stride + Long.BYTES)];
    for (int first = from; first < to; first += step) {
      copy(fields, first, Math.min(step, to - first), staged, stride, slots, records);
    }
  }

  private static void copy(
      List<RecordField> fields,
      int first,
      int count,
      byte[] staged,
      int stride,
      IntUnaryOperator slots,
      byte[] records) {
    int offset = 0;
    for (RecordField field : fields) {
      field.copy(first, count, staged, offset, stride + Long.BYTES);
      offset += field.width();
    }
    for (int row = 0; row < count; row++) {
      System.arraycopy(
          staged,
          row * (stride + Long.BYTES),
          records,
          slots.applyAsInt(first + row) * stride,
          stride);
    }
  }
}
