package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.bytes.Slice;

/** A row as a reader hands it over. The views hold until the reader's next call. */
public final class InputRow {
  public final Slice key = new Slice();

  /**
   * What orders the rows within a key: a sort key, or the ordinal of a time, a point or a low
   * bound. May be empty.
   */
  public final Slice order = new Slice();

  /** The ordinal of an interval's high bound; empty for any other row. */
  public final Slice end = new Slice();

  public final Slice value = new Slice();

  /** Whether a null keeps the row from matching anything. */
  public boolean nullKey;

  /** Which of the sources that are read together has the row. */
  public int owner;
}
