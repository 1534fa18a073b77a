package dev.tagjoin.internal.base.keys;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** What a table's value is compared as. All but text are {@link Ordinals}. */
public enum Domain {
  TEXT,
  NUMBER,
  /** Seconds since 1970. */
  TIME,
  /** Seconds since midnight. */
  CLOCK;

  /** The value as a report shows it. */
  Object shown(Number value) {
    if (this == NUMBER
        || !(value instanceof BigDecimal seconds)
        || seconds.abs().doubleValue() > 1e15) {
      return value;
    }
    BigDecimal floor = seconds.setScale(0, RoundingMode.FLOOR);
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(
            floor.longValue(),
            seconds.subtract(floor).movePointRight(9).intValue(),
            ZoneOffset.UTC);
    return this == CLOCK
        ? time.toLocalTime()
        : time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time;
  }
}
