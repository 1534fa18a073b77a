package dev.tagjoin.internal.connector.feed;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.Type;
import java.util.regex.Pattern;

/** What a value shows of its column's type, where no schema declares that. */
enum ValueKind {
  BOOLEAN,

  /** It is a whole number that fits a long. */
  WHOLE,

  /** It is any other number. */
  FRACTION,

  NESTED,

  /** It is a string that spells a number, and cannot be Base64. */
  DIGITS,

  /** It is a string that spells a number, and could be Base64 too, as 1234 could. */
  DIGITS_OR_BASE64,

  /** It is any other string that could be Base64. */
  BASE64,

  /** It is any other string. */
  TEXT;

  private static final Pattern BASE64_TEXT = Pattern.compile("(?=.{4})[\\w+/&&[^_]]+={0,2}");

  /** Returns the kind of a value that is not null, but takes every string for {@link #TEXT}. */
  static ValueKind roughly(Datum value, Slice view) {
    Type type = value.type();
    if (type.kind() != Type.Kind.JSON) {
      return type.isText() ? TEXT : type.isNumber() ? WHOLE : NESTED;
    }
    return value.count() >= 0 ? WHOLE : ofJson(value, view);
  }

  private static ValueKind ofJson(Datum value, Slice view) {
    return switch (value.cell(view).bytes[view.offset]) {
      case 't', 'f' -> BOOLEAN;
      case '{', '[' -> NESTED;
      case '"' -> TEXT;
      default -> isWhole(view) ? WHOLE : FRACTION;
    };
  }

  private static boolean isWhole(Slice number) {
    return Words.indexOf(number.bytes, number.offset, number.end(), '.') == number.end()
        && Longs.tryParse(number.text()) != null;
  }

  static ValueKind of(Datum value, Slice view) {
    ValueKind kind = roughly(value, view);
    if (kind != TEXT || value.cell(view).length > 2 * Type.MAX_DIGITS) {
      return kind;
    }
    String text = view.text();
    boolean mayBeBase64 = text.length() % 4 == 0 && BASE64_TEXT.matcher(text).matches();
    if (JsonParts.isNumber(text)) {
      return mayBeBase64 ? DIGITS_OR_BASE64 : DIGITS;
    }
    return mayBeBase64 && !text.equals("Infinity") ? BASE64 : TEXT;
  }

  ValueKind rough() {
    return this == DIGITS || this == DIGITS_OR_BASE64 || this == BASE64 ? TEXT : this;
  }
}
