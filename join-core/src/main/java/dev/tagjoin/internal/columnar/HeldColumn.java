package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.util.List;

/** One column of {@link HeldColumns}. */
abstract class HeldColumn {
  static HeldColumn of(Layout layout) {
    return layout == Layout.BYTES ? new HeldBytes() : new HeldLongs(layout);
  }

  /** Copies values. {@code expected} is about how many there will be in all. */
  abstract void addAll(Vector values, int count, int expected);

  /** Gives its fields the widths that they will probably need for so many values in all. */
  void widenFor(int expected) {}

  /** Makes room for the bytes that so many values in all will probably have outside fields. */
  void reserveFor(int expected) {}

  /** Returns the part of its {@link #memory} that lies in records beside other columns. */
  abstract long memoryInRecords();

  /** Moves what lies in such records into arrays of its own. */
  abstract void leaveRecords();

  /** Drops the values, and keeps their large arrays for the next. */
  abstract void clear();

  /** Ends the adding for good. */
  void seal() {}

  /**
   * Returns its fields of each row's record. Moving values into the records may take up to {@code
   * spareBytes} more.
   */
  abstract List<RecordField> fields(long spareBytes);

  /** Starts one thread's reading. */
  abstract Reader reader();

  abstract long memory();

  /** Returns the length of the longest value that is no number. */
  int longest() {
    return 0;
  }

  /** Returns the length of one value, or 0 for a number. */
  int lengthOf(int id) {
    return 0;
  }

  /** Reads values by their ids. */
  interface Reader {
    /** {@link Gather#ABSENT} gives a null. The vector holds until the next call. */
    Vector gather(int[] ids, int count);
  }
}
