package dev.tagjoin.internal.type;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns numbers as a locale spells them into their plain spelling. Groups must stand in their
 * places, so that a German 1.5 is no number, and never 15.
 */
public final class LocalNumbers {
  private static final Map<Locale, LocalNumbers> KNOWN = new ConcurrentHashMap<>();
  private static final String SPACES = " \u00A0\u2009\u202F";
  private static final String APOSTROPHES = "'\u2019";
  private static final String DIRECTION_MARKS = "\u061C\u200E\u200F";
  private static final char MINUS = '\u2212';
  private static final int GROUP = 3;

  // The JDK knows only one size of group for a locale, so it cannot tell who writes 12,34,567.
  private static final Set<String> COUNTRIES_OF_LAKHS = Set.of("IN", "BD", "BT", "LK", "NP", "PK");
  private static final Set<String> LANGUAGES_OF_LAKHS =
      Set.of("as", "bn", "gu", "hi", "kn", "ml", "mr", "ne", "or", "pa", "ta", "te");

  private final String tag;
  private final char zero;
  private final char point;
  private final char moneyPoint;
  private final String groupings;
  private final boolean hasLakhs;

  private LocalNumbers(Locale locale) {
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
    tag = locale.toLanguageTag();
    zero = symbols.getZeroDigit();
    point = symbols.getDecimalSeparator();
    String marks =
        String.valueOf(kindOf(symbols.getGroupingSeparator()))
            + kindOf(symbols.getMonetaryGroupingSeparator())
            + (locale.getCountry().equals("CH") ? " '" : " ");
    groupings = CharMatcher.is(point).removeFrom(marks);
    char ofMoney = symbols.getMonetaryDecimalSeparator();
    moneyPoint = groupings.indexOf(ofMoney) < 0 ? ofMoney : point;
    hasLakhs =
        COUNTRIES_OF_LAKHS.contains(locale.getCountry())
            || LANGUAGES_OF_LAKHS.contains(locale.getLanguage());
  }

  static LocalNumbers of(Locale locale) {
    return KNOWN.computeIfAbsent(locale, LocalNumbers::new);
  }

  /** Refuses a locale that the JDK does not know, and would silently take for English. */
  public static void requireKnown(Locale locale) {
    List<Locale> all = List.of(DecimalFormatSymbols.getAvailableLocales());
    String country = locale.getCountry();
    Arguments.require(
        !locale.getLanguage().isEmpty()
            && all.stream().anyMatch(each -> each.getLanguage().equals(locale.getLanguage()))
            && all.stream().anyMatch(each -> each.getCountry().equals(country)),
        "%s knows no language tag %q. Give one like de, fr, de-CH, pt-BR or en-IN.",
        Setting.LOCALE,
        locale.toLanguageTag());
  }

  /** Returns the type to cast a number to, so that it becomes text of a locale. */
  public static Type textOf(Locale locale) {
    return Type.TEXT.labelled(locale.toLanguageTag());
  }

  /** Returns whether some cells of a type are numbers, and not text that spells one. */
  public static boolean mayHold(Type type) {
    return type.isNumber() || type.kind() == Type.Kind.JSON;
  }

  /**
   * Returns the conversion of such cells to a type that {@link #textOf} gave. It groups nothing.
   */
  static Conversion spelling(Type from, Type to) {
    String point = String.valueOf(of(Locale.forLanguageTag(to.label())).point);
    return (cell, out) -> {
      boolean isNumber = from.isNumber() || JsonParts.isNumber(cell.text());
      String text = CellText.of(from, cell);
      return Casts.copy(Slice.of(isNumber ? text.replace(".", point) : text), out);
    };
  }

  /** People type whichever space or apostrophe their keyboard has. */
  private static char kindOf(char symbol) {
    return SPACES.indexOf(symbol) >= 0 ? ' ' : APOSTROPHES.indexOf(symbol) >= 0 ? '\'' : symbol;
  }

  /** Returns what a number should look like, for an error. */
  String expected() {
    return Message.of(
        "a number like -1%s234%s5, as %s spells it",
        groupings.charAt(0), point, Setting.LOCALE.to(tag));
  }

