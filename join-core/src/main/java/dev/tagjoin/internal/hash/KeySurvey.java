package dev.tagjoin.internal.hash;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/** Looks at all keys before they are added, to choose the kind of table. */
public final class KeySurvey {
  // A dense table with this many places for each key is smaller than a hash table.
  private static final int MAX_SPREAD = 64;
  private static final int SMALL_SPAN = 1 << 12;
  private static final int MAX_SPAN = 1 << 30;

  private final LongVector parsed = new LongVector(Layout.WHOLE);
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private boolean isText;
  private boolean isWhole = true;

  /** Takes some keys, and says whether more could change the choice. */
  public boolean add(Vector keys, int count) {
    isText = keys instanceof BytesVector;
    long[] values =
        (isText ? DigitKeyTable.parse((BytesVector) keys, count, parsed) : (LongVector) keys)
            .values;
    for (int row = 0; row < count; row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    isWhole = !isText || least != DigitKeyTable.NO_NUMBER;
    return isWhole;
  }

  /**
   * Returns an empty table for the keys of so many rows. {@code mostKeys} bounds, roughly, how many
   * of those differ.
   */
  public KeyTable table(int rows, int mostKeys) {
    if (!isWhole) {
      return new BytesKeyTable(mostKeys);
    }
    long span = LongMath.saturatedSubtract(greatest, least);
    KeyTable wholes =
        span >= 0 && span < Math.min(MAX_SPAN, (long) rows * MAX_SPREAD + SMALL_SPAN)
            ? new DenseKeyTable(least, (int) span + 1)
            : new LongKeyTable(mostKeys);
    return isText ? new DigitKeyTable(wholes) : wholes;
  }
}
