package dev.tagjoin.format;

import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.internal.object.avro.AvroFiles;
import dev.tagjoin.internal.object.avro.AvroTypes;
import dev.tagjoin.internal.object.avro.AvroValues;
import dev.tagjoin.internal.object.avro.RecordCodec;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;

/** Avro container files of records. The artifact {@code join-avro} has this class. */
public final class Avro {
  private Avro() {}

  /**
   * Returns a source of the records in a file, folder or glob. Parts are read as those of a {@link
   * dev.tagjoin.Table} are, with their partitions as last columns.
   *
   * @param columns the top-level fields to keep; all if none is given
   */
  public static Source<GenericRecord> source(String name, Path path, String... columns) {
    return Source.<AvroKey<GenericRecord>, NullWritable, GenericRecord>format(
            name,
            AvroFiles.Input::new,
            (key, nothing) -> key.datum(),
            new RecordCodec(new AvroFiles(), List.of(columns)))
        .addPath(path);
  }

  /**
   * Returns a sink of {@code part-*.avro} files with this record schema. It takes each field from a
   * record by name, so the record's own schema may be wider.
   */
  public static Sink<GenericRecord> sink(Path folder, Schema schema) {
    AvroTypes.requireRecord(schema);
    return Sink.<AvroKey<GenericRecord>, NullWritable>format(folder, AvroKeyOutputFormat::new)
        .configure(
            job -> {
              AvroJob.setOutputKeySchema(job, schema);
              AvroJob.setDataModelClass(job, GenericData.class);
            })
        .from(
            record ->
                Map.entry(new AvroKey<>(AvroValues.toStored(record, schema)), NullWritable.get()));
  }
}
