package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.util.List;

/** One column of a lookup. Once it is complete, threads share it. */
abstract class HeldColumn {
  static HeldColumn of(Layout layout) {
    return layout == Layout.BYTES ? new HeldBytes() : new HeldLongs(layout);
  }

  /** Copies values. {@code expected} is about how many there will be in all. */
  abstract void addAll(Vector values, int count, int expected);

  /** Ends the adding. */
  void seal() {}

  /**
   * What it keeps in each row's record. It may take so many more bytes to move its values there.
   */
  abstract List<RecordField> fields(long spareBytes);

  /** Starts one thread's reading. */
  abstract Reader reader();

  abstract long memory();

  /** The length of the longest value that is no number. */
  int longest() {
    return 0;
  }

  /** That of one value. */
  int lengthOf(int id) {
    return 0;
  }

  /** Reads values by their ids. */
  interface Reader {
    /** {@link Gather#ABSENT} gives a null. The vector holds until the next call. */
    Vector gather(int[] ids, int count);
  }
}
