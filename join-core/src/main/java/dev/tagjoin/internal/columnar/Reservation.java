package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.bytes.Growth;
import dev.tagjoin.internal.vector.Batch;
import java.util.List;

/**
 * Reserves the room for all the expected rows when the first of them have shown how large they are.
 * Fresh memory is slow to get, so large arrays should not grow step by step.
 *
 * <p>It can lay wide rows out as records, in the order in which they come. A match then waits for
 * memory once and not for each column, without the copy that packing makes. A field that needs more
 * bytes later goes back to an array of its own, and its place in the records stays unused.
 */
final class Reservation {
  /** A row that lies in fewer arrays is fetched from them quickly enough. */
  private static final int LEAST_FIELDS = 8;

  /** One in so many of the expected rows is seen before room is reserved for all. */
  private static final int FIRST_SHARE = 32;

  private final List<HeldColumn> columns;
  private final List<HeldColumn> together;
  private final int expected;
  private final HeldColumns.Budget budget;
  private int rows;
  private int capacity;
  private int stride;
  private boolean isReserved;

  /**
   * Starts with empty columns.
   *
   * @param together those of the columns that may become the fields of records
   * @param expected about how many rows there will be
   */
  Reservation(
      List<HeldColumn> columns,
      List<HeldColumn> together,
      int expected,
      HeldColumns.Budget budget) {
    this.columns = columns;
    this.together = together;
    this.expected = expected;
    this.budget = budget;
    capacity = Math.max(Batch.MAX_ROWS, expected / FIRST_SHARE);
  }

  /** Returns whether {@link #makeRoom} must be called before so many rows are added. */
  boolean lacksRoom(int count) {
    return count > capacity - rows;
  }

  /** Makes room for at least so many more rows. No thread may be adding meanwhile. */
  void makeRoom(int count) {
    long unused = shedUnused(budget.mostBytes() - memory());
    int needed = rows + count;
    // The first rows may be far larger than the others, and room for more rows than the caller
    // will hold could exhaust the heap beside the old records.
    long bytes = isReserved ? budget.mostBytes() : budget.reservedBytes();
    long affordable =
        Math.min(bytes, HeldColumns.MAX_BYTES) * rows / Math.max(1, memory() + unused);
    long wanted = needed <= expected ? expected : Growth.past(needed);
    int room = (int) Math.max(needed + needed / FIRST_SHARE, Math.min(affordable, wanted));
    columns.forEach(column -> column.widenFor(room));
    // A column's bytes move into the records only if they take no more room there.
    List<RecordField> fields =
        together.stream().flatMap(column -> column.fields(column.memory()).stream()).toList();
    if (isReserved || fields.stream().filter(field -> field.width() > 0).count() >= LEAST_FIELDS) {
      stride = RecordField.strideOf(fields);
      // All records must fit one array, whose length is an int.
      capacity = Math.min(room, (Integer.MAX_VALUE - 2 * Long.BYTES) / stride);
      RecordField.layOut(fields, rows, capacity);
    } else {
      // Columns that are not in records grow by themselves.
      capacity = Integer.MAX_VALUE;
    }
    if (!isReserved) {
      columns.forEach(column -> column.reserveFor(room));
      isReserved = true;
    }
  }

  /**
   * Gives up the records if their unused places take more than so many bytes. It returns the bytes
   * that are still unused, which the columns do not count as their memory.
   */
  long shedUnused(long spareBytes) {
    long unused =
        (long) stride * rows - together.stream().mapToLong(HeldColumn::memoryInRecords).sum();
    if (unused <= Math.max(0, spareBytes)) {
      return unused;
    }
    together.forEach(HeldColumn::leaveRecords);
    stride = 0;
    return 0;
  }

  private long memory() {
    return columns.stream().mapToLong(HeldColumn::memory).sum();
  }

  /**
   * Counts rows that are about to be added, and returns for how many rows in all a column that must
   * grow should make room.
   */
  int admit(int count) {
    rows += count;
    return isReserved ? expected : capacity;
  }
}
