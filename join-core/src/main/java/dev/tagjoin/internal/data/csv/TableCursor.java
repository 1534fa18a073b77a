package dev.tagjoin.internal.data.csv;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.text.RecordScanner;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.internal.data.text.TextCursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Walks the rows of one chunk of a table: sound text of the right width. */
public final class TableCursor implements Closeable {
  private final TextCursor text;
  private final RecordScanner scanner;
  private final int[] positions;

  public TableCursor(TextChunk chunk, int width, Configuration conf) throws IOException {
    text = new TextCursor(chunk, conf);
    scanner = text.scanner();
    List<Integer> moved = chunk.text().positions();
    positions = new int[width];
    Arrays.setAll(positions, column -> moved.isEmpty() ? column : moved.get(column));
  }

  /** Moves to the next row. After a {@link BadRow} it goes on with the following one. */
  public boolean advance() throws IOException {
    while (text.advance()) {
      String fault = text.fault();
      if (fault != null) {
        throw text.bad(fault, null);
      }
      if (scanner.fieldCount() == positions.length) {
        if (!scanner.isEmptyRow()) {
          return true;
        }
      } else if (!isBlank(scanner)) {
        throw text.bad(
            "it has "
                + Display.count(scanner.fieldCount(), "field")
                + " where the table has "
                + positions.length
                + (scanner.fieldCount() > positions.length
                    ? ". Look for a separator outside quotes"
                    : ". Look for a footer or a line break outside quotes")
                + ", or name the right separator with "
                + Setting.DELIMITER
                + ".",
            null);
      }
    }
    return false;
  }

  static boolean isBlank(RecordScanner scanner) {
    return scanner.isEmptyRow()
        || (scanner.fieldCount() == 1 && scanner.record(new Slice()).text().isBlank());
  }

  /** The index of a column's field in this file. */
  public int position(int column) {
    return positions[column];
  }

  /** Makes {@link #value} work for every column. */
  public void locateAll() {
    scanner.locateFields(positions.length);
  }

  /** Points {@code view} at a located column's value, until the next call. */
  public Slice value(int column, Slice view) {
    return scanner.field(positions[column], view);
  }

  public TextCursor text() {
    return text;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
