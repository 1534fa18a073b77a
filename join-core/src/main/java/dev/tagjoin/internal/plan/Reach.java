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
  private final ByteBuilder least = new ByteBuilder();
  private final ByteBuilder greatest = new ByteBuilder();
  private final Slice view = new Slice();

  public Reach(Distance distance) {
    isShare = distance.unit() == Distance.Unit.PERCENT;
    BigDecimal exact = distance.amount().movePointLeft(isShare ? 2 : 0).stripTrailingZeros();
    amount = exact.setScale(Math.max(0, exact.scale()));
    boolean isShort = amount.scale() <= LONG_DIGITS && amount.precision() <= LONG_DIGITS;
    digits = isShort ? amount.unscaledValue().longValue() : SAFE;
    scale = isShort ? amount.scale() : 0;
  }

  /**
   * Appends the least value that an ordinal reaches to {@code low}, and the greatest to {@code
   * high}.
   */
  public void putBounds(Slice left, ByteBuilder low, ByteBuilder high) {
    int own = Ordinals.scaleOf(left);
    int common = isShare ? own : Math.max(own, scale);
    long units = Ordinals.toUnits(left, common);
    if (units != Ordinals.NO_UNITS) {
      long middle = isShare ? product(units, TENS[scale]) : units;
      long width = product(digits, isShare ? Math.abs(units) : TENS[common - scale]);
      if (Math.abs(middle) < SAFE && width < SAFE) {
        Ordinals.put(middle - width, isShare ? own + scale : common, low);
        Ordinals.put(middle + width, isShare ? own + scale : common, high);
        return;
      }
    }
    if (Ordinals.decode(left.bytes, left.offset) instanceof BigDecimal value) {
      BigDecimal width = isShare ? value.abs().multiply(amount) : amount;
      Ordinals.put(value.subtract(width), low);
      Ordinals.put(value.add(width), high);
    } else {
      low.write(left);
      high.write(left);
    }
  }

  /**
   * Returns the least value that an ordinal reaches for the sign -1, and the greatest for 1, until
   * the next call.
   */
  public Slice bound(Slice left, int sign) {
    least.clear();
    greatest.clear();
    putBounds(left, least, greatest);
    return (sign < 0 ? least : greatest).viewIn(view);
  }

  /** Returns a product, or {@link #SAFE} if it does not fit a long. */
  private static long product(long one, long other) {
    long low = one * other;
    return Math.multiplyHigh(one, other) == low >> 63 && low != Long.MIN_VALUE ? low : SAFE;
  }

  /** Returns whether a left ordinal reaches a right one. */
  public boolean covers(Slice left, Slice right) {
    int sign = Integer.signum(right.compareTo(left));
    return sign == 0 || sign * Integer.signum(right.compareTo(bound(left, sign))) <= 0;
  }

  /**
   * Returns the distance allowed around a left value in whole units, capped at the greatest long. A
   * unit has {@code unitScale} digits after the point, at most 18.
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
