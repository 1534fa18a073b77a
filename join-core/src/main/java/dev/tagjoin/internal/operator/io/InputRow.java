package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;

/** One row on its way into a shuffle. Its views hold until the next row is sent. */
public final class InputRow {
  public final Slice key = new Slice();

  /**
   * Orders the rows within a key. It is a sort key, or the ordinal of a time, a point or a low
   * bound. It may be empty.
   */
  public final Slice order = new Slice();

  /** Holds the ordinal of an interval's high bound, and is empty for any other row. */
  public final Slice end = new Slice();

  public final Slice value = new Slice();
}
