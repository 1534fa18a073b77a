package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Spells how far two numbers or times lie apart. No amount is negative. */
final class Amounts {
  private record Unit(String name, String letter, BigDecimal seconds) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit("day", "d", BigDecimal.valueOf(86_400)),
          new Unit("hour", "h", BigDecimal.valueOf(3_600)),
          new Unit("minute", "m", BigDecimal.valueOf(60)));

  private Amounts() {}

  /** Returns a number, or words such as "5 hours 30 minutes". */
  static String inWords(BigDecimal amount, boolean isSeconds) {
    if (!isSeconds) {
      return amount.abs().compareTo(BigDecimal.ONE.movePointRight(38)) > 0
          ? amount.stripTrailingZeros().toString()
          : plain(amount);
    }
    List<String> parts = new ArrayList<>();
    BigDecimal rest = inNanos(amount);
    for (Unit unit : UNITS) {
      BigDecimal[] split = rest.divideAndRemainder(unit.seconds());
      if (split[0].signum() > 0) {
        parts.add(Display.count(split[0].longValue(), unit.name()));
      }
      rest = split[1];
    }
    if (rest.signum() > 0 || parts.isEmpty()) {
      parts.add(plain(rest) + (rest.compareTo(BigDecimal.ONE) == 0 ? " second" : " seconds"));
    }
    return String.join(" ", parts);
  }

  /** Returns a number, or a span such as {@code 330m}, as a margin takes it. */
  static String asMargin(BigDecimal amount, boolean isSeconds) {
    if (!isSeconds) {
      return plain(amount);
    }
    BigDecimal seconds = inNanos(amount);
    for (Unit unit : UNITS) {
      BigDecimal[] split = seconds.divideAndRemainder(unit.seconds());
      if (split[0].signum() > 0 && split[1].signum() == 0) {
        return plain(split[0]) + unit.letter();
      }
    }
    return plain(seconds) + "s";
  }

  private static BigDecimal inNanos(BigDecimal seconds) {
    return seconds.setScale(9, RoundingMode.UP);
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
