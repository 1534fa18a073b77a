package dev.tagjoin.testing;

import dev.tagjoin.ConditionSettings;
import dev.tagjoin.testing.DrawnTable.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Objects;

/** A condition on a left and a right column, both as a plain model and as a setting of a run. */
public record Condition(String left, Kind kind, String right, BigDecimal amount) {
  /** A comparison, or the unit of a near's amount. A span is in seconds. */
  public enum Kind {
    EQUAL("="),
    UNEQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    NUMBER(""),
    SPAN("s"),
    PERCENT("%");

    private final String sign;

    Kind(String sign) {
      this.sign = sign;
    }
  }

  public static Condition comparing(String left, Kind kind, String right) {
    return new Condition(left, kind, right, BigDecimal.ZERO);
  }

  public boolean isNear() {
    return kind.compareTo(Kind.NUMBER) >= 0;
  }

  public boolean holds(Row leftRow, Row rightRow) {
    BigDecimal one = leftRow.get(left);
    BigDecimal other = rightRow.get(right);
    if (one == null || other == null) {
      return false;
    }
    return switch (kind) {
      case EQUAL -> one.compareTo(other) == 0;
      case UNEQUAL -> one.compareTo(other) != 0;
      case LESS -> one.compareTo(other) < 0;
      case AT_MOST -> one.compareTo(other) <= 0;
      case GREATER -> one.compareTo(other) > 0;
      case AT_LEAST -> one.compareTo(other) >= 0;
      case NUMBER, SPAN -> distance(leftRow, rightRow).compareTo(amount) <= 0;
      case PERCENT ->
          distance(leftRow, rightRow).compareTo(one.abs().multiply(amount).movePointLeft(2)) <= 0;
    };
  }

  /** Returns how far apart the values of two rows are that have them. */
  public BigDecimal distance(Row leftRow, Row rightRow) {
    return Objects.requireNonNull(leftRow.get(left)).subtract(rightRow.get(right)).abs();
  }

  public void addTo(ConditionSettings<?> run) {
    switch (kind) {
      case NUMBER -> run.near(left, right, amount);
      case SPAN ->
          run.near(left, right, Duration.ofNanos(amount.movePointRight(9).longValueExact()));
      case PERCENT -> run.nearPercent(left, right, amount);
      default -> run.onlyIf(left + kind.sign + right);
    }
  }

  /** Returns the option of the command line, so that a failure is easy to repeat. */
  @Override
  public String toString() {
    return isNear()
        ? "--near " + left + "=" + right + ":" + amount.toPlainString() + kind.sign
        : "--if '" + left + kind.sign + right + "'";
  }
}
