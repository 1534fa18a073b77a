package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNullElse;

import com.google.common.math.IntMath;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times by a pattern, or else in ISO-8601 and as {@link EvidentDates}. */
public final class Times {
  private static final int DAYS_TO_1970 = 719_469;

  private static final Pattern ISO_START =
      Pattern.compile("[-+]?\\d{4,}-\\d\\d-\\d\\d($|[Tt]? ?\\d\\d:(?!.*[Mm]$))");

  private final @Nullable String pattern;
  private final Locale language;
  private final DateTimeFormatter format;

  public Times(@Nullable String pattern) {
    this(pattern, null);
  }

  /** Reads the month names of a locale; English ones if it is null. */
  Times(@Nullable String pattern, @Nullable Locale locale) {
    this.pattern = pattern;
    language = requireNonNullElse(locale, Locale.ENGLISH);
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    if (pattern == null) {
      builder
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ ]")
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .optionalStart()
          .appendLiteral("UTC");
    } else {
      try {
        // Lenient widths read 4/3/2026 as dd/MM/yyyy; strict resolving needs an era for yyyy.
        builder.parseLenient().appendPattern(pattern).parseDefaulting(ChronoField.ERA, 1);
      } catch (IllegalArgumentException e) {
        throw Arguments.invalid(
            "%s %q is no pattern like dd/MM/yyyy: %s",
            Setting.DATE_FORMAT, pattern, e.getMessage());
      }
    }
    format = builder.toFormatter(language).withResolverStyle(ResolverStyle.STRICT);
  }

  public static void requireValid(String pattern) {
    Times times = new Times(pattern);
    ZonedDateTime probe = ZonedDateTime.of(2026, 11, 23, 10, 0, 0, 0, ZoneId.of("UTC"));
    LocalDateTime read = times.parse(times.format.format(probe));
    if (read == null || !read.toLocalDate().equals(probe.toLocalDate())) {
      throw Arguments.invalid(
          "%s %q does not fix a day and time. Write yyyy for the year, MM for the month,"
              + " dd for the day, HH for the hour and mm for the minute.",
          Setting.DATE_FORMAT, pattern);
    }
  }

  /** Returns what a value should look like, for an error. */
  public String expected() {
    return pattern == null
        ? "an ISO-8601 date or time like 2026-03-04. Give its pattern with "
            + Setting.DATE_FORMAT
            + ", such as dd/MM/yyyy"
        : "a date like " + Display.plain(pattern) + " (" + Setting.DATE_FORMAT + ")";
  }

  /**
   * Returns the time in UTC, which one without an offset is taken to be, or null if the text is
   * none.
   */
  public @Nullable LocalDateTime parse(String text) {
    Parsed parsed = read(text);
    return parsed == null ? null : parsed.time();
  }

  /** Returns whether the text is a time with an offset or a zone. */
  public boolean isInstant(String text) {
    Parsed parsed = read(text);
    return parsed != null && parsed.isInstant();
  }

  private record Parsed(LocalDateTime time, boolean isInstant) {}

  private @Nullable Parsed read(String text) {
    String spelled =
        pattern != null || ISO_START.matcher(text).lookingAt()
            ? text
            : EvidentDates.of(language).inIso(text);
    return spelled == null ? null : byFormat(spelled);
  }

  private @Nullable Parsed byFormat(String text) {
    try {
      TemporalAccessor parsed = format.parse(text);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      // Either would silently give another day or hour than the writer meant.
      boolean shortYear =
          pattern != null && date != null && date.getYear() < 100 && !text.contains("000");
      if (date == null
          || shortYear
          || (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM))) {
        return null;
      }
      LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
      ZoneId zone = parsed.query(TemporalQueries.zone());
      return zone == null
          ? new Parsed(local, text.endsWith("UTC"))
          : new Parsed(
              LocalDateTime.ofInstant(local.atZone(zone).toInstant(), ZoneOffset.UTC), true);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /**
   * Writes the {@linkplain Ordinals ordinal} of a time's seconds since 1970; false if this is no
   * time.
   */
  boolean putOrdinal(Slice text, Zone zone, Form form, ByteBuilder out) {
    if (pattern == null && putUsual(text, zone, form, out)) {
      return true;
    }
    Parsed parsed = read(text.text());
    if (parsed != null) {
      LocalDateTime time = parsed.time();
      zone.put(
          time.toEpochSecond(ZoneOffset.UTC),
          time.get(ChronoField.NANO_OF_SECOND),
          parsed.isInstant(),
          form,
          out);
    }
    return parsed != null;
  }

  // A date, or a time in UTC with its seconds, without making an object.
  private static boolean putUsual(Slice text, Zone zone, Form form, ByteBuilder out) {
    byte[] bytes = text.bytes;
    int at = text.offset;
    int length = text.length > 19 && bytes[text.end() - 1] == 'Z' ? text.length - 1 : text.length;
    if ((length != 10 && (length < 19 || length == 20 || length > 29))
        || (bytes[at + 4] != '-' && bytes[at + 4] != '/' && bytes[at + 4] != '.')
        || bytes[at + 7] != bytes[at + 4]) {
      return false;
    }
    int year = digits(text, 0, 4);
    int month = digits(text, 5, 7);
    int day = digits(text, 8, 10);
    if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return false;
    }
    // In a year that starts in March, the leap day comes last.
    int shifted = month > 2 ? year : year - 1;
    long days =
        shifted * 365L
            + shifted / 4
            - shifted / 100
            + shifted / 400
            + (153 * ((month + 9) % 12) + 2) / 5
            + day
            - DAYS_TO_1970;
    if (length == 10) {
      zone.put(days * 86_400, 0, false, form, out);
      return true;
    }
    int hour = digits(text, 11, 13);
    int minute = digits(text, 14, 16);
    int second = digits(text, 17, 19);
    int fraction = digits(text, 20, length);
    if ((hour | minute | second | fraction) < 0
        || hour > 23
        || minute > 59
        || second > 59
        || (bytes[at + 10] != 'T' && bytes[at + 10] != ' ')
        || bytes[at + 13] != ':'
        || bytes[at + 16] != ':'
        || (length > 19 && bytes[at + 19] != '.')) {
      return false;
    }
    int nanos = fraction == 0 ? 0 : fraction * IntMath.pow(10, 29 - length);
    zone.put(
        days * 86_400 + hour * 3600L + minute * 60L + second,
        nanos,
        length < text.length,
        form,
        out);
    return true;
  }

  private static int digits(Slice text, int from, int to) {
    int value = 0;
    for (int at = from; at < to; at++) {
      int digit = text.bytes[text.offset + at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }
}