  /** Returns the plain spelling of a number, or null if the text is none. */
  @Nullable String plain(String text) {
    ByteBuilder out = new ByteBuilder();
    return putPlain(TextFolder.trim(Slice.of(text)), out) ? out.viewIn(new Slice()).text() : null;
  }

  /** Fills {@code out} with the plain spelling of a number; false if the text is none. */
  boolean putPlain(Slice text, ByteBuilder out) {
    out.clear();
    int at = text.offset;
    for (; at < text.end(); at += widthAt(text, at)) {
      char next = charAt(text, at);
      if ((next == '-' || next == MINUS || next == '+') && out.length() == 0) {
        out.write(next == '+' ? '+' : '-');
      } else if (next < 0x80 || DIRECTION_MARKS.indexOf(next) < 0) {
        break;
      }
    }
    int sign = out.length();
    at = putWhole(text, at, out);
    if (at < 0) {
      return false;
    }
    int digits = out.length() - sign;
    if (at < text.end() && (charAt(text, at) == point || charAt(text, at) == moneyPoint)) {
      out.write('.');
      at = putDigits(text, at + widthAt(text, at), out);
      digits = out.length() - sign - 1;
    }
    return digits > 0 && (at == text.end() || putExponent(text, at, out));
  }

  /** Appends the digits before the point, and returns their end; -1 if a group is misplaced. */
  private int putWhole(Slice text, int from, ByteBuilder out) {
    int start = out.length();
    int at = putDigits(text, from, out);
    char mark = at < text.end() ? kindOf(charAt(text, at)) : point;
    if (mark == point || groupings.indexOf(mark) < 0) {
      return at;
    }
    int first = out.length() - start;
    if (first == 0 || out.array()[start] == '0') {
      return -1;
    }
    // All groups between the first and the last have one size, which the first does not exceed.
    int inner = 0;
    int last = 0;
    while (at < text.end() && kindOf(charAt(text, at)) == mark) {
      if (inner != 0 && last != inner) {
        return -1;
      }
      inner = last;
      int before = out.length();
      at = putDigits(text, at + widthAt(text, at), out);
      last = out.length() - before;
      if (last != GROUP && !(hasLakhs && last == GROUP - 1)) {
        return -1;
      }
    }
    return last == GROUP && first <= (inner == 0 ? GROUP : inner) ? at : -1;
  }

  private boolean putExponent(Slice text, int from, ByteBuilder out) {
    if ((text.bytes[from] != 'e' && text.bytes[from] != 'E') || from + 1 == text.end()) {
      return false;
    }
    out.write(text.bytes[from]);
    int at = from + 1;
    char sign = charAt(text, at);
    if (sign == '-' || sign == MINUS || sign == '+') {
      out.write(sign == '+' ? '+' : '-');
      at += widthAt(text, at);
    }
    return at < text.end() && putDigits(text, at, out) == text.end();
  }

  private int putDigits(Slice text, int from, ByteBuilder out) {
    int at = from;
    for (; at < text.end(); at += widthAt(text, at)) {
      char next = charAt(text, at);
      int digit = next - (next < 0x80 ? '0' : zero);
      if (digit < 0 || digit > 9) {
        break;
      }
      out.write('0' + digit);
    }
    return at;
  }

  private static int widthAt(Slice text, int at) {
    int lead = text.bytes[at] & 0xFF;
    return lead < 0x80 ? 1 : lead < 0xE0 ? 2 : 3;
  }

  /** Decodes UTF-8 of up to three bytes, which all symbols fit. Anything else gives 0. */
  private static char charAt(Slice text, int at) {
    int lead = text.bytes[at] & 0xFF;
    if (lead < 0x80) {
      return (char) lead;
    }
    int end = at + widthAt(text, at);
    if (lead >= 0xF0 || end > text.end()) {
      return 0;
    }
    int code = lead & (lead < 0xE0 ? 0x1F : 0x0F);
    for (int next = at + 1; next < end; next++) {
      code = (code << 6) | (text.bytes[next] & 0x3F);
    }
    return (char) code;
  }
}
