package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.bytes.Growth;
import dev.tagjoin.internal.vector.Batch;
import java.util.List;

/**
 * Reserves the room for many rows at once, when the first of them have shown how large they are.
 * Fresh memory is slow to get, so a large array should be made only once.
 *
 * <p>It can lay wide rows out as records, in the order in which they come. A match then waits for
 * memory once and not for each column, as in a packed lookup, but the rows are never held twice. A
 * field that needs more bytes later goes back to an array of its own.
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
    int needed = rows + count;
    // The first rows may be far larger than the others, and room for more rows than the caller
    // will hold could exhaust the heap beside the old records.
    long affordable = rowsIn(isReserved ? budget.mostBytes() : budget.reservedBytes());
    long wanted = needed <= expected ? expected : Growth.past(needed);
    int room = (int) Math.max(needed + needed / FIRST_SHARE, Math.min(affordable, wanted));
    columns.forEach(column -> column.widenFor(room));
    // A column's bytes move into the records only if they take no more room there.
    List<RecordField> fields =
        together.stream().flatMap(column -> column.fields(column.memory()).stream()).toList();
    if (isReserved || fields.stream().filter(field -> field.width() > 0).count() >= LEAST_FIELDS) {
      // The records are one array.
      capacity =
          Math.min(room, (Integer.MAX_VALUE - 2 * Long.BYTES) / RecordField.strideOf(fields));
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

  private long rowsIn(long bytes) {
    long taken = columns.stream().mapToLong(HeldColumn::memory).sum();
    return Math.min(bytes, HeldColumns.MAX_BYTES) * rows / Math.max(1, taken);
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
