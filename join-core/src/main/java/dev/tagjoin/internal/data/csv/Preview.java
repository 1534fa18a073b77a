package dev.tagjoin.internal.data.csv;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.table.Columns;
import dev.tagjoin.internal.data.text.Dialect;
import dev.tagjoin.internal.data.text.RecordScanner;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.internal.data.text.TextCursor;
import dev.tagjoin.internal.data.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The first records of a file, read with one delimiter. Empty rows are left out. */
public record Preview(Dialect dialect, List<Preview.Line> lines) {
  private static final int MAX_LINES = 100;
  private static final int MAX_BYTES = 1 << 18;

  /** A record. One with broken quotes has no cells. */
  public record Line(List<String> cells, long start, long end, @Nullable BadRow fault) {
    public int width() {
      return cells.size();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }

    boolean hasAll(List<String> names) {
      return names.stream().allMatch(name -> !ColumnNames.named(cells, name).isEmpty());
    }
  }

  /** Reads from {@code file}'s data start. */
  static Preview read(TextFile file, Configuration conf) throws IOException {
    List<Line> lines = new ArrayList<>();
    TextChunk chunk = TextChunk.whole(file);
    try (TextCursor cursor = new TextCursor(chunk, conf)) {
      RecordScanner scanner = cursor.scanner();
      while (lines.size() < MAX_LINES
          && (lines.size() < 2 || scanner.endOffset() - file.dataStart() < MAX_BYTES)
          && cursor.advance()) {
        if (!TableCursor.isBlank(scanner)) {
          lines.add(line(cursor, chunk, lines.isEmpty()));
        }
      }
    }
    return new Preview(file.dialect(), lines);
  }

  private static Line line(TextCursor cursor, TextChunk chunk, boolean first) throws BadRow {
    RecordScanner scanner = cursor.scanner();
    boolean tooWide = scanner.fieldCount() > Columns.MAX_COLUMNS;
    if (tooWide && first) {
      throw new BadRow(
          chunk,
          scanner.offset(),
          null,
          "it has "
              + Display.count(scanner.fieldCount(), "column")
              + ", and the limit is "
              + Display.number(Columns.MAX_COLUMNS)
              + ".",
          null);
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
    if (fault == null
        && first
        && cells.stream().anyMatch(cell -> cell.matches("(?s)\0?[^\0]\0[^\0]\0.*"))) {
      fault =
          "every other byte is zero. Name the file's encoding, for example "
              + Setting.ENCODING.to("UTF-16LE")
              + ".";
    }
    return new Line(
        cells,
        scanner.offset(),
        scanner.endOffset(),
        fault == null ? null : new BadRow(chunk, scanner.offset(), null, fault, null));
  }

  /** How many lines from {@code index} on are as wide as that one. */
  long agreeingWith(int index) {
    return lines.stream()
        .skip(index)
        .filter(line -> line.width() == lines.get(index).width())
        .count();
  }
}
