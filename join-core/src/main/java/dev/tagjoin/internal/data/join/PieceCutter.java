package dev.tagjoin.internal.data.join;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.data.csv.TableCursor;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.internal.data.text.Dialect;
import dev.tagjoin.internal.data.text.RecordScanner;
import java.util.Arrays;

/** Cuts the rows of one chunk into their {@link Pieces}. */
final class PieceCutter {
  private final TableCursor cursor;
  private final RecordScanner scanner;
  private final CellStyle style;
  private final boolean copyable;
  private final int[][] columns;
  // For each piece, the first and last field of each run of neighbours in the file.
  private final int[][] runs;
  private final ByteBuilder row = new ByteBuilder();
  private final ByteBuilder piece = new ByteBuilder();
  private final Slice view = new Slice();

  PieceCutter(Pieces pieces, TableCursor cursor, Dialect dialect, int width) {
    this.cursor = cursor;
    scanner = cursor.text().scanner();
    style = pieces.style();
    copyable = dialect.delimiter() == style.delimiter() && !style.spreadsheet();
    columns = pieces.columns().stream().map(Ints::toArray).toArray(int[][]::new);
    runs = Arrays.stream(columns).map(this::runsOf).toArray(int[][]::new);
    for (int[] bounds : runs) {
      for (int i = 0; i < bounds.length; i += 2) {
        // The last field's end is the record's, so it needs no locating.
        scanner.locateFields(bounds[i + 1] == width - 1 ? bounds[i] : bounds[i + 1] + 1);
      }
    }
  }

  private int[] runsOf(int[] pieceColumns) {
    int[] bounds = new int[pieceColumns.length * 2];
    int size = 0;
    for (int column : pieceColumns) {
      int position = cursor.position(column);
      if (size == 0 || bounds[size - 1] != position - 1) {
        bounds[size] = position;
        size += 2;
      }
      bounds[size - 1] = position;
    }
    return Arrays.copyOf(bounds, size);
  }

  /** Points {@code value} at the current row's pieces; at the input itself where it can. */
  void cut(Slice value) {
    boolean copy = copyable && !scanner.hasQuote();
    if (copy && runs.length == 1 && runs[0].length == 2) {
      scanner.span(runs[0][0], runs[0][1], value);
      return;
    }
    row.clear();
    for (int index = 0; index < runs.length; index++) {
      ByteBuilder out = index == runs.length - 1 ? row : piece;
      piece.clear();
      if (copy) {
        copyRuns(runs[index], out);
      } else {
        rewriteCells(columns[index], out);
      }
      if (index < runs.length - 1) {
        row.writeCounted(piece.viewIn(view));
      }
    }
    row.viewIn(value);
  }

  private void copyRuns(int[] bounds, ByteBuilder out) {
    for (int i = 0; i < bounds.length; i += 2) {
      if (i > 0) {
        out.write(style.delimiter());
      }
      out.write(scanner.span(bounds[i], bounds[i + 1], view));
    }
  }

  private void rewriteCells(int[] pieceColumns, ByteBuilder out) {
    cursor.locateAll();
    for (int i = 0; i < pieceColumns.length; i++) {
      if (i > 0) {
        out.write(style.delimiter());
      }
      style.write(cursor.value(pieceColumns[i], view), out);
    }
  }
}
