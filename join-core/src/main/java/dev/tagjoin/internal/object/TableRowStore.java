package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.column.ColumnKey;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaRow;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.value.ColumnIndex;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.CopiedRows;
import dev.tagjoin.source.TableRow;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Shows the rows of a table as {@link TableRow}s. */
public final class TableRowStore extends TableStore<TableRow> {
  private static final long serialVersionUID = 1;

  private final transient InputTable input;
  private final List<Type> types;
  private final ColumnIndex names;
  private final JavaRow.Shape shape;
  private final CellStyle style;
  private final byte[] header;
  private final int guard;
  private final boolean spellsNullOtherwise;

  /**
   * Reads the named columns, or those that the table shows if none is named, and then any others of
   * its key.
   */
  public TableRowStore(InputTable input, List<String> named, Configuration conf) {
    super(
        input.scanner(),
        Stream.concat(find(input, named), input.options().keys().stream().map(input::find))
            .distinct()
            .toList());
    this.input = input;
    input.requireReadable(indexes());
    types = indexes().stream().map(input.schema()::type).toList();
    names = ColumnIndex.of(indexes().stream().map(input.columns()::get).toList());
    shape = new JavaRow.Shape(indexes().stream().map(input::operand).toList());
    style = new CellStyle(requireNonNullElse(input.delimiter(), ","), false);
    guard = CellStyle.guardOf(types);
    header = style.header(input.options().text().header() ? names : List.of());
    spellsNullOtherwise = input.scanner().spellsNullOtherwise();
  }

  @Override
  public View<TableRow> view(Use use) {
    return new CellView() {
      @Override
      protected TableRow viewOf(CopiedRows rows, int row) {
        return new TableRow(names, new JavaRow(shape, rows, row));
      }
    };
  }

  public List<String> names() {
    return names;
  }

  ColumnKey.Scanned scanned() {
    return new ColumnKey.Scanned(input, indexes());
  }

  @Override
  public @Nullable Object schema(Class<?> type) {
    List<Column> objects =
        columns().columns().stream()
            .map(column -> new Column(column.name(), JavaRow.typeOfObject(column.type()), true))
            .toList();
    return SchemaTranslator.translate(objects, type);
  }

  @Override
  public ResultTarget unmatched() {
    return LineSink.ofRows(header, this::print);
  }

  private void print(Batch batch, int row, ByteBuilder out) {
    int start = out.length();
    Slice cell = new Slice();
    ByteBuilder spelled = new ByteBuilder();
    for (int column = 0; column < types.size(); column++) {
      if (column > 0) {
        style.separate(out);
      }
      if (batch.columns[column].cell(row, cell) != null) {
        spelled.clear();
        CellText.write(types.get(column), cell, spelled);
        // Beside another spelling of null, a bare empty field is the empty string already.
        boolean staysBare =
            spelled.length() == 0 && types.get(column).equals(Type.TEXT) && spellsNullOtherwise;
        style.writeCell(staysBare ? null : spelled.viewIn(cell), out);
      }
    }
    style.endRow(start, types.size(), guard, out);
  }
}
