package dev.tagjoin.internal.connector.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.Dialect;
import dev.tagjoin.internal.connector.text.Lookahead;
import dev.tagjoin.internal.connector.text.RecordScanner;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextCursor;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file, read with one delimiter. Empty rows are left out if there are
 * others.
 */
record Preview(Dialect dialect, List<Preview.Line> lines) {
  private static final int MAX_LINES = 100;
  private static final int MAX_BYTES = 1 << 18;

  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

  /** What follows a record's separators. Empty fields do not count. */
  enum Spacing {
    /** No field follows any. */
    UNKNOWN,
    ALWAYS,
    NOT_ALWAYS
  }

  /** A record. One with broken quotes has no cells. */
  record Line(
      List<String> cells,
      Spacing spacing,
      long start,
      long end,
      long commentsAbove,
      @Nullable BadRow fault) {
    int width() {
      return cells.size();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    boolean hasAll(List<String> names) {
      return names.stream().allMatch(name -> !ColumnNames.named(cells, name).isEmpty());
    }

    boolean hasQuotesAfterSpaces() {
      return cells.stream()
          .anyMatch(
              cell ->
                  cell.startsWith(" ")
                      && cell.strip().startsWith("\"")
                      && cell.strip().endsWith("\""));
    }

    boolean endsEmpty() {
      return width() > 1 && cells.get(width() - 1).isEmpty();
    }
  }

  /** Reads from {@code file}'s data start. Without a header, a file may hold empty rows alone. */
  static Preview read(TextFile file, boolean header, Lookahead text, Configuration conf)
      throws IOException {
    List<Line> lines = new ArrayList<>();
    Line emptyRow = null;
    try (TextCursor cursor = new TextCursor(TextChunk.whole(file), text, conf)) {
      RecordScanner scanner = cursor.scanner();
      while (lines.size() < MAX_LINES
          && (lines.size() < 2 || scanner.endOffset() - file.dataStart() < MAX_BYTES)
          && cursor.advance()) {
        if (scanner.flaw() != RecordScanner.Flaw.NONE || !CsvReader.isBlank(scanner)) {
          lines.add(line(cursor, file.dialect(), lines.isEmpty()));
        } else if (!header && emptyRow == null && scanner.fieldCount() > 1) {
          emptyRow = line(cursor, file.dialect(), false);
        }
      }
    }
    return new Preview(
        file.dialect(), lines.isEmpty() && emptyRow != null ? List.of(emptyRow) : lines);
  }

  private static Line line(TextCursor cursor, Dialect dialect, boolean first) throws BadRow {
    RecordScanner scanner = cursor.scanner();
    String wideEncoding = first ? wideEncoding(scanner) : null;
    if (wideEncoding != null) {
      throw cursor.fatal(
          Message.of(
              "it seems to be UTF-16. Name the file's encoding, as with %s, or for one side %s"
                  + " or %s.",
              Setting.ENCODING.to(wideEncoding),
              Setting.ENCODING.on("left", ""),
              Setting.ENCODING.on("right", "")));
    }
    boolean tooWide = scanner.fieldCount() > Columns.MAX_COLUMNS;
    if (tooWide && first) {
      throw cursor.fatal(
          Message.of(
              "it has %s, and the limit is %d.",
              Display.count(scanner.fieldCount(), "column"), Columns.MAX_COLUMNS));
    }
    List<String> cells = new ArrayList<>();
    if (scanner.flaw() == RecordScanner.Flaw.NONE && !tooWide) {
      scanner.locateFields(scanner.fieldCount());
      Slice view = new Slice();
      for (int i = 0; i < scanner.fieldCount(); i++) {
        cells.add(scanner.field(i, view).text());
      }
    }
    String fault = cursor.fault();
    return new Line(
        cells,
        spacingOf(scanner.record(new Slice()).text(), dialect),
        scanner.offset(),
        scanner.endOffset(),
        cursor.comments(),
        fault == null ? null : cursor.fatal(fault));
  }

  private static Spacing spacingOf(String record, Dialect dialect) {
    String bare = dialect.quoting() ? QUOTED.matcher(record).replaceAll("\"") : record;
    Spacing spacing = Spacing.UNKNOWN;
    for (String field : Iterables.skip(Splitter.on(dialect.separator()).split(bare), 1)) {
      if (field.startsWith(" ")) {
        spacing = Spacing.ALWAYS;
      } else if (!field.isEmpty()) {
        return Spacing.NOT_ALWAYS;
      }
    }
    return spacing;
  }

  // Only for the message: the text is never read in a guessed encoding.
  private static @Nullable String wideEncoding(RecordScanner scanner) {
    Slice line = scanner.record(new Slice());
    String start = new String(line.bytes, line.offset, Math.min(line.length, 4), ISO_8859_1);
    if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
      return "UTF-16";
    }
    if (!start.matches("(?s)([^\0]\0){2}|(\0[^\0]){2}")) {
      return null;
    }
    // After a line break, the zeros could belong to either neighbour.
    return scanner.offset() > 0 ? "UTF-16" : start.charAt(0) == 0 ? "UTF-16BE" : "UTF-16LE";
  }

  /** Returns how many lines from {@code index} on are as wide as that one. */
  long agreeingWith(int index) {
    return lines.stream()
        .skip(index)
        .filter(line -> line.width() == lines.get(index).width())
        .count();
  }
}
