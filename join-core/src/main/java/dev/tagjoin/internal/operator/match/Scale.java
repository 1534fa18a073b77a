package dev.tagjoin.internal.operator.match;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Reach;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One test of a rule, on the values of one key as longs that order as the values do. Each long is
 * its value in units of a decimal place that all of them fit, or else its rank among them.
 */
final class Scale {
  /** No gap between two values below this size overflows. */
  private static final long LARGEST = 1L << 62;

  private final @Nullable Reach reach;

  // A comparison passes a pair whose left value is less, equal or greater.
  private final boolean passesLess;
  private final boolean passesEqual;
  private final boolean passesGreater;

  private int digits;
  private long width = -1;
  private @Nullable RankedValues ranked;

  Scale(Criterion test) {
    reach = test instanceof Criterion.Near near ? new Reach(near.distance()) : null;
    IntPredicate admits =
        test instanceof Criterion.Compared compared ? compared.operator()::admits : order -> true;
    passesLess = admits.test(-1);
    passesEqual = admits.test(0);
    passesGreater = admits.test(1);
  }

  /** Starts a key in the unit of the key before, which mostly fits. */
  void restart() {
    ranked = null;
  }

  /** Gives up the unit. The next is the largest that serves all values which {@link #fit} sees. */
  void forgetUnit() {
    digits = 0;
    width = -1;
  }

  void fit(Slice ordinal) {
    digits = Math.max(digits, Ordinals.scaleOf(ordinal));
  }

  /** Returns a value in the key's unit, or {@link Ordinals#NO_UNITS} if that does not fit it. */
  long toUnits(Slice ordinal) {
    long units = Ordinals.toUnits(ordinal, digits);
    return Math.abs(units) < LARGEST ? units : Ordinals.NO_UNITS;
  }

  /** Says that the key's longs are the ranks of these values. */
  void rank(RankedValues values) {
    ranked = values;
  }

  boolean isDistance() {
    return reach != null;
  }

  boolean passes(long left, long right) {
    if (reach == null) {
      return left < right ? passesLess : left == right ? passesEqual : passesGreater;
    }
    if (ranked != null) {
      return reach.covers(ranked.valueOf(left, 0), ranked.valueOf(right, 1));
    }
    return Math.abs(left - right) <= widthAt(left, reach);
  }

  private long widthAt(long left, Reach distance) {
    if (width < 0 || distance.isShare()) {
      width = distance.inUnits(left, digits);
    }
    return width;
  }

  /** Returns whether all values from {@link #least} to {@link #greatest} pass. */
  boolean hasWindow() {
    return reach == null
        ? passesEqual || passesLess != passesGreater
        : ranked == null && !reach.isShare();
  }

  /** Returns a long below which no value of the other side passes with a left or right value. */
  long least(long value, boolean isLeft) {
    if (reach != null) {
      return hasWindow()
          ? LongMath.saturatedSubtract(value, widthAt(value, reach))
          : Long.MIN_VALUE;
    }
    return (isLeft ? passesGreater : passesLess) ? Long.MIN_VALUE : passesEqual ? value : value + 1;
  }

  /** Returns a long above which no value of the other side passes with a left or right value. */
  long greatest(long value, boolean isLeft) {
    if (reach != null) {
      return hasWindow() ? LongMath.saturatedAdd(value, widthAt(value, reach)) : Long.MAX_VALUE;
    }
    return (isLeft ? passesLess : passesGreater) ? Long.MAX_VALUE : passesEqual ? value : value - 1;
  }

  /** Returns whether a left or right value passes with any value of the other side in a span. */
  boolean mayPass(long value, boolean isLeft, long low, long high) {
    if (reach == null) {
      return (passesEqual && low <= value && value <= high)
          || (value < high && (isLeft ? passesLess : passesGreater))
          || (value > low && (isLeft ? passesGreater : passesLess));
    }
    long nearest = nearestTo(value, low, high);
    if (isLeft) {
      return passes(value, nearest);
    }
    // By a share of over 100%, a left value may reach farther than one that lies nearer.
    return passes(nearest, value)
        || (reach.isShare() && (passes(low, value) || passes(high, value)));
  }

  static long nearestTo(long value, long low, long high) {
    return Math.max(low, Math.min(value, high));
  }

  /**
   * Returns whether a span is wider than the values that pass with one value, if those are bounded.
   */
  boolean isWide(long low, long high) {
    return low != high && (reach != null ? !passes(low, high) : !passesLess && !passesGreater);
  }

  /** Compares the gap between {@code a} and {@code b} with that between {@code c} and {@code d}. */
  int compareGaps(long a, long b, long c, long d) {
    if (ranked == null) {
      return Long.compare(Math.abs(a - b), Math.abs(c - d));
    }
    return Ordinals.compareGaps(
        ranked.valueOf(Math.min(a, b), 0),
        ranked.valueOf(Math.max(a, b), 1),
        ranked.valueOf(Math.min(c, d), 2),
        ranked.valueOf(Math.max(c, d), 3));
  }
}
