package dev.tagjoin.internal.type;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.TimeZone;

/**
 * Reads days and instants that were counted by {@code java.util.GregorianCalendar}, as old Spark
 * and Hive did. It is Julian before October 1582. The value keeps the date and time that its writer
 * showed.
 */
public final class HybridCalendar {
  /** 1582-10-15, from which both calendars agree. */
  public static final long FIRST_GREGORIAN_DAY = -141_427;

  /** 1900-01-02. Before 1900, {@link TimeZone} and {@link ZoneId} give a zone other offsets. */
  private static final long SAME_OFFSETS_SECOND = -2_208_902_400L;

  private static final long DAYS_FROM_JULIAN_MARCH_OF_YEAR_0 = 719_470;
  private static final int DAYS_PER_FOUR_YEARS = 1461;

  private HybridCalendar() {}

  /**
   * Converts a day. A leap day that only the Julian calendar has becomes the first of March, as in
   * Spark.
   */
  public static long toProlepticDay(long day) {
    if (day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    // Years start in March here, so that a leap day ends its year.
    long days = day + DAYS_FROM_JULIAN_MARCH_OF_YEAR_0;
    long year = Math.floorDiv(4 * days + 3, DAYS_PER_FOUR_YEARS);
    long dayOfYear = days - Math.floorDiv(DAYS_PER_FOUR_YEARS * year, 4);
    return LocalDate.of(Math.toIntExact(year), 3, 1).toEpochDay() + dayOfYear;
  }

  /** Converts the seconds since 1970 of a local time. */
  public static long toProlepticLocal(long seconds) {
    long day = Math.floorDiv(seconds, Ticks.SECONDS_PER_DAY);
    return seconds + (toProlepticDay(day) - day) * Ticks.SECONDS_PER_DAY;
  }

  /** Converts the seconds since 1970 of an instant, which its writer showed in this zone. */
  public static long toProlepticInstant(long seconds, TimeZone zone) {
    if (seconds >= SAME_OFFSETS_SECOND) {
      return seconds;
    }
    int offset = offsetAt(seconds, zone);
    ZonedDateTime shown =
        LocalDateTime.ofEpochSecond(toProlepticLocal(seconds + offset), 0, ZoneOffset.UTC)
            .atZone(zone.toZoneId());
    // Of two equal local times, Spark takes the later unless the old offset is about to change.
    return offset == offsetAt(seconds + Ticks.SECONDS_PER_DAY, zone)
        ? shown.withLaterOffsetAtOverlap().toEpochSecond()
        : shown.toEpochSecond();
  }

  /** Returns a zone's offset in seconds, as the old classes have it. */
  public static int offsetAt(long seconds, TimeZone zone) {
    return zone.getOffset(Math.multiplyExact(seconds, 1000)) / 1000;
  }
}
