package dev.tagjoin.testing;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Random;

/**
 * How a column's values are stored. A model sees every value as an exact number: a time as its
 * seconds since 1970, and a word as its place in the order of bytes.
 */
public enum Spelling {
  LONG("BIGINT", "1", "0"),
  TENTHS("DECIMAL(15, 1)", "0.5", "0.1"),
  THOUSANDTHS("DECIMAL(18, 3)", "0.125", "0.001"),
  WIDE_DECIMAL("DECIMAL(30, 2)", "0.25", "0.01"),
  DOUBLE("DOUBLE", "0.1", "0.01"),
  DATE("DATE", "86400", "0"),
  TIMESTAMP("TIMESTAMP", "21600", "0.000001"),
  INSTANT("TIMESTAMPTZ", "43200", "0.001"),
  WORD("VARCHAR", "1", "0");

  static final List<String> WORDS =
      List.of("Ann", "Bo", "a", "ab", "abcdefgh", "abcdefghi", "abcdefghj", "b", "zoo", "été");

  final String sqlType;
  private final String step;
  private final String hair;

  Spelling(String sqlType, String step, String hair) {
    this.sqlType = sqlType;
    this.step = step;
    this.hair = hair;
  }

  /** Leaves most values as they are, so that many tie, and has a few just miss a limit. */
  BigDecimal blur(BigDecimal value, Random random) {
    int steps = random.nextInt(3) == 0 ? random.nextInt(4) : 0;
    int hairs = random.nextInt(12) == 0 ? random.nextInt(-1, 2) : 0;
    return value
        .add(new BigDecimal(step).multiply(BigDecimal.valueOf(steps)))
        .add(new BigDecimal(hair).multiply(BigDecimal.valueOf(hairs)));
  }

  /** Returns one of the value's texts, of which some are equal only by value. */
  String text(BigDecimal value, Random random) {
    return switch (this) {
      case LONG -> value.toBigIntegerExact().toString();
      case TENTHS, THOUSANDTHS, WIDE_DECIMAL, DOUBLE ->
          (random.nextBoolean() ? value : value.stripTrailingZeros()).toPlainString();
      case DATE -> time(value, 0).toLocalDate().toString();
      case TIMESTAMP -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time(value, 0));
      case INSTANT ->
          DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time(value, random.nextInt(-2, 3)));
      case WORD -> WORDS.get(value.intValueExact());
    };
  }

  private static OffsetDateTime time(BigDecimal seconds, int offsetHours) {
    return Instant.ofEpochSecond(0, seconds.movePointRight(9).longValueExact())
        .atOffset(ZoneOffset.ofHours(offsetHours));
  }
}
