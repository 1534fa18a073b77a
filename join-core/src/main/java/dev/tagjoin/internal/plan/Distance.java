package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.key.Seconds;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;

/** How far two values may lie apart. The bound is included. */
public record Distance(BigDecimal amount, Unit unit) implements Serializable {
  /** What the amount counts. */
  public enum Unit {
    /** The column's own unit. Times have none. */
    PLAIN,
    /** Seconds, where the user gave a span of time. */
    SECONDS,
    /** Percent of the first value's size. */
    PERCENT
  }

  public Distance {
    amount = amount.stripTrailingZeros();
  }

  public static Distance of(BigDecimal amount) {
    return new Distance(amount, Unit.PLAIN);
  }

  public static Distance of(Duration span) {
    return new Distance(Seconds.of(span), Unit.SECONDS);
  }

  /** Returns whether it would need a unit to say how far two times lie apart. */
  public boolean lacksUnit() {
    return unit == Unit.PLAIN && amount.signum() != 0;
  }

  /** Returns whether two ordinals lie within it. */
  public boolean covers(Slice first, Slice second) {
    return Ordinals.decode(first.bytes, first.offset) instanceof BigDecimal one
        && Ordinals.decode(second.bytes, second.offset) instanceof BigDecimal other
        && other
                .subtract(one)
                .abs()
                .compareTo(
                    unit == Unit.PERCENT ? one.abs().multiply(amount).movePointLeft(2) : amount)
            <= 0;
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (unit == Unit.PERCENT ? "%" : "");
  }
}
