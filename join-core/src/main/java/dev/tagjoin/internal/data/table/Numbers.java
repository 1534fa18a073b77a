package dev.tagjoin.internal.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads decimals exactly. */
public final class Numbers {
  private static final int MAX_EXPONENT = 1000;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d{1,1000}\\.?\\d{0,1000}|\\.\\d{1,1000})([eE][-+]?\\d{1,4})?");

  private Numbers() {}

  public static @Nullable BigDecimal parse(String text) {
    if (!DECIMAL.matcher(text).matches()) {
      return null;
    }
    BigDecimal value = new BigDecimal(text);
    return Math.abs(value.scale()) > MAX_EXPONENT ? null : value;
  }

  /** Writes the one spelling that all equal numbers share; false if this is no number. */
  public static boolean writeCanonical(Slice text, ByteBuilder out) {
    byte[] bytes = text.bytes;
    int end = text.end();
    boolean negative = bytes[text.offset] == '-';
    int from = negative || bytes[text.offset] == '+' ? text.offset + 1 : text.offset;
    int point = end;
    for (int at = from; at < end; at++) {
      if (bytes[at] == '.' && point == end) {
        point = at;
      } else if (bytes[at] < '0' || bytes[at] > '9') {
        BigDecimal withExponent = parse(text.text());
        return withExponent != null
            && writeCanonical(Slice.of(withExponent.toPlainString().getBytes(UTF_8)), out);
      }
    }
    if (end - from == (point == end ? 0 : 1)) {
      return false;
    }
    while (from < point && bytes[from] == '0') {
      from++;
    }
    while (end > point && (bytes[end - 1] == '0' || bytes[end - 1] == '.')) {
      end--;
    }
    if (negative && from < end) {
      out.write('-');
    }
    if (from == point) {
      out.write('0');
    }
    out.write(bytes, from, end - from);
    return true;
  }
}
