package dev.tagjoin.internal.data.csv;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.data.table.TableReader;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.internal.data.text.Dialect;
import dev.tagjoin.internal.data.text.RecordScanner;
import java.util.Arrays;

/**
 * Some columns of a row of text, as text. Where the row is spelled as the output would spell it,
 * whole runs of columns are copied, or only viewed.
 */
final class CsvPiece implements TableReader.Piece {
  private final TableCursor cursor;
  private final RecordScanner scanner;
  private final CellStyle style;
  private final boolean copyable;
  private final int[] columns;
  // The first and last field of each run of neighbours in the file.
  private final int[] runs;
  private final ByteBuilder out = new ByteBuilder();

  CsvPiece(int[] columns, CellStyle style, TableCursor cursor, Dialect dialect, int width) {
    this.columns = columns;
    this.style = style;
    this.cursor = cursor;
    scanner = cursor.text().scanner();
    copyable = dialect.delimiter() == style.delimiter() && !style.spreadsheet();
    runs = runsOf(columns);
    for (int i = 0; i < runs.length; i += 2) {
      // The last field's end is the record's, so it needs no locating.
      scanner.locateFields(runs[i + 1] == width - 1 ? runs[i] : runs[i + 1] + 1);
    }
  }

  private static int[] runsOf(int[] columns) {
    int[] bounds = new int[columns.length * 2];
    int size = 0;
    for (int column : columns) {
      if (size == 0 || bounds[size - 1] != column - 1) {
        bounds[size] = column;
        size += 2;
      }
      bounds[size - 1] = column;
    }
    return Arrays.copyOf(bounds, size);
  }

  @Override
  public void read(Slice view) {
    boolean copy = copyable && !scanner.hasQuote();
    if (copy && runs.length == 2) {
      scanner.span(runs[0], runs[1], view);
      return;
    }
    out.clear();
    if (!copy) {
      cursor.locateAll();
    }
    for (int i = 0; i < (copy ? runs.length / 2 : columns.length); i++) {
      if (i > 0) {
        out.write(style.delimiter());
      }
      if (copy) {
        out.write(scanner.span(runs[2 * i], runs[2 * i + 1], view));
      } else {
        style.write(cursor.value(columns[i], view), out);
      }
    }
    out.viewIn(view);
  }
}
