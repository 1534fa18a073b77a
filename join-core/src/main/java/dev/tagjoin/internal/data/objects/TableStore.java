package dev.tagjoin.internal.data.objects;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.data.csv.TableCursor;
import dev.tagjoin.internal.data.join.TableLayout;
import dev.tagjoin.internal.data.text.CellStyle;
import dev.tagjoin.internal.data.text.TextChunk;
import dev.tagjoin.source.TableRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Ships a table's row as its values, each after its length. */
public final class TableStore implements RecordStore<TableRow> {
  private static final long serialVersionUID = 1;

  private final List<String> columns;
  private final Set<String> nullTokens;
  private final CellStyle style;
  private final byte[] header;

  public TableStore(TableLayout table) {
    columns = List.copyOf(table.columns());
    nullTokens = Set.copyOf(table.options().nullTokens());
    style = new CellStyle(table.delimiter(), false);
    header = table.header(style);
  }

  @Override
  public Records open(Chunk chunk, TaskAttemptContext context) throws IOException {
    TableCursor cursor =
        new TableCursor((TextChunk) chunk, columns.size(), context.getConfiguration());
    cursor.locateAll();
    ByteBuilder values = new ByteBuilder();
    return new TextRecords(cursor.text()) {
      @Override
      public boolean next(Slice record) throws IOException {
        if (!cursor.advance()) {
          return false;
        }
        values.clear();
        for (int column = 0; column < columns.size(); column++) {
          values.writeCounted(cursor.value(column, record));
        }
        values.viewIn(record);
        return true;
      }
    };
  }

  @Override
  public TableRow decode(Slice record) {
    List<String> values = values(record);
    values.replaceAll(value -> nullTokens.contains(value) ? "" : value);
    return new TableRow(columns, values);
  }

  private List<String> values(Slice record) {
    List<String> values = new ArrayList<>(columns.size());
    Slice value = new Slice();
    for (int at = record.offset; at < record.end(); values.add(value.text())) {
      at = value.setCounted(record.bytes, at);
    }
    return values;
  }

  @Override
  public byte[] header() {
    return header;
  }

  @Override
  public void print(Slice record, ByteBuilder out) {
    style.writeAll(values(record), out);
  }
}
