package dev.tagjoin.internal.message;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Puts numbers and users' text into messages. */
public final class Display {
  private static final int SHOWN_CHARACTERS = 80;

  private Display() {}

  /** Spells out invisible characters, so that they are seen and cannot steer a terminal. */
  public static String plain(String text) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default ->
            out.append(
                Character.isISOControl(c) || Character.getType(c) == Character.FORMAT
                    ? String.format("\\u%04x", (int) c)
                    : String.valueOf(c));
      }
    }
    return out.toString();
  }

  public static String clip(String text, int characters) {
    if (text.codePointCount(0, text.length()) <= characters) {
      return plain(text);
    }
    return plain(text.substring(0, text.offsetByCodePoints(0, characters))) + "...";
  }

  public static String clip(String text) {
    return clip(text, SHOWN_CHARACTERS);
  }

  public static String quoted(String text) {
    return "'" + clip(text) + "'";
  }

  /** Up to twenty names. */
  public static String list(List<String> names) {
    String shown = names.stream().limit(20).map(Display::clip).collect(Collectors.joining(", "));
    return names.size() > 20 ? shown + ", ..." : shown;
  }

  // By hand, because loading a locale's number format costs a small join a tenth of its time.
  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String size(long bytes) {
    int unit = (63 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    if (unit == 0) {
      return bytes + " B";
    }
    long tenths = Math.round(bytes * 10.0 / (1L << (10 * unit)));
    return tenths / 10
        + (tenths % 10 == 0 ? "" : "." + tenths % 10)
        + " "
        + "KMGTPE".charAt(unit - 1)
        + "iB";
  }

  /** A local file without its scheme. */
  public static String path(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  public static String name(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
