package dev.tagjoin.internal.connector.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.connector.text.Dialect;
import dev.tagjoin.internal.connector.text.RecordBlock;
import dev.tagjoin.internal.connector.text.RecordScanner;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextCursor;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one chunk: sound text of the right width. */
final class CsvReader implements Closeable {
  private static final byte[] NOTHING = {};

  private final TextCursor text;
  private final RecordScanner scanner;
  private final Dialect dialect;
  private final byte[] separator;
  private final RowRules rules;
  private final int fields;
  private final boolean endsInSeparator;
  private final long commentsAbove;
  private final Slice scratch = new Slice();
  // The fields that the current row has; later ones are empty.
  private int present;
  private boolean isEmptyRow;
  private long emptyRows;

  CsvReader(TextChunk chunk, RowRules rules, Configuration conf) throws IOException {
    this.rules = rules;
    text = new TextCursor(chunk, conf);
    scanner = text.scanner();
    dialect = chunk.text().dialect();
    separator = dialect.separator().getBytes(UTF_8);
    fields = rules.fields();
    endsInSeparator = rules.excess() == RowRules.Excess.SEPARATOR;
    commentsAbove = chunk.start() == chunk.text().dataStart() ? rules.commentsAbove() : 0;
    scanner.locateFields(endsInSeparator ? rules.width() : 0);
  }

  boolean next() throws IOException {
    while (text.advance()) {
      String fault = text.fault();
      if (fault != null) {
        throw text.bad(fault, null);
      }
      present = scanner.fieldCount();
      isEmptyRow = false;
      if ((present == fields && !endsInSeparator && !scanner.isEmptyRow()) || takesUnusualRow()) {
        return true;
      }
    }
    return false;
  }

  /** Moves past the next rows, if the block takes any. */
  boolean next(RecordBlock block) throws IOException {
    return !endsInSeparator && dialect.allowsBlocks() && text.advance(block);
  }

  private boolean takesUnusualRow() throws BadRow {
    if ((present > 1 || dialect.blankRows()) && scanner.isEmptyRow()) {
      present = 0;
      isEmptyRow = true;
      emptyRows += rules.keepEmpty() ? 0 : 1;
      return rules.keepEmpty();
    }
    if (isBlank(scanner)) {
      return false;
    }
    if (present == fields
        ? scanner.field(fields - 1, scratch).length == 0
        : present < fields && rules.pad()) {
      return true;
    }
    throw text.bad(wrongWidth(), null);
  }

  static boolean isBlank(RecordScanner scanner) {
    return scanner.isEmptyRow()
        || (scanner.fieldCount() == 1 && scanner.record(new Slice()).text().isBlank());
  }

  private String wrongWidth() {
    String count =
        "it has " + Display.count(present, "field") + " where the table has " + rules.width();
    String advice = text.quoteAdvice();
    if (dialect.comment().isEmpty() && scanner.record(scratch).bytes[scratch.offset] == '#') {
      advice += " If it is a comment, use " + Setting.COMMENT.to("#") + ".";
    }
    if (endsInSeparator && present >= rules.width()) {
      return count + " and a separator that ends each row." + advice;
    }
    if (rules.excess() == RowRules.Excess.FIELD && present == fields + 1 && advice.isEmpty()) {
      return Message.of(
          "%s. The header seems one field short, as when R writes row names. Pass over"
              + " it with %s and %s, and give columns by number; or look for a separator"
              + " outside quotes.",
          count, Setting.SKIP_ROWS.to(1), Setting.NO_HEADER);
    }
    return Message.of(
        "%s%s, or name the right separator with %s.%s%s",
        count,
        present > fields
            ? ". Look for a separator outside quotes"
            : ". Look for a footer or a line break outside quotes",
        Setting.DELIMITER,
        advice,
        present > fields
            ? ""
            : " To give short rows empty last fields, use " + Setting.PAD_ROWS + ".");
  }

  /**
   * Returns a value of the current row. With {@code bareIsNull}, an empty field without quotes is
   * null.
   */
  @Nullable Slice cell(int column, boolean bareIsNull, Slice view) {
    if (column >= present) {
      return isEmptyRow && (!bareIsNull || dialect.marksNulls()) ? view.set(NOTHING, 0, 0) : null;
    }
    // Only the fields up to the last that is asked for singly are ever located.
    scanner.locateFields(column + 1);
    boolean isNull =
        scanner.field(column, view).length == 0
            && (bareIsNull || dialect.marksNulls())
            && !scanner.spellsEmptyString(column, scratch);
    return isNull ? null : view;
  }

  /** Returns a field of the current row as it stands in the text; null if the row lacks it. */
  @Nullable Slice spelling(int column, Slice view) {
    if (column >= present) {
      return isEmptyRow ? view.set(NOTHING, 0, 0) : null;
    }
    if (separator.length == 1 && !dialect.spaced()) {
      return scanner.span(column, column, view);
    }
    // The scanner knows only the values between longer separators, or those with a space.
    scanner.record(scratch);
    int start = scratch.offset;
    for (int field = 0; field < column; field++) {
      start = fieldEnd(scratch, start) + separator.length;
      start += dialect.spaced() && start < scratch.end() && scratch.bytes[start] == ' ' ? 1 : 0;
    }
    return view.set(scratch.bytes, start, fieldEnd(scratch, start) - start);
  }

  private int fieldEnd(Slice record, int start) {
    boolean isQuoted = start < record.end() && record.bytes[start] == '"';
    boolean isInside = false;
    int at = start;
    for (; at < record.end(); at++) {
      int end = Math.min(record.end(), at + separator.length);
      if (!isInside && Arrays.equals(record.bytes, at, end, separator, 0, separator.length)) {
        break;
      }
      isInside ^= isQuoted && record.bytes[at] == '"';
    }
    return at;
  }

  /** Returns whether no field of the current row is made up. */
  boolean isWhole() {
    return present == fields;
  }

  RecordScanner scanner() {
    return scanner;
  }

  long consumed() throws IOException {
    return text.consumed();
  }

  long passedOver(PassedOver kind) {
    return switch (kind) {
      case COMMENT -> commentsAbove + text.comments();
      case EMPTY_ROW -> emptyRows;
      case RULED_OUT, SKIPPED, NO_CHANGE -> 0;
    };
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
