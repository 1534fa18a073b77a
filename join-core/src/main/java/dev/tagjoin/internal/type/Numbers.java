package dev.tagjoin.internal.type;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads decimals exactly. */
public final class Numbers {
  static final int FLOAT_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;
  private static final int MAX_EXPONENT = 1000;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d{1,1000}\\.?\\d{0,1000}|\\.\\d{1,1000})([eE][-+]?\\d{1,4})?");

  private static final Pattern LOCAL =
      Pattern.compile("[-+\u2212]?[.,]?\\d[\\d.,'\u2019\\h]*([eE][-+]?\\d+)?");

  private Numbers() {}

  /** Returns whether a text has only what the numbers of some locale have. */
  static boolean looksLocal(String text) {
    return LOCAL.matcher(text).matches();
  }

  public static @Nullable BigDecimal parse(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      return null;
    }
    BigDecimal value = new BigDecimal(text);
    return Math.abs(value.scale()) > MAX_EXPONENT ? null : value;
  }

  /**
   * Writes the {@linkplain Ordinals ordinal} of text that is not empty; false if it is no number.
   */
  static boolean putOrdinal(Slice text, Form form, ByteBuilder out) {
    byte[] bytes = text.bytes;
    int end = text.end();
    boolean negative = bytes[text.offset] == '-';
    int from = negative ? text.offset + 1 : text.offset;
    // A float gives back a decimal of so few characters, so that needs no rounding.
    int longest =
        form == Form.NUMBER ? Type.LONG_DIGITS : form == Form.FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS;
    int point = end - 1;
    long digits = 0;
    int at = from;
    for (; at < end && end - from <= longest; at++) {
      if (bytes[at] >= '0' && bytes[at] <= '9') {
        digits = digits * 10 + bytes[at] - '0';
      } else if (bytes[at] == '.' && at < point && point == end - 1) {
        point = at;
      } else {
        break;
      }
    }
    if (at == end && from < end) {
      Ordinals.put(negative ? -digits : digits, end - 1 - point, out);
      return true;
    }
    return putUnusual(text.text(), form, out);
  }

  private static @Nullable Double notFinite(String text) {
    return switch (Ascii.toLowerCase(text)) {
      case "nan" -> Double.NaN;
      case "infinity", "inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  /** Writes the ordinal of NaN or an infinity; false if the text is neither. */
  static boolean putNotFinite(String text, Form form, ByteBuilder out) {
    // Only a float has these values. Against any other number, NaN is a null that needs naming.
    Double value = form == Form.NUMBER ? null : notFinite(text);
    if (value != null) {
      Ordinals.putNonFinite(value, out);
    }
    return value != null;
  }

  private static boolean putUnusual(String text, Form form, ByteBuilder out) {
    BigDecimal number = parse(text);
    if (number == null) {
      return putNotFinite(text, form, out);
    }
    double nearest = form == Form.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text);
    // Digits alone are exact, so that two long ids never round to one double.
    boolean rounds = form != Form.NUMBER && CharMatcher.anyOf(".eE").matchesAnyOf(text);
    if (rounds && Double.isFinite(nearest) && nearest != 0) {
      Floats.putOrdinal(nearest, form == Form.FLOAT, out);
    } else {
      Ordinals.put(number, out);
    }
    return true;
  }
}
