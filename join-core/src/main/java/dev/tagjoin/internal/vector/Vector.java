package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.Slice;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column in a {@link Batch}. Whoever made it reuses it, so it holds only until
 * that one's next call, and its arrays may be longer than the batch. A loop that must be fast takes
 * the arrays of the subclass; any other uses {@link #cell}.
 */
public abstract sealed class Vector permits LongVector, BytesVector, DictionaryVector {
  public abstract Layout layout();

  public abstract boolean isNull(int row);

  /** Points {@code view} at a row's cell, until the next call; null for a null. */
  public abstract @Nullable Slice cell(int row, Slice view);

  /** Returns whether any of the first rows is null. */
  public abstract boolean hasNull(int count);

  public static boolean hasNegative(int[] values, int count) {
    int signs = 0;
    for (int row = 0; row < count; row++) {
      signs |= values[row];
    }
    return signs < 0;
  }
}
