package dev.tagjoin.testing;

import dev.tagjoin.Table;
import dev.tagjoin.internal.hadoop.embedded.EmbeddedFileSystem;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.DataWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A table in the Hadoop layout that Iceberg's own library writes, in Avro. */
public record IcebergTable(org.apache.iceberg.Table table, Path folder) {
  public static final Schema K_V =
      new Schema(
          Types.NestedField.optional(1, "k", Types.IntegerType.get()),
          Types.NestedField.optional(2, "v", Types.StringType.get()));

  private static final Configuration CONF = new Configuration();

  static {
    EmbeddedFileSystem.install(CONF);
  }

  public static IcebergTable create(Path folder, Schema schema, PartitionSpec spec, int version) {
    return new IcebergTable(
        new HadoopTables(CONF)
            .create(schema, spec, Map.of("format-version", "" + version), folder.toString()),
        folder);
  }

  public static IcebergTable create(Path folder, int version) {
    return create(folder, K_V, PartitionSpec.unpartitioned(), version);
  }

  public static IcebergTable at(Path folder) {
    return new IcebergTable(new HadoopTables(CONF).load(folder.toString()), folder);
  }

  public static Object[] row(@Nullable Object... values) {
    return values;
  }

  public static Record record(Types.StructType type, Object[] values) {
    Record record = GenericRecord.create(type);
    IntStream.range(0, values.length).forEach(index -> record.set(index, values[index]));
    return record;
  }

  public Table input() {
    return Table.at(folder);
  }

  public long snapshot() {
    table.refresh();
    return table.currentSnapshot().snapshotId();
  }

  private OutputFile newFile() {
    return table.io().newOutputFile(folder + "/data/" + UUID.randomUUID());
  }

  /** A file in the partition of its first row, whatever the others are. */
  public DataFile write(Object[]... rows) throws IOException {
    PartitionKey partition = new PartitionKey(table.spec(), table.schema());
    partition.partition(record(table.schema().asStruct(), rows[0]));
    org.apache.iceberg.io.DataWriter<Record> out =
        Avro.writeData(newFile())
            .forTable(table)
            .withPartition(partition)
            .createWriterFunc(DataWriter::create)
            .build();
    try (out) {
      Arrays.stream(rows).forEach(values -> out.write(record(table.schema().asStruct(), values)));
    }
    return out.toDataFile();
  }

  public DataFile append(Object[]... rows) throws IOException {
    DataFile file = write(rows);
    table.newAppend().appendFile(file).commit();
    return file;
  }

  public DeleteFile equalityDeletes(Schema by, List<Integer> ids, Object[]... rows)
      throws IOException {
    EqualityDeleteWriter<Record> out =
        Avro.writeDeletes(newFile())
            .forTable(table)
            .rowSchema(by)
            .equalityFieldIds(ids)
            .createWriterFunc(DataWriter::create)
            .buildEqualityWriter();
    try (out) {
      Arrays.stream(rows).forEach(values -> out.write(record(by.asStruct(), values)));
    }
    return out.toDeleteFile();
  }

  /** Deletes by a file of positions, or from version 3 on by a vector. */
  public DeleteFile delete(DataFile file, LongStream positions) throws IOException {
    DeleteFile deletes;
    if (org.apache.iceberg.TableUtil.formatVersion(table) > 2) {
      Supplier<OutputFile> files = this::newFile;
      BaseDVFileWriter out = new BaseDVFileWriter(files, path -> null);
      try (out) {
        positions.forEach(
            position -> out.delete(file.location(), position, table.spec(), file.partition()));
      }
      deletes = out.result().deleteFiles().get(0);
    } else {
      PositionDeleteWriter<Record> out =
          Avro.writeDeletes(newFile())
              .withSpec(table.spec())
              .withPartition(file.partition())
              .buildPositionWriter();
      try (out) {
        positions.forEach(
            position -> out.write(PositionDelete.<Record>create().set(file.location(), position)));
      }
      deletes = out.toDeleteFile();
    }
    table.newRowDelta().addDeletes(deletes).commit();
    return deletes;
  }
}
