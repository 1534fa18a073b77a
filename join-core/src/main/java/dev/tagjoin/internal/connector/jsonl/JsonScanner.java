package dev.tagjoin.internal.connector.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.jsonl.JsonValue.Token;
import dev.tagjoin.internal.connector.text.Lines;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Digits;
import dev.tagjoin.internal.type.Type;

/**
 * Scans the values of lines in place. Each method takes an offset, and returns the one after what
 * it has read. What must be rewritten, because it has escapes or spaces, is appended to the same
 * text. It takes NaN and the infinities bare, as Python and DuckDB write them.
 */
final class JsonScanner {
  /** The bytes after a line that must be readable. */
  static final int PADDING = 3 * Long.BYTES;

  private static final int MAX_DEPTH = 1000;
  private static final int MAX_NUMBER = 1000;
  private static final long QUOTES = Words.repeat('"');
  private static final long BACKSLASHES = Words.repeat('\\');
  private static final long SPACES = Words.repeat(' ');
  private static final String[] NOT_FINITE = {"NaN", "Infinity", "-Infinity", "+Infinity"};

  /** The line is not JSON. */
  static final class Malformed extends Exception {
    private static final long serialVersionUID = 1;

    Malformed(String reason) {
      super(reason, null, false, false);
    }
  }

  private final ByteBuilder text;
  private final ByteBuilder unescaped = new ByteBuilder();
  private final JsonValue inner = new JsonValue();
  private final Slice view = new Slice();
  // The text may grow into another array, which leaves the line where it is in this one too.
  private byte[] bytes = {};

  // Where an escaped string has been read to.
  private int at;
  // Inside a nested value, where the part begins that has not been appended.
  private int copied;

  JsonScanner(ByteBuilder text) {
    this.text = text;
  }

  /** Appends lines to the text, and returns the array in which it will scan them. */
  byte[] begin(Slice lines) {
    bytes = text.reserve(lines.length + PADDING);
    text.write(lines);
    // It ends every loop, so that none needs a test for the end.
    text.write('\n');
    return bytes;
  }

  /** Passes the lines that have only spaces. */
  static int blanksAt(byte[] bytes, int from, int to) {
    int line = from;
    for (int next = from; next < to; next++) {
      if (Lines.isBreak(bytes[next])) {
        line = next + 1;
      } else if (!isSpace(bytes[next])) {
        return line;
      }
    }
    return to;
  }

  private static boolean isSpace(int value) {
    return value == ' ' || value == '\t';
  }

  static int spacesAt(byte[] bytes, int from) {
    return bytes[from] > ' ' ? from : skipSpaces(bytes, from);
  }

  private static int skipSpaces(byte[] bytes, int from) {
    int next = from;
    while (isSpace(bytes[next])) {
      next++;
    }
    return next;
  }

  /** Passes a character that must be next. */
  int require(int from, int wanted) throws Malformed {
    if (bytes[from] != wanted) {
      throw unexpected(from);
    }
    return from + 1;
  }

  private Malformed unexpected(int offset) {
    if (Lines.isBreak(bytes[offset])) {
      return new Malformed("It ends early");
    }
    int character = new String(bytes, offset, 4, UTF_8).codePointAt(0);
    return new Malformed("Unexpected character '" + Character.toString(character) + "'");
  }

  int value(int from, JsonValue out) throws Malformed {
    int first = bytes[from];
    if (first == '"') {
      return string(from + 1, out);
    }
    if (isDigit(first)) {
      return count(from, out);
    }
    return first == '{' || first == '[' ? nested(from, out) : scalar(from, out);
  }

  /** Reads a number that starts with a digit, and takes a short way for most whole ones. */
  int count(int from, JsonValue out) throws Malformed {
    byte[] line = bytes;
    long word = Words.longAt(line, from);
    int length = Digits.countIn(word);
    long digits = Digits.append(0, word, length);
    if (length == Long.BYTES) {
      word = Words.longAt(line, from + Long.BYTES);
      int more = Digits.countIn(word);
      digits = Digits.append(digits, word, more);
      length += more;
    }
    int end = from + length;
    if ((line[end] != ',' && line[end] != '}') || (line[from] == '0' && length > 1)) {
      return number(from, out);
    }
    out.setWhole(from, end, digits);
    return end;
  }

