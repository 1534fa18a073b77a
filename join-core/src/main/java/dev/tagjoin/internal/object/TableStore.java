package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.StringsAsBytes;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaRow;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TimeScales;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.value.ColumnIndex;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.source.TableRow;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** The view of a table's scan that gives {@link TableRow}s. */
public final class TableStore implements RecordStore<TableRow> {
  private static final long serialVersionUID = 1;

  private final transient InputTable input;
  private final FramedScan scan;
  private final List<Type> types;
  private final ColumnIndex names;
  private final JavaRow.Shape shape;
  private final CellStyle style;
  private final byte[] header;
  private final int guard;

  /**
   * Its rows have the named columns, or those that the table shows if none is named, and then any
   * others of the key.
   */
  public TableStore(InputTable input, List<String> named, Configuration conf) {
    this.input = input;
    Stream<Integer> kept =
        named.isEmpty()
            ? IntStream.range(0, input.shown()).boxed()
            : named.stream().map(input::find);
    List<Integer> columns =
        Stream.concat(kept, input.options().keys().stream().map(input::find)).distinct().toList();
    input.requireReadable(columns, conf);
    scan = new FramedScan(input.scanner(), columns);
    types = columns.stream().map(input.schema()::type).toList();
    names = ColumnIndex.of(columns.stream().map(input.columns()::get).toList());
    shape = new JavaRow.Shape(columns.stream().map(input::operand).toList());
    style = new CellStyle(requireNonNullElse(input.delimiter(), ","), false);
    guard = CellStyle.guardOf(types);
    header = style.header(input.options().text().header() ? names : List.of());
  }

  @Override
  public Records open(Chunk chunk, TaskAttemptContext context) throws IOException {
    return scan.open(chunk, context.getConfiguration());
  }

  @Override
  public TableRow decode(Slice record) {
    return new TableRow(names, new JavaRow(shape, record));
  }

  public List<String> names() {
    return names;
  }

  /** The table's key columns, by their indexes in a row. */
  List<Integer> keyColumns() {
    return input.options().keys().stream()
        .map(key -> scan.columns().indexOf(input.find(key)))
        .toList();
  }

  /** A part of its key, as it meets other tables. */
  StringsAsBytes.Side keySide(int part, boolean isLeft) {
    return new StringsAsBytes.Side(input, input.find(input.options().keys().get(part)), isLeft);
  }

  Operand operand(int column) {
    return input.operand(scan.columns().get(column));
  }

  /** A column's type in a result. Outside delimited text, a partition has one. */
  Type resultType(int column, SinkOptions sink, RunContext run) throws IOException {
    FileFormat format = sink.chooseFormat(FileFormat.CSV);
    Type type =
        format == FileFormat.CSV
            ? types.get(column)
            : input.resultType(scan.columns().get(column), run);
    TimeUnit unit = TableRecords.typesOf(sink).timestampUnit();
    if (unit == null || (sink.timeUnit() == null && format == input.format())) {
      return type;
    }
    return TimeScales.withUnit(
        type, unit, timestamp -> sink.timeUnit() != null || timestamp.size() > Long.SIZE);
  }

  @Override
  public @Nullable Object schema(Class<?> type) {
    return SchemaTranslator.translate(
        scan.schema().stream()
            .map(column -> new Column(column.name(), JavaRow.typeOfObject(column.type()), true))
            .toList(),
        type);
  }

  @Override
  public byte[] header() {
    return header;
  }

  @Override
  public void print(Slice record, ByteBuilder out) {
    int start = out.length();
    Slice cell = new Slice();
    ByteBuilder spelled = new ByteBuilder();
    for (int at = record.offset, column = 0; at < record.end(); at = cell.end(), column++) {
      if (column > 0) {
        style.separate(out);
      }
      if (Cells.framed(record.bytes, at, cell) != null) {
        spelled.clear();
        CellText.write(types.get(column), new Slice().set(cell), spelled);
        // Beside another spelling of null, a bare empty field is the empty string already.
        boolean staysBare =
            spelled.length() == 0
                && types.get(column).equals(Type.TEXT)
                && scan.table().spellsNullOtherwise();
        style.writeCell(staysBare ? null : spelled.viewIn(new Slice()), out);
      }
    }
    style.endRow(start, types.size(), guard, out);
  }
}
