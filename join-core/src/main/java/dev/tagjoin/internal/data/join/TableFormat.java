package dev.tagjoin.internal.data.join;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.rows.RowReader;
import dev.tagjoin.internal.data.csv.TableCursor;
import dev.tagjoin.internal.data.table.Times;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.internal.data.text.TextChunk;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads a table into rows of {@link Pieces}, without making an object for a row. */
final class TableFormat implements RowFormat {
  private static final long serialVersionUID = 1;

  private final int width;
  private final int[] keyColumns;
  private final KeyRule keyRule;
  private final List<String> nullTokens;
  private final @Nullable String dateFormat;
  private final @Nullable TimeColumn time;
  private final Pieces pieces;
  private final int wholeRowPiece;
  private final byte[] header;

  TableFormat(TableLayout table, KeyRule keyRule, @Nullable TimeColumn time, Pieces pieces) {
    this.width = table.columns().size();
    this.keyColumns = Ints.toArray(table.keyColumns());
    this.keyRule = keyRule;
    this.nullTokens = table.options().nullTokens();
    this.dateFormat = table.options().dateFormat();
    this.time = time;
    this.pieces = pieces;
    this.wholeRowPiece = pieces.columns().indexOf(IntStream.range(0, width).boxed().toList());
    this.header = table.header(pieces.style());
  }

  @Override
  public RowReader open(Chunk chunk, TaskAttemptContext context) throws IOException {
    return new Rows((TextChunk) chunk, context.getConfiguration());
  }

  @Override
  public byte[] header() {
    return header;
  }

  @Override
  public void print(Slice value, ByteBuilder out) {
    int start = out.length();
    out.write(Pieces.get(value, wholeRowPiece, pieces.columns().size(), new Slice()));
    CellStyle.avoidBlankLine(start, out);
  }

  private final class Rows implements RowReader, KeyReader.Fields {
    private final TableCursor cursor;
    private final PieceCutter cutter;
    private final KeyReader keys = new KeyReader(keyRule, nullTokens, dateFormat);
    private final @Nullable Times times = time == null ? null : new Times(dateFormat);
    private final ByteBuilder order = new ByteBuilder();

    Rows(TextChunk chunk, Configuration conf) throws IOException {
      cursor = new TableCursor(chunk, width, conf);
      cutter = new PieceCutter(pieces, cursor, chunk.text().dialect(), width);
      for (int column : keyColumns) {
        cursor.text().scanner().locateFields(cursor.position(column) + 1);
      }
      if (time != null) {
        cursor.locateAll();
      }
    }

    @Override
    public Step next(InputRow row) throws IOException {
      if (!cursor.advance()) {
        return Step.END;
      }
      cutter.cut(row.value);
      try {
        boolean timeless = time != null && !readTime(time, row.order);
        // Last, because the key may view the scanner's one buffer for unquoted text.
        keys.read(this, row);
        row.nullKey |= timeless;
      } catch (IllegalArgumentException e) {
        throw cursor.text().bad(String.valueOf(e.getMessage()), null);
      }
      return Step.ROW;
    }

    private boolean readTime(TimeColumn column, Slice view) {
      keys.emptyIfNull(cursor.value(column.column(), view), true);
      if (view.length == 0) {
        return false;
      }
      order.clear();
      column.write(view.text(), requireNonNull(times), order);
      order.viewIn(view);
      return true;
    }

    @Override
    public Slice get(int part, Slice view) {
      return cursor.value(keyColumns[part], view);
    }

    @Override
    public long consumed() throws IOException {
      return cursor.text().consumed();
    }

    @Override
    public void close() throws IOException {
      cursor.close();
    }
  }
}