  /**
   * Passes a value without decoding it. Of a string or a whole number it checks only that it ends.
   */
  int skip(int from) throws Malformed {
    byte[] line = bytes;
    if (line[from] == '"') {
      int stop = nextSpecial(from + 1);
      while (line[stop] == '\\' && !Lines.isBreak(line[stop + 1])) {
        stop = nextSpecial(stop + 2);
      }
      return require(stop, '"');
    }
    int next = from;
    for (int count = Long.BYTES; count == Long.BYTES; next += count) {
      count = Digits.countIn(Words.longAt(line, next));
    }
    boolean isWhole = next > from && line[next] != '.' && (line[next] | 0x20) != 'e';
    return isWhole ? next : value(from, inner);
  }

  /** Reads a string from the offset after its first quote. */
  int string(int from, JsonValue out) throws Malformed {
    int stop = nextSpecial(from);
    if (bytes[stop] == '"') {
      out.set(Token.STRING, from, stop);
      return stop + 1;
    }
    int start = text.length();
    unescape(from, text);
    out.set(Token.STRING, start, text.length());
    return at;
  }

  /** Returns the first quote, backslash or control character. */
  private int nextSpecial(int from) {
    for (int next = from; ; next += Long.BYTES) {
      long word = Words.longAt(bytes, next);
      long found =
          Words.firstZero(word ^ QUOTES)
              | Words.firstZero(word ^ BACKSLASHES)
              | ((word - SPACES) & ~word & Words.HIGH_BITS);
      if (found != 0) {
        return next + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
  }

  /** Appends the content of a string that starts at {@code from}, and passes its end. */
  private void unescape(int from, ByteBuilder out) throws Malformed {
    for (int run = from; ; run = at) {
      at = nextSpecial(run);
      out.write(bytes, run, at - run);
      if (bytes[at] == '"') {
        at++;
        return;
      }
      if (bytes[at] != '\\') {
        throw Lines.isBreak(bytes[at])
            ? unexpected(at)
            : new Malformed("A string holds a control character");
      }
      int common = "\"\\/bfnrt".indexOf(bytes[++at]);
      if (common >= 0) {
        out.write("\"\\/\b\f\n\r\t".charAt(common));
        at++;
      } else {
        writeUtf8(codePoint(), out);
      }
    }
  }

  private int codePoint() throws Malformed {
    char first = codeUnit();
    if (!Character.isSurrogate(first)) {
      return first;
    }
    if (Character.isHighSurrogate(first) && bytes[at] == '\\' && bytes[++at] == 'u') {
      char second = codeUnit();
      if (Character.isLowSurrogate(second)) {
        return Character.toCodePoint(first, second);
      }
    }
    throw new Malformed("A string holds half of a surrogate pair");
  }

  private char codeUnit() throws Malformed {
    require(at, 'u');
    int unit = 0;
    for (int count = 0; count < 4; count++) {
      int digit = Character.digit(bytes[++at], 16);
      if (digit < 0) {
        throw unexpected(at);
      }
      unit = unit << 4 | digit;
    }
    at++;
    return (char) unit;
  }

  private static void writeUtf8(int point, ByteBuilder out) {
    int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    out.write(more == 0 ? point : (0xFF80 >> more) | (point >> (6 * more)));
    while (more-- > 0) {
      out.write(0x80 | ((point >> (6 * more)) & 0x3F));
    }
  }

  private int scalar(int from, JsonValue out) throws Malformed {
    int first = bytes[from];
    if (first != 'n' && first != 't' && first != 'f') {
      return number(from, out);
    }
    String word = first == 'n' ? "null" : first == 't' ? "true" : "false";
    if (!hasWord(from, word)) {
      throw unexpected(from);
    }
    out.set(first == 'n' ? Token.NULL : Token.BOOLEAN, from, from + word.length());
    out.digits = first == 't' ? 1 : 0;
    return from + word.length();
  }

  private boolean hasWord(int from, String word) {
    for (int index = 0; index < word.length(); index++) {
      if (bytes[from + index] != word.charAt(index)) {
        return false;
      }
    }
    return true;
  }

  private int number(int start, JsonValue out) throws Malformed {
    byte[] line = bytes;
    boolean negative = line[start] == '-';
    int from = negative ? start + 1 : start;
    out.digits = 0;
    int next = digits(from, out);
    if (next == from) {
      return notFinite(start, out);
    }
    if (line[from] == '0' && next > from + 1) {
      throw new Malformed("A number has a leading zero");
    }
    int whole = line[from] == '0' ? 0 : next - from;
    int scale = 0;
    if (line[next] == '.' && isDigit(line[next + 1])) {
      scale = digits(next + 1, out) - next - 1;
      next += scale + 1;
    }
    out.wholeDigits = whole;
    out.scale = scale;
    out.digits = negative ? -out.digits : out.digits;
    // One more digit cannot wrap around twice, so an overflow shows in the sign.
    out.hasDigits =
        whole + scale <= Type.LONG_DIGITS
            || (scale == 0 && whole == Type.LONG_DIGITS + 1 && (out.digits < 0) == negative);
    next = (line[next] | 0x20) == 'e' ? exponent(next, out) : next;
    if (next - start > MAX_NUMBER) {
      throw tooLong();
    }
    out.set(Token.NUMBER, start, next);
    return next;
  }

  private static Malformed tooLong() {
    return new Malformed("A number has more than " + Display.number(MAX_NUMBER) + " characters");
  }

  /** Appends digits to those of the value, eight at a time. */
  private int digits(int from, JsonValue out) {
    for (int next = from; ; next += Long.BYTES) {
      long word = Words.longAt(bytes, next);
      int count = Digits.countIn(word);
      out.digits = Digits.append(out.digits, word, count);
      if (count < Long.BYTES) {
        return next + count;
      }
    }
  }

  private int exponent(int from, JsonValue out) throws Malformed {
    out.scale = JsonValue.NOT_PLAIN;
    out.hasDigits = false;
    int next = from + (bytes[from + 1] == '+' || bytes[from + 1] == '-' ? 2 : 1);
    if (!isDigit(bytes[next])) {
      throw unexpected(next);
    }
    return digits(next, out);
  }

  private int notFinite(int from, JsonValue out) throws Malformed {
    out.scale = JsonValue.NOT_PLAIN;
    out.hasDigits = false;
    for (String word : NOT_FINITE) {
      if (hasWord(from, word)) {
        out.set(Token.NUMBER, from, from + word.length());
        return from + word.length();
      }
    }
    throw unexpected(from);
  }

  static boolean isDigit(int value) {
    return value >= '0' && value <= '9';
  }

  private int nested(int from, JsonValue out) throws Malformed {
    int rewritten = text.length();
    copied = from;
    int next = members(from, 1);
    if (copied > from) {
      flush(next);
      out.set(Token.NESTED, rewritten, text.length());
    } else {
      out.set(Token.NESTED, from, next);
    }
    return next;
  }

  private int members(int from, int depth) throws Malformed {
    if (depth > MAX_DEPTH) {
      throw tooDeep();
    }
    byte[] line = bytes;
    boolean isObject = line[from] == '{';
    int close = isObject ? '}' : ']';
    int next = dropSpaces(from + 1);
    for (boolean more = line[next] != close; more; ) {
      if (isObject) {
        next = dropSpaces(require(dropSpaces(innerString(require(next, '"'))), ':'));
      }
      int first = line[next];
      if (first == '"') {
        next = innerString(next + 1);
      } else if (first == '{' || first == '[') {
        next = members(next, depth + 1);
      } else {
        next = scalar(next, inner);
      }
      next = dropSpaces(next);
      more = line[next] == ',';
      next = more ? dropSpaces(next + 1) : next;
    }
    return require(next, close);
  }

  private static Malformed tooDeep() {
    return new Malformed("It is nested more than " + Display.number(MAX_DEPTH) + " deep");
  }

  /** Spaces inside a nested value are left out of it. */
  private int dropSpaces(int from) {
    if (!isSpace(bytes[from])) {
      return from;
    }
    flush(from);
    copied = skipSpaces(bytes, from);
    return copied;
  }

  /** Equal strings get equal escapes. {@code from} follows the first quote. */
  private int innerString(int from) throws Malformed {
    int stop = nextSpecial(from);
    if (bytes[stop] == '"') {
      return stop + 1;
    }
    flush(from - 1);
    unescaped.clear();
    unescape(from, unescaped);
    CellText.writeJsonString(unescaped.viewIn(view), text);
    copied = at;
    return at;
  }

  private void flush(int to) {
    text.write(bytes, copied, to - copied);
    copied = to;
  }
}
