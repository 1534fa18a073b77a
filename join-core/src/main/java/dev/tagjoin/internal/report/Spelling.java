package dev.tagjoin.internal.report;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.key.Folding;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Times;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How two keys differ, and the options under which they are equal. */
record Spelling(String cause, String remedy, List<String> types) {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,99}\\.?\\d{0,99}|\\.\\d{1,99})");
  private static final String ISO = "yyyy-MM-dd";
  private static final List<String> DATE_PATTERNS =
      List.of(
          ISO,
          "dd/MM/yyyy",
          "MM/dd/yyyy",
          "dd.MM.yyyy",
          "yyyy/MM/dd",
          "dd-MM-yyyy",
          "MM-dd-yyyy",
          "yyyy.MM.dd",
          "yyyyMMdd",
          "dd-MMM-yyyy",
          "dd MMM yyyy",
          "MMM dd, yyyy");

  private static final List<Leniency> LENIENCIES =
      List.of(
          new Leniency("spaces", Setting.TRIM, CharMatcher.whitespace()::trimFrom),
          new Leniency(
              "Unicode forms",
              Setting.NORMALIZE,
              text -> Normalizer.normalize(text, Normalizer.Form.NFKC)),
          new Leniency("case", Setting.IGNORE_CASE, Folding::ofCase));

  private record Leniency(String cause, Setting option, UnaryOperator<String> form) {}

  /** Compares two keys. It returns null if they are equal, or differ in more than spelling. */
  static @Nullable Spelling between(List<String> a, String aSide, List<String> b, String bSide) {
    if (a.size() != b.size() || a.equals(b)) {
      return null;
    }
    Set<String> causes = new LinkedHashSet<>();
    Set<String> options = new LinkedHashSet<>();
    List<String> types = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      String x = CharMatcher.whitespace().trimFrom(a.get(i));
      String y = CharMatcher.whitespace().trimFrom(b.get(i));
      if (addTextOptions(a.get(i), b.get(i), causes, options)) {
        types.add("text");
      } else if (unwrapped(x).equals(unwrapped(y))) {
        types.add("text");
        boolean byExcel = x.startsWith("=") || y.startsWith("=");
        causes.add(byExcel ? "Excel's guard for text" : "quotes");
        options.add(
            byExcel
                ? "exporting the key as plain text, without =\"...\" around it"
                : x.length() < a.get(i).length() || y.length() < b.get(i).length()
                    ? Setting.TRIM_FIELDS.toString()
                    : "exporting the key without the quotes that are part of its text");
      } else if (NUMBER.matcher(x).matches()
          && NUMBER.matcher(y).matches()
          && new BigDecimal(x).compareTo(new BigDecimal(y)) == 0) {
        types.add("number");
        causes.add(x.contains(".") || y.contains(".") ? "number spelling" : "leading zeros");
      } else if (addDateOptions(x, aSide, y, bSide, options)) {
        types.add("date");
        causes.add("date spelling");
      } else {
        return null;
      }
    }
    String typeOption =
        types.stream().allMatch("text"::equals)
            ? ""
            : Setting.KEY_TYPES.to(String.join(",", types));
    return new Spelling(
        String.join(" and ", causes),
        (typeOption + " " + String.join(" ", options)).strip(),
        types);
  }

  // Adds the fewest options under which two texts are equal; false if there are none.
  private static boolean addTextOptions(
      String a, String b, Set<String> causes, Set<String> options) {
    for (int chosen = 0; chosen < 1 << LENIENCIES.size(); chosen++) {
      int bits = chosen;
      List<Leniency> tried =
          IntStream.range(0, LENIENCIES.size())
              .filter(bit -> (bits >> bit & 1) != 0)
              .mapToObj(LENIENCIES::get)
              .toList();
      String x = a;
      String y = b;
      for (Leniency leniency : tried) {
        x = leniency.form().apply(x);
        y = leniency.form().apply(y);
      }
      if (x.equals(y)) {
        tried.forEach(leniency -> causes.add(leniency.cause()));
        tried.forEach(leniency -> options.add(leniency.option().toString()));
        return true;
      }
    }
    return false;
  }

  private static String unwrapped(String key) {
    return key.replaceFirst("(?s)^=?([\"'])(.*)\\1$", "$2");
  }

  /** Whether the remedy would make a bad row of this key. */
  boolean refuses(List<String> key) {
    return key.size() == types.size()
        && IntStream.range(0, key.size())
            .anyMatch(
                part ->
                    types.get(part).equals("number")
                        && !key.get(part).isBlank()
                        && !NUMBER
                            .matcher(CharMatcher.whitespace().trimFrom(key.get(part)))
                            .matches());
  }

  private static boolean addDateOptions(
      String x, String xSide, String y, String ySide, Set<String> options) {
    Map<LocalDate, String> readings = readings(y);
    for (Map.Entry<LocalDate, String> reading : readings(x).entrySet()) {
      String other = readings.get(reading.getKey());
      // 03/04/2026 and 04/03/2026 are more likely two days than two spellings.
      if (other != null
          && (other.equals(reading.getValue())
              || !withoutLetters(other).equals(withoutLetters(reading.getValue())))) {
        addFormat(xSide, reading.getValue(), x, options);
        addFormat(ySide, other, y, options);
        return true;
      }
    }
    return false;
  }

  private static String withoutLetters(String pattern) {
    return pattern.replace('M', 'd');
  }

  private static void addFormat(String side, String pattern, String value, Set<String> options) {
    if (!pattern.equals(ISO) || value.length() != ISO.length()) {
      options.add(Setting.DATE_FORMAT.on(side, pattern));
    }
  }

  private static Map<LocalDate, String> readings(String text) {
    Map<LocalDate, String> readings = new LinkedHashMap<>();
    for (String pattern :
        text.length() < 8 || text.length() > 12 ? List.<String>of() : DATE_PATTERNS) {
      LocalDateTime time = new Times(pattern).parse(text);
      if (time != null) {
        readings.putIfAbsent(time.toLocalDate(), pattern);
      }
    }
    return readings;
  }
}
