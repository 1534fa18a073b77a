package dev.tagjoin.internal.plan;

import com.google.common.collect.ImmutableMap;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.key.Seconds;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;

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

  /** Returns the amount as a user types it. A span of time has the largest unit that divides it. */
  public String withUnit() {
    if (unit != Unit.SECONDS) {
      return toString();
    }
    for (Map.Entry<String, Integer> span :
        ImmutableMap.of("d", 86_400, "h", 3600, "m", 60).entrySet()) {
      BigDecimal[] parts = amount.divideAndRemainder(BigDecimal.valueOf(span.getValue()));
      if (parts[1].signum() == 0) {
        return parts[0].toBigInteger() + span.getKey();
      }
    }
    return this + "s";
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (unit == Unit.PERCENT ? "%" : "");
  }
}
