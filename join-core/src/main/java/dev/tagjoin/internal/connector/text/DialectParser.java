package dev.tagjoin.internal.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.option.TextDialect;

/**
 * Parses the records that {@link RecordScanner} cannot leave in place: those with escapes, spaces
 * to trim or a long separator. It copies their values, a byte at a time.
 */
final class DialectParser {
  private final Dialect dialect;
  private final byte[] separator;
  private final ByteBuilder values = new ByteBuilder();
  private byte[] bytes = {};
  private int limit;
  private int at;
  private int fieldCount;
  private boolean quoted;
  private boolean spansLines;
  private boolean isString;

  DialectParser(Dialect dialect) {
    this.dialect = dialect;
    separator = dialect.separator().getBytes(UTF_8);
  }

  /**
   * Parses up to a line break, which also stands at {@code newLimit}, and notes where the first
   * values end. Returns false if it stops at a quote that is not closed properly.
   */
  boolean parse(byte[] text, int start, int newLimit, int[] ends) {
    bytes = text;
    limit = newLimit;
    at = start;
    values.clear();
    quoted = false;
    spansLines = false;
    for (fieldCount = 1; ; fieldCount++, at += separator.length) {
      if (dialect.spaced() && fieldCount > 1 && bytes[at] == ' ') {
        at++;
      }
      skipSpaces();
      if (bytes[at] != '"' || !dialect.quoting()) {
        bareField();
      } else if (!quotedField()) {
        return false;
      }
      if (dialect.endsLine(bytes[at])) {
        return true;
      }
      if (fieldCount <= ends.length) {
        ends[fieldCount - 1] = values.length();
      }
      values.write(isString ? 1 : 0);
    }
  }

  private void bareField() {
    isString = false;
    if (dialect.marksNulls() && bytes[at] == '\\' && bytes[at + 1] == 'N' && isFieldEnd(at + 2)) {
      at += 2;
      quoted = true;
      return;
    }
    isString = dialect.marksNulls();
    int kept = values.length();
    while (!atFieldEnd()) {
      boolean space = atSpace();
      copyCharacter(dialect.bareEscape());
      kept = space ? kept : values.length();
    }
    values.setLength(kept);
  }

  private boolean quotedField() {
    isString = true;
    quoted = true;
    for (at++; at < limit; copyCharacter(dialect.escape())) {
      if (bytes[at] == '"' && bytes[++at] != '"') {
        skipSpaces();
        return atFieldEnd();
      }
    }
    return false;
  }

  private void copyCharacter(int escape) {
    if (bytes[at] == escape && at + 1 < limit && dialect.writer() == TextDialect.MYSQL) {
      int letter = "0bnrtZ".indexOf(bytes[++at]);
      spansLines |= bytes[at] == '\n';
      values.write(letter < 0 ? bytes[at] : "\0\b\n\r\t\032".charAt(letter));
      at++;
      return;
    }
    if (bytes[at] == escape && at + 1 < limit && hasMeaning(at + 1)) {
      at++;
      if (bytes[at] == '\r' && at + 1 < limit && bytes[at + 1] == '\n') {
        values.write(bytes[at++]);
      }
    }
    spansLines |= dialect.endsLine(bytes[at]);
    values.write(bytes[at++]);
  }

  private boolean hasMeaning(int index) {
    byte value = bytes[index];
    return value == '"'
        || value == dialect.escape()
        || Lines.isBreak(value)
        || (value == separator[0] && (value >= 0 || isSeparator(index)));
  }

  private void skipSpaces() {
    while (atSpace() && !isSeparator(at)) {
      at++;
    }
  }

  private boolean atSpace() {
    return dialect.trim() && (bytes[at] == ' ' || bytes[at] == '\t');
  }

  private boolean atFieldEnd() {
    return isFieldEnd(at);
  }

  private boolean isFieldEnd(int index) {
    return dialect.endsLine(bytes[index]) || isSeparator(index);
  }

  private boolean isSeparator(int index) {
    return bytes[index] == separator[0] && Lines.startsWith(bytes, index, limit, separator);
  }

  /** Returns where parsing stopped. */
  int position() {
    return at;
  }

  /** Returns whether more input could change a failure at this position. */
  boolean isNearLimit() {
    return at + separator.length > limit;
  }

  int fieldCount() {
    return fieldCount;
  }

  boolean spansLines() {
    return spansLines;
  }

  boolean isEmptyRow() {
    return !quoted && values.length() == fieldCount - 1;
  }

  /** Returns whether a value is a string even if it is empty. The byte after it tells. */
  boolean isString(int field, int[] ends) {
    return field == fieldCount - 1 ? isString : values.array()[ends[field]] != 0;
  }

  /** Returns the values, one byte apart. */
  ByteBuilder values() {
    return values;
  }
}
