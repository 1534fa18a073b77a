package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.connector.jsonl.JsonScanner.Malformed;
import dev.tagjoin.internal.connector.text.Lines;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines that are like a {@link LineSample}. It scans the values that are read or vary in
 * length, and only compares the text between them with the sample's.
 */
final class LinePattern {
  /** Is what {@link #read} returns for a line that is unlike the sample. */
  static final int MISFIT = -1;

  private final JsonScanner scanner;
  private final Step[] steps;
  private final Stencil ending;
  private final JsonValue[][] absent;
  private final Copy[] copies;

  /**
   * Some text that is compared, and a value that is scanned.
   *
   * @param offset where the value starts. The text may go on past that, to pin the value.
   * @param column takes the value at its row's index; null if the value is only passed
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Step(Stencil text, int offset, JsonValue @Nullable [] column) {}

  /** Gives a column the values of another, where one field feeds both. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Copy(JsonValue[] from, JsonValue[] to) {}

  /** {@code absent} has the columns that get nulls. */
  LinePattern(
      JsonScanner scanner, Step[] steps, Stencil ending, JsonValue[][] absent, Copy[] copies) {
    this.scanner = scanner;
    this.steps = steps;
    this.ending = ending;
    this.absent = absent;
    this.copies = copies;
  }

  /**
   * Reads the line at an offset into a row of the columns, and returns the offset of its break.
   * After a {@link #MISFIT}, that row may have any values.
   */
  int read(byte[] line, int from, int row) {
    try {
      return scan(line, from, row);
    } catch (Malformed e) {
      // The line is then parsed name by name, which says what is wrong with it, if anything is.
      return MISFIT;
    }
  }

  private int scan(byte[] line, int from, int row) throws Malformed {
    int at = from;
    for (Step step : steps) {
      if (!step.text.fits(line, at)) {
        return MISFIT;
      }
      at += step.offset;
      JsonValue[] column = step.column;
      if (column == null) {
        at = scanner.skip(at);
      } else if (line[at] == '"') {
        at = scanner.string(at + 1, column[row]);
      } else if (JsonScanner.isDigit(line[at])) {
        at = scanner.count(at, column[row]);
      } else {
        at = scanner.value(at, column[row]);
      }
    }
    if (!ending.fits(line, at) || !Lines.isBreak(line[at + ending.length()])) {
      return MISFIT;
    }
    for (JsonValue[] column : absent) {
      column[row].set(JsonValue.Token.NULL, from, from);
    }
    for (Copy copy : copies) {
      copy.to[row].set(copy.from[row]);
    }
    return at + ending.length();
  }
}
