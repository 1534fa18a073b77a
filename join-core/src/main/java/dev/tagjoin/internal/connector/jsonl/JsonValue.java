package dev.tagjoin.internal.connector.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  String text(byte[] bytes) {
    return new String(bytes, start, length, UTF_8);
  }
}
