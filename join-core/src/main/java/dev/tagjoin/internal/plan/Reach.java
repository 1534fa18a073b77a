package dev.tagjoin.internal.plan;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.math.BigDecimal;
import java.util.stream.LongStream;

/**
 * Works out exactly which values lie within a {@link Distance} of a left value, in one thread. An
 * infinity, or not a number, reaches only itself. Values of up to 18 digits make no object.
 */
public final class Reach {
  private static final int LONG_DIGITS = 18;
  private static final long[] TENS =
      LongStream.rangeClosed(0, LONG_DIGITS).map(power -> LongMath.pow(10, (int) power)).toArray();

  /** No sum of two longs below this size overflows. */
  private static final long SAFE = 1L << 62;

  private final boolean isShare;

  /** Is the distance itself, or the share as a fraction of 1. */
  private final BigDecimal amount;

  /** Has the digits of the amount, or {@link #SAFE} if they are too many. */
  private final long digits;

  private final int scale;
  private final ByteBuilder bound = new ByteBuilder();
  private final Slice view = new Slice();

  public Reach(Distance distance) {
    isShare = distance.unit() == Distance.Unit.PERCENT;
    BigDecimal exact = distance.amount().movePointLeft(isShare ? 2 : 0).stripTrailingZeros();
    amount = exact.setScale(Math.max(0, exact.scale()));
    boolean isShort = amount.scale() <= LONG_DIGITS && amount.precision() <= LONG_DIGITS;
    digits = isShort ? amount.unscaledValue().longValue() : SAFE;
    scale = isShort ? amount.scale() : 0;
  }

  /** Writes the least value that an ordinal reaches for the sign -1, and the greatest for 1. */
  public void putBound(Slice left, int sign, ByteBuilder out) {
    int own = Ordinals.scaleOf(left);
    int common = isShare ? own : Math.max(own, scale);
    long units = Ordinals.toUnits(left, common);
    if (units != Ordinals.NO_UNITS) {
      long middle = isShare ? product(units, TENS[scale]) : units;
      long width = product(digits, isShare ? Math.abs(units) : TENS[common - scale]);
      if (Math.abs(middle) < SAFE && width < SAFE) {
        Ordinals.put(middle + sign * width, isShare ? own + scale : common, out);
        return;
      }
    }
    if (Ordinals.decode(left.bytes, left.offset) instanceof BigDecimal value) {
      BigDecimal width = isShare ? value.abs().multiply(amount) : amount;
      Ordinals.put(sign < 0 ? value.subtract(width) : value.add(width), out);
    } else {
      out.write(left);
    }
  }

  /** Returns a product, or {@link #SAFE} if it does not fit a long. */
  private static long product(long one, long other) {
    long low = one * other;
    return Math.multiplyHigh(one, other) == low >> 63 && low != Long.MIN_VALUE ? low : SAFE;
  }

  /** Returns whether a left ordinal reaches a right one. */
  public boolean covers(Slice left, Slice right) {
    int sign = Integer.signum(right.compareTo(left));
    if (sign == 0) {
      return true;
    }
    bound.clear();
    putBound(left, sign, bound);
    return sign * Integer.signum(right.compareTo(bound.viewIn(view))) <= 0;
  }

  /**
   * Returns how many whole units a left value reaches, or a number that no gap exceeds. A unit has
   * {@code unitScale} digits after the point, at most 18.
   */
  public long inUnits(long left, int unitScale) {
    long scaled = product(digits, isShare ? Math.abs(left) : TENS[unitScale]);
    if (scaled < SAFE) {
      return scaled / TENS[scale];
    }
    BigDecimal width =
        amount.multiply(BigDecimal.valueOf(isShare ? Math.abs(left) : TENS[unitScale]));
    return width.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }

  /** Returns whether the reach depends on the left value. */
  public boolean isShare() {
    return isShare;
  }
}
