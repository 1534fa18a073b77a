package dev.tagjoin.internal.tally;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * How far the numbers or times of a column's differing pairs lie apart. A gap is held as a whole
 * part and a fraction of 18 digits, so that usual values need no object.
 */
public final class Gaps implements Serializable {
  static final int SCALE = 18;
  static final long ONE = 1_000_000_000_000_000_000L;

  private static final long serialVersionUID = 1;
  private static final BigDecimal HUGE = BigDecimal.valueOf(ONE);

  /**
   * Text that fails to read more often than this is taken to hold no such values. A failure is
   * slow, so a task stops trying then; the sum passes the limit however the work is split.
   */
  private static final int MOST_UNREADABLE = 100;

  private final boolean areSeconds;
  private final Offsets offsets = new Offsets();
  private final Roundings roundings;
  private long pairs;
  private long equal;
  private long unreadable;
  private long largestWhole;
  private long largestFraction;
  private BigDecimal largestUnusual = BigDecimal.ZERO;

  Gaps(boolean areSeconds) {
    this.areSeconds = areSeconds;
    roundings = new Roundings(areSeconds);
  }

  /** Counts a pair of {@linkplain Ordinals ordinals}. */
  public void count(Slice before, Slice after) {
    if (!Ordinals.isSmall(before) || !Ordinals.isSmall(after)) {
      if (Ordinals.decode(before.bytes, before.offset) instanceof BigDecimal old
          && Ordinals.decode(after.bytes, after.offset) instanceof BigDecimal now) {
        countUnusual(old, now, levelOf(before), levelOf(after));
      }
      return;
    }
    pairs++;
    long oldWhole = Ordinals.floorOf(before);
    long oldFraction = Ordinals.fraction(before);
    long newWhole = Ordinals.floorOf(after);
    long newFraction = Ordinals.fraction(after);
    boolean rises = newWhole > oldWhole || (newWhole == oldWhole && newFraction > oldFraction);
    long whole = rises ? newWhole - oldWhole : oldWhole - newWhole;
    long fraction = rises ? newFraction - oldFraction : oldFraction - newFraction;
    if (fraction < 0) {
      whole--;
      fraction += ONE;
    }
    if ((whole | fraction) == 0) {
      equal++;
      return;
    }
    widen(whole, fraction);
    offsets.count(rises, whole, fraction);
    roundings.count(
        roundings.levelOf(before, oldWhole),
        roundings.levelOf(after, newWhole),
        rises,
        whole,
        fraction,
        oldWhole + oldFraction * (1.0 / ONE));
  }

  private int levelOf(Slice ordinal) {
    return roundings.levelOf(ordinal, Ordinals.floorOf(ordinal));
  }

  private void countUnusual(BigDecimal before, BigDecimal after, int oldLevel, int newLevel) {
    pairs++;
    BigDecimal gap = after.subtract(before).abs();
    largestUnusual = largestUnusual.max(gap);
    if (gap.signum() == 0) {
      equal++;
    } else if (gap.compareTo(HUGE) < 0) {
      BigDecimal held = gap.setScale(SCALE, RoundingMode.UP);
      long whole = held.longValue();
      long fraction = held.subtract(BigDecimal.valueOf(whole)).unscaledValue().longValue();
      boolean rises = after.compareTo(before) > 0;
      if (held.compareTo(gap) == 0) {
        offsets.count(rises, whole, fraction);
      }
      roundings.count(oldLevel, newLevel, rises, whole, fraction, before.doubleValue());
    }
  }

  private void widen(long whole, long fraction) {
    if (whole > largestWhole || (whole == largestWhole && fraction > largestFraction)) {
      largestWhole = whole;
      largestFraction = fraction;
    }
  }

  /** Counts a pair of texts that are no such values. */
  public void countUnreadable() {
    unreadable++;
  }

  /** Returns whether so many texts were no such values that the others do not count. */
  public boolean isGivenUp() {
    return unreadable > MOST_UNREADABLE;
  }

  public boolean areSeconds() {
    return areSeconds;
  }

  /** Returns the pairs that were measured. */
  public long pairs() {
    return isGivenUp() ? 0 : pairs;
  }

  /** Returns the pairs that spell one value in two ways. */
  public long equal() {
    return equal;
  }

  public BigDecimal largest() {
    return decimal(largestWhole, largestFraction).max(largestUnusual).stripTrailingZeros();
  }

  public Offsets offsets() {
    return offsets;
  }

  public Roundings roundings() {
    return roundings;
  }

  static BigDecimal decimal(long whole, long fraction) {
    return BigDecimal.valueOf(whole).add(BigDecimal.valueOf(fraction, SCALE)).stripTrailingZeros();
  }

  void add(Gaps other) {
    pairs += other.pairs;
    equal += other.equal;
    unreadable += other.unreadable;
    widen(other.largestWhole, other.largestFraction);
    largestUnusual = largestUnusual.max(other.largestUnusual);
    offsets.add(other.offsets);
    roundings.add(other.roundings);
  }
}
