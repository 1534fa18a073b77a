package dev.tagjoin.internal.hash;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Looks at all keys before they are added, to choose the kind of table. */
public final class KeySurvey {
  // A dense table with this many places for each key is smaller than a hash table.
  private static final int MAX_SPREAD = 64;
  private static final int SMALL_SPAN = 1 << 12;
  private static final int MAX_SPAN = 1 << 30;

  private final LongVector parsed = new LongVector(Layout.WHOLE);
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  // The form is null unless the keys are bytes. The first key chooses it.
  private @Nullable NumberForm form;
  private boolean isWhole = true;

  /** Takes one or more keys, and says whether more could change the choice. */
  public boolean add(Vector keys, int count) {
    if (form == null && keys instanceof BytesVector bytes) {
      boolean isDigits =
          NumberForm.DIGITS.parse(bytes, 1, parsed).values[0] != NumberForm.NO_NUMBER;
      form = isDigits ? NumberForm.DIGITS : NumberForm.KEY_PART;
    }
    long[] values =
        (form != null ? form.parse((BytesVector) keys, count, parsed) : (LongVector) keys).values;
    for (int row = 0; row < count; row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    isWhole = form == null || least != NumberForm.NO_NUMBER;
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
    return form == null ? wholes : new ParsedKeyTable(form, wholes);
  }
}
