package dev.tagjoin.cli;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options. */
final class Converters {
  private Converters() {}

  /** A URI, or else a file name, which may hold a colon. */
  static Path path(String value) {
    if (value.isEmpty() || value.equals("-")) {
      throw new InvalidJoinException(
          "'" + value + "' is no path. Without -o, a join writes to standard output.");
    }
    return value.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:/.*")
        ? new Path(value)
        : new Path(null, null, value);
  }

  /** Like {@link #path}, where - is standard input. */
  static Table table(String value) {
    return value.equals("-") ? Table.from(System.in) : Table.at(path(value));
  }

  static final class ToPath implements ITypeConverter<Path> {
    @Override
    public Path convert(String value) {
      try {
        return path(value);
      } catch (InvalidJoinException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  static final class ToBytes implements ITypeConverter<Long> {
    @Override
    public Long convert(String value) {
      try {
        return StringUtils.TraditionalBinaryPrefix.string2long(
            value.replaceFirst("(?i)(?<=[kmgt])i?b$", ""));
      } catch (IllegalArgumentException | StringIndexOutOfBoundsException e) {
        throw new TypeConversionException(
            "'" + value + "' is not a size like 500, 64k, 128m or 2g");
      }
    }
  }

  static final class ToDelimiter implements ITypeConverter<String> {
    @Override
    public String convert(String value) {
      return Pattern.compile("\\\\u(\\p{XDigit}{4})")
          .matcher(value.equalsIgnoreCase("tab") ? "\t" : value.replace("\\t", "\t"))
          .replaceAll(
              escape ->
                  java.util.regex.Matcher.quoteReplacement(
                      Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
  }

  static final class ToCharset implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String value) {
      try {
        return Charset.forName(value);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(
            "'" + value + "' is not an encoding like windows-1252, UTF-16 or GB18030");
      }
    }
  }

  static final class ToLocale implements ITypeConverter<Locale> {
    @Override
    public Locale convert(String value) {
      try {
        return new Locale.Builder().setLanguageTag(value.replace('_', '-')).build();
      } catch (IllformedLocaleException e) {
        throw new TypeConversionException(
            "'" + value + "' is not a language tag like de, de-CH or en-IN");
      }
    }
  }

  static final class ToZone implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String value) {
      try {
        return ZoneId.of(value);
      } catch (DateTimeException e) {
        throw new TypeConversionException(
            "'" + value + "' is not a zone like Europe/Berlin, UTC or +05:30");
      }
    }
  }

  static final class ToTimeUnit implements ITypeConverter<TimeUnit> {
    @Override
    public TimeUnit convert(String value) {
      return switch (value.toLowerCase(Locale.ROOT)) {
        case "ms" -> TimeUnit.MILLISECONDS;
        case "us" -> TimeUnit.MICROSECONDS;
        case "ns" -> TimeUnit.NANOSECONDS;
        default -> throw new TypeConversionException("'" + value + "' is not ms, us or ns");
      };
    }
  }

  /** Gives a join its tolerance: a number, or a span of time. */
  static final class ToTolerance implements ITypeConverter<Consumer<TableJoin>> {
    @Override
    public Consumer<TableJoin> convert(String value) {
      Duration span = span(value);
      try {
        BigDecimal number = span == null ? new BigDecimal(value) : BigDecimal.ZERO;
        return span == null ? join -> join.tolerance(number) : join -> join.tolerance(span);
      } catch (NumberFormatException e) {
        throw new TypeConversionException(
            "'" + value + "' is not a number or a span like 500ms, 30s, 5m, 2h, 7d or PT5M");
      }
    }
  }

  /** Reads a span such as 500ms, 7d or PT5M; null if the text is none. */
  static @Nullable Duration span(String value) {
    Map<String, String> seconds =
        Map.of("ms", "0.001", "s", "1", "m", "60", "h", "3600", "d", "86400");
    String number = value.replaceFirst("(ms|[smhd])$", "");
    String unit = seconds.get(value.substring(number.length()));
    try {
      return Duration.parse(
          unit == null
              ? value
              : "PT"
                  + new BigDecimal(number)
                      .multiply(new BigDecimal(unit))
                      .stripTrailingZeros()
                      .toPlainString()
                  + "S");
    } catch (NumberFormatException | DateTimeParseException e) {
      return null;
    }
  }
}
