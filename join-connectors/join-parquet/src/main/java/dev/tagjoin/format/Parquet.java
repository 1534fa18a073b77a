package dev.tagjoin.format;

import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.internal.object.avro.AvroTypes;
import dev.tagjoin.internal.object.avro.RecordCodec;
import dev.tagjoin.internal.object.parquet.ParquetFiles;
import dev.tagjoin.internal.object.parquet.ParquetOutput;
import java.util.AbstractMap;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.fs.Path;

/** Parquet files, as Avro's generic records. The artifact {@code join-parquet} has this class. */
public final class Parquet {
  private Parquet() {}

  /**
   * Returns a source of the rows in a file, folder or glob. Parts are read as those of a {@link
   * dev.tagjoin.Table} are, with their partitions as last columns.
   *
   * @param columns the top-level columns to read; all if none is given. The others are never
   *     fetched.
   */
  public static Source<GenericRecord> source(String name, Path path, String... columns) {
    List<String> wanted = List.of(columns);
    return Source.<Void, GenericRecord, GenericRecord>format(
            name,
            () -> new ParquetFiles.Input(wanted),
            (nothing, record) -> record,
            new RecordCodec(new ParquetFiles(), wanted))
        .addPath(path);
  }

  /**
   * Returns a sink of {@code part-*.parquet} files with this record schema. It takes each field
   * from a record by name, so the record's own schema may be wider. {@link Sink#compress} takes
   * {@code gzip} or {@code snappy}.
   */
  public static Sink<GenericRecord> sink(Path folder, Schema schema) {
    AvroTypes.requireRecord(schema);
    return Sink.<Void, GenericRecord>format(folder, new ParquetOutput())
        .configure(job -> ParquetOutput.setUp(job, schema))
        .from(record -> new AbstractMap.SimpleEntry<>(null, record));
  }
}
