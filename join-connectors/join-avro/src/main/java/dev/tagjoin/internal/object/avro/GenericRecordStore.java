package dev.tagjoin.internal.object.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.ScanColumn;
import dev.tagjoin.internal.connector.TableScanner;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.object.FramedScan;
import dev.tagjoin.internal.object.RecordStore;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** The view of a table's scan that gives Avro's generic records. */
final class GenericRecordStore implements RecordStore<GenericRecord> {
  private static final long serialVersionUID = 1;

  private final FramedScan scan;
  private final Schema schema;
  private transient @Nullable Readers readers;

  private static final class Readers {
    final JavaReader[] fields;
    final JavaReader row;

    Readers(List<Column> columns, Schema schema) {
      fields = RecordReaders.readersOf(columns, schema);
      row = RecordReaders.ofRecord(schema, fields);
    }
  }

  private GenericRecordStore(FramedScan scan, Schema schema) {
    this.scan = scan;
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
    List<Integer> columns =
        named.isEmpty()
            ? IntStream.range(0, input.shown()).boxed().toList()
            : named.stream().map(input::find).distinct().toList();
    input.requireReadable(columns, run.conf());
    TableScanner plain = input.scanner();
    List<ScanColumn> typed = new ArrayList<>(plain.columns());
    for (int partition : input.partitionColumns()) {
      ScanColumn text = typed.get(partition);
      typed.set(
          partition,
          new ScanColumn(
              text.stored(),
              null,
              text.raw(),
              text.raw().withType(input.resultType(partition, run))));
    }
    FramedScan scan =
        new FramedScan(new TableScanner(plain.stored(), typed, plain.filters()), columns);
    Schema derived = AvroTypes.row(scan.schema());
    List<Schema.Field> fields = new ArrayList<>();
    for (Schema.Field field : derived.getFields()) {
      boolean isPartition = input.partitionColumns().contains(columns.get(field.pos()));
      Schema.Field own = isPartition ? null : declared.apply(AvroTypes.columnName(field));
      fields.add(own != null ? own : new Schema.Field(field, field.schema()));
    }
    return new GenericRecordStore(scan, AvroTypes.rowOf(fields));
  }

  @Override
  public Records open(Chunk chunk, TaskAttemptContext context) throws IOException {
    return scan.open(chunk, context.getConfiguration());
  }

  @Override
  public GenericRecord decode(Slice record) {
    return (GenericRecord) readers().row.read(new Slice().set(record));
  }

  @Override
  public GenericRecord decodeLazily(Slice record) {
    return new LazyRecord(schema, readers().fields, record);
  }

  private Readers readers() {
    Readers known = readers;
    if (known == null) {
      known = new Readers(scan.schema(), schema);
      readers = known;
    }
    return known;
  }

  @Override
  public Schema schema(Class<?> type) {
    return schema;
  }

  @Override
  public void print(Slice record, ByteBuilder out) {
    out.write(Display.plain(decode(record).toString()).getBytes(UTF_8));
  }
}
