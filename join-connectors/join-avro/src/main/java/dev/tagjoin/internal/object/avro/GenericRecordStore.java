package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.connector.avro.AvroSchemas;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.ScanColumn;
import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.object.TableStore;
import dev.tagjoin.internal.type.JavaReader;
import dev.tagjoin.internal.vector.CopiedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** The view of a table's scan that gives Avro's generic records. */
final class GenericRecordStore extends TableStore<GenericRecord> {
  private static final long serialVersionUID = 1;

  private final Schema schema;

  private GenericRecordStore(TableScanner table, List<Integer> columns, Schema schema) {
    super(table, columns);
    this.schema = schema;
  }

  /**
   * Returns the named columns, or all if none is named.
   *
   * @param declared gives a column's field in the files' own schema, or null
   */
  static GenericRecordStore of(
      InputTable input,
      List<String> named,
      Function<String, Schema.@Nullable Field> declared,
      RunContext run)
      throws IOException {
    List<Integer> columns = find(input, named).distinct().toList();
    input.requireReadable(columns);
    TableScanner plain = input.scanner();
    List<ScanColumn> typed = new ArrayList<>(plain.columns());
    for (int partition : input.partitionColumns()) {
      ScanColumn text = typed.get(partition);
      typed.set(
          partition,
          new ScanColumn(
              text.stored(), null, text.raw(), text.raw().withType(input.resultType(partition))));
    }
    TableScanner table = new TableScanner(plain.stored(), typed, plain.filters());
    Schema derived = AvroTypes.row(columns.stream().map(table.schema().columns()::get).toList());
    List<Schema.Field> fields = new ArrayList<>();
    for (Schema.Field field : derived.getFields()) {
      boolean isPartition = input.partitionColumns().contains(columns.get(field.pos()));
      Schema.Field own = isPartition ? null : declared.apply(AvroSchemas.columnName(field));
      fields.add(own != null ? own : new Schema.Field(field, field.schema()));
    }
    return new GenericRecordStore(table, columns, AvroTypes.rowOf(fields));
  }

  @Override
  public View<GenericRecord> view(Use use) {
    JavaReader[] fields = RecordReaders.readersOf(columns().columns(), schema);
    Supplier<GenericRecord> records = RecordReaders.recordsOf(schema);
    return new CellView() {
      @Override
      protected GenericRecord viewOf(CopiedRows rows, int row) {
        LazyRecord lazy = new LazyRecord(schema, fields, rows, row);
        return use == Use.KEYS ? lazy : lazy.copyTo(records.get());
      }

      @Override
      public GenericRecord get(int row) {
        if (use == Use.KEYS) {
          return super.get(row);
        }
        GenericRecord record = records.get();
        for (int field = 0; field < fields.length; field++) {
          record.put(field, read(row, field, fields[field]));
        }
        return record;
      }
    };
  }

  @Override
  public Schema schema(Class<?> type) {
    return schema;
  }
}
