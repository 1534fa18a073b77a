package dev.tagjoin.internal.vector;

import com.google.common.primitives.Ints;

/** Some rows, as a vector for each column. It holds until the next call of whoever made it. */
public final class Batch {
  /** Limits the rows of a batch. */
  public static final int MAX_ROWS = 2048;

  /** Whoever copies values into a batch ends it once they take this many bytes. */
  public static final int FULL_BYTES = 1 << 18;

  public final Vector[] columns;
  public int size;

  /**
   * Returns the most rows of a batch whose vectors are made for it, so that a wide one stays small.
   */
  public static int rowsFor(int width) {
    return Ints.constrainToRange((1 << 17) / Math.max(1, width), 32, MAX_ROWS);
  }

  /** The columns are set before the batch is handed on. */
  public Batch(int width) {
    columns = new Vector[width];
  }
}
