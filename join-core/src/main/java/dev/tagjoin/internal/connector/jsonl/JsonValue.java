package dev.tagjoin.internal.connector.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.type.PlainNumbers;

/** A value that was scanned: a string's content, or any other value's JSON without its spaces. */
final class JsonValue {
  enum Token {
    NULL(1),
    STRING(2),
    BOOLEAN(4),
    NUMBER(8),
    NESTED(16);

    /** For a set that is tested for every value. */
    final int bit;

    Token(int bit) {
      this.bit = bit;
    }
  }

  /** The {@link #scale} of a number with an exponent, of NaN and of the infinities. */
  static final int NOT_PLAIN = -1;

  /** A decimal of so few digits comes back from the nearest double. */
  static final int DOUBLE_DIGITS = 15;

  /** Every whole number up to this is a double. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  Token token = Token.NULL;

  // Its range in the scanner's text.
  int start;
  int length;

  /** The digits of a plain number before its point, without a lone zero. */
  int wholeDigits;

  int scale;

  /** A plain number without its point, if it {@link #hasDigits}; 0 or 1 for a boolean. */
  long digits;

  /** Whether a number is plain, and its digits fit a long. */
  boolean hasDigits;

  void set(Token kind, int from, int to) {
    // Storing a reference costs a collector barrier, and a field's kind rarely changes.
    if (token != kind) {
      token = kind;
    }
    start = from;
    length = to - from;
  }

  /** Takes a number that has only digits, and few enough for a long. */
  void setWhole(int from, int to, long number) {
    set(Token.NUMBER, from, to);
    digits = number;
    wholeDigits = number == 0 ? 0 : length;
    scale = 0;
    hasDigits = true;
  }

  /** Takes another's value. */
  void set(JsonValue other) {
    set(other.token, other.start, other.start + other.length);
    wholeDigits = other.wholeDigits;
    scale = other.scale;
    digits = other.digits;
    hasDigits = other.hasDigits;
  }

  /** Returns whether it is a number that {@link #hasDigits}. */
  boolean isPlainNumber() {
    return token == Token.NUMBER && hasDigits;
  }

  String text(byte[] bytes) {
    return new String(bytes, start, length, UTF_8);
  }

  /** Returns whether a plain number is short enough to come back from the nearest double. */
  boolean isSurelyDouble() {
    return wholeDigits + scale <= DOUBLE_DIGITS;
  }

  /** Returns the bits of the double that is nearest to a number. */
  long doubleBits(byte[] bytes) {
    if (!hasDigits || digits > EXACT_IN_DOUBLE || digits < -EXACT_IN_DOUBLE) {
      return Double.doubleToRawLongBits(Double.parseDouble(text(bytes)));
    }
    // Both are exact, so the quotient is rounded once. The text has the sign of a zero.
    double size = (double) Math.abs(digits) / PlainNumbers.ten(scale);
    return Double.doubleToRawLongBits(bytes[start] == '-' ? -size : size);
  }
}
