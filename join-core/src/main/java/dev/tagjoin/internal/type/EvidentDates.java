package dev.tagjoin.internal.type;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import java.text.Normalizer;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Respells in ISO-8601 the dates that can be read only one way: those that start with their year,
 * and those that name their month. Either has a year of four digits.
 */
final class EvidentDates {
  private static final Map<Locale, EvidentDates> KNOWN = new ConcurrentHashMap<>();
  private static final int SHORT_NAME = 3;

  private static final String YEAR = "(?<year>\\d{4})";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|er)?";
  private static final String NAME = "(?<month>\\p{L}[\\p{L}\\p{M}]*)";
  private static final String GAP = "(?:\\.?\\h+|\\.?[-/]|\\.)";
  private static final String CLOCK =
      "(?:(?:T|,?\\h+)(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)"
          + "(?:\\h?(?<half>[ap])m)?(?<zone> ?(?:Z|UTC|[-+][\\d:]+))?)?";
  private static final List<Pattern> FORMS =
      Stream.of(
              YEAR + "(?<gap>[-/.])(?<month>\\d\\d?)\\k<gap>(?<day>\\d\\d?)",
              DAY + GAP + "(?:de )?" + NAME + "(?:\\.?,\\h*|" + GAP + ")(?:de )?" + YEAR,
              NAME + GAP + DAY + "(?:,\\h*|" + GAP + ")" + YEAR,
              YEAR + GAP + NAME + GAP + DAY)
          .map(date -> Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE))
          .toList();

  private final Locale locale;
  private final Supplier<Map<String, Integer>> months = Suppliers.memoize(this::findMonths);

  private EvidentDates(Locale locale) {
    this.locale = locale;
  }

  /** Returns the reader of a locale's month names, and of the English ones that it leaves free. */
  static EvidentDates of(Locale locale) {
    return KNOWN.computeIfAbsent(locale, EvidentDates::new);
  }

  private Map<String, Integer> findMonths() {
    Map<String, Integer> all = namesIn(Locale.ENGLISH);
    all.put("sept", Month.SEPTEMBER.getValue());
    all.putAll(namesIn(locale));
    return all;
  }

  /** Maps a name to 0 if several months share it, as juin and juillet share jui. */
  private static Map<String, Integer> namesIn(Locale language) {
    Map<String, Integer> names = new HashMap<>();
    Map<String, Integer> starts = new HashMap<>();
    for (Month month : Month.values()) {
      for (TextStyle style : EnumSet.range(TextStyle.FULL, TextStyle.SHORT_STANDALONE)) {
        String name = fold(month.getDisplayName(style, language).replaceAll("^de |\\.$", ""));
        names.merge(name, month.getValue(), EvidentDates::ifSame);
        starts.merge(
            name.substring(0, Math.min(SHORT_NAME, name.length())),
            month.getValue(),
            EvidentDates::ifSame);
      }
    }
    starts.putAll(names);
    return starts;
  }

  private static int ifSame(int one, int other) {
    return one == other ? one : 0;
  }

  private static String fold(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** Returns null if the text has none of the forms. It does not check that the day exists. */
  @Nullable String inIso(String text) {
    for (Pattern form : FORMS) {
      Matcher parts = form.matcher(text);
      if (parts.matches()) {
        return inIso(parts);
      }
    }
    return null;
  }

  private @Nullable String inIso(Matcher parts) {
    String name = parts.group("month");
    int month =
        name.charAt(0) <= '9' ? Integer.parseInt(name) : months.get().getOrDefault(fold(name), 0);
    if (month == 0) {
      return null;
    }
    String date =
        parts.group("year")
            + "-"
            + padded(month)
            + "-"
            + padded(Integer.parseInt(parts.group("day")));
    if (parts.group("hour") == null) {
      return date;
    }
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        return null;
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String zone = Ascii.toUpperCase(Strings.nullToEmpty(parts.group("zone")));
    return date + "T" + padded(hour) + parts.group("rest") + zone;
  }

  private static String padded(int number) {
    return (number < 10 ? "0" : "") + number;
  }
}
