package dev.tagjoin.internal.key;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;

/** What a table's value is compared as. All but text are {@link Ordinals}. */
public enum Domain {
  TEXT(0),
  NUMBER(0x20),
  /** Seconds since 1970. */
  TIME(0x21),
  /** Seconds since midnight. */
  TIME_OF_DAY(0x22),
  /** Seconds. */
  DURATION(0x23),
  MONTHS(0x24);

  /** Returns the byte that starts such a part of a key. */
  final int tag;

  Domain(int tag) {
    this.tag = tag;
  }

  static Domain ofTag(int tag) {
    return Arrays.stream(values()).filter(domain -> domain.tag == tag).findFirst().orElseThrow();
  }

  /** Returns whether its values count seconds. */
  public boolean countsSeconds() {
    return this == TIME || this == TIME_OF_DAY || this == DURATION;
  }

  /** Returns the value as text. */
  public String show(Number value) {
    Object shown = toObject(value);
    return shown instanceof BigDecimal number ? number.toPlainString() : shown.toString();
  }

  /** Returns the value as a number, a time or a duration. */
  Object toObject(Number value) {
    if (!countsSeconds()
        || !(value instanceof BigDecimal seconds)
        || seconds.abs().doubleValue() > 1e15) {
      return value;
    }
    BigDecimal floor = seconds.setScale(0, RoundingMode.FLOOR);
    int nanos = seconds.subtract(floor).movePointRight(9).intValue();
    if (this == DURATION) {
      return Duration.ofSeconds(floor.longValue(), nanos);
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(floor.longValue(), nanos, ZoneOffset.UTC);
    return this == TIME_OF_DAY
        ? time.toLocalTime()
        : time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time;
  }
}
