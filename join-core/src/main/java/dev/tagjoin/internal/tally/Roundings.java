package dev.tagjoin.internal.tally;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Counts the pairs in which one value is the other rounded or cut.
 *
 * <p>A <i>level</i> is a unit: a day, an hour, a minute, 1, 0.1 and so on. Each level has two
 * <i>steps</i>, which bound a gap: less than the unit, as after a cut, and at most half of it.
 *
 * <p>That 10.00 became 10.25 is no rounding if that side has cents elsewhere. Only the sum of all
 * tasks tells, so pairs are counted by their step, and judged at the end.
 */
public final class Roundings implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long[] SECONDS = {86_400, 3_600, 60, 1};
  private static final int WHOLE_LEVEL = SECONDS.length - 1;
  private static final int STEPS = 2 * (WHOLE_LEVEL + Gaps.SCALE + 1);
  private static final long[] WHOLES = new long[STEPS];
  private static final long[] FRACTIONS = new long[STEPS];

  // A float keeps a share of a number, and not its places. Its noise shows in many digits.
  private static final double FLOAT_ERROR = 0x1p-23;
  private static final int NOISY_LEVEL = WHOLE_LEVEL + 5;
  private static final int NOISE = 2;

  static {
    for (int step = 0; step < STEPS; step++) {
      int level = step / 2;
      long whole = level <= WHOLE_LEVEL ? SECONDS[level] : 0;
      long fraction = whole > 0 ? 0 : LongMath.pow(10, WHOLE_LEVEL + Gaps.SCALE - level);
      WHOLES[step] = step % 2 == 0 ? whole : whole / 2;
      FRACTIONS[step] = step % 2 == 0 ? fraction : (fraction + whole % 2 * Gaps.ONE) / 2;
    }
  }

  private final boolean areSeconds;
  // The counts are three arrays, each indexed by step: for a coarser old value, for a coarser new
  // value, and for the noise of a float.
  private final long[][] counts = new long[NOISE + 1][STEPS];
  private final int[] finestLevels = new int[2];

  Roundings(boolean areSeconds) {
    this.areSeconds = areSeconds;
  }

  /** Returns the coarsest level of which a value is a multiple. */
  int levelOf(Slice ordinal, long floor) {
    int scale = Ordinals.scaleOf(ordinal);
    if (!areSeconds || scale > 0 || floor % 60 != 0) {
      return WHOLE_LEVEL + scale;
    }
    return floor % 3_600 != 0 ? 2 : floor % 86_400 != 0 ? 1 : 0;
  }

  /** Counts a pair whose values have these levels, and lie so far apart. */
  void count(int oldLevel, int newLevel, boolean rises, long whole, long fraction, double old) {
    finestLevels[0] = Math.max(finestLevels[0], oldLevel);
    finestLevels[1] = Math.max(finestLevels[1], newLevel);
    if (!areSeconds
        && Math.max(oldLevel, newLevel) >= NOISY_LEVEL
        && whole == 0
        && fraction <= Math.abs(old) * FLOAT_ERROR * Gaps.ONE) {
      counts[NOISE][tightestFrom(2 * WHOLE_LEVEL, whole, fraction)]++;
      return;
    }
    int widest = 2 * Math.min(oldLevel, newLevel);
    if (oldLevel == newLevel || widest >= STEPS || !covers(widest, whole, fraction)) {
      return;
    }
    int step = tightestFrom(widest, whole, fraction);
    // A cut moves a time back, and a number towards zero.
    boolean coarserIsLess = rises == (oldLevel < newLevel);
    boolean isCut = coarserIsLess == (areSeconds || old > 0 || (old == 0 && rises));
    if (step % 2 == 0 && !isCut) {
      step--;
    }
    if (step >= widest) {
      counts[oldLevel < newLevel ? 0 : 1][step]++;
    }
  }

  private static int tightestFrom(int widest, long whole, long fraction) {
    int step = widest;
    while (step + 1 < STEPS && covers(step + 1, whole, fraction)) {
      step++;
    }
    return step;
  }

  private static boolean covers(int step, long whole, long fraction) {
    return whole < WHOLES[step] || (whole == WHOLES[step] && fraction < FRACTIONS[step] + step % 2);
  }

  private long pairsAt(int step) {
    return counts[NOISE][step]
        + (step >= 2 * finestLevels[0] ? counts[0][step] : 0)
        + (step >= 2 * finestLevels[1] ? counts[1][step] : 0);
  }

  /** Returns the pairs that differ only by rounding. */
  public long pairs() {
    return IntStream.range(0, STEPS).mapToLong(this::pairsAt).sum();
  }

  /** Returns a round amount that none of those pairs' gaps exceeds. */
  public BigDecimal bound() {
    int step = IntStream.range(0, STEPS).filter(each -> pairsAt(each) > 0).min().orElse(STEPS - 1);
    return Gaps.decimal(WHOLES[step], FRACTIONS[step]);
  }

  void add(Roundings other) {
    for (int row = 0; row < counts.length; row++) {
      for (int step = 0; step < STEPS; step++) {
        counts[row][step] += other.counts[row][step];
      }
    }
    Arrays.setAll(finestLevels, side -> Math.max(finestLevels[side], other.finestLevels[side]));
  }
}
