package dev.tagjoin.internal.object.parquet;

import dev.tagjoin.internal.connector.avro.AvroSchemas;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.parquet.ParquetWriterFactory;
import dev.tagjoin.internal.connector.write.FolderWriters;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.object.RecordSink;
import dev.tagjoin.internal.object.TableOutputFormat;
import dev.tagjoin.internal.object.TableRecords;
import dev.tagjoin.internal.object.avro.AvroTypes;
import dev.tagjoin.internal.object.avro.AvroValues;
import dev.tagjoin.internal.object.avro.RecordColumns;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.parquet.avro.AvroParquetOutputFormat;
import org.apache.parquet.avro.AvroWriteSupport;
import org.apache.parquet.avro.GenericDataSupplier;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * Writes Parquet through the tables' writer. The library's slower one serves its own settings, and
 * the Avro types that no column has.
 */
public final class ParquetOutput implements TableOutputFormat<Void, GenericRecord> {
  private static final long serialVersionUID = 1;
  private static final String SCHEMA = "parquet.avro.schema";
  private static final Set<String> KNOWN_SETTINGS =
      Set.of(
          SCHEMA,
          ParquetOutputFormat.COMPRESSION,
          ParquetOutputFormat.JOB_SUMMARY_LEVEL,
          AvroWriteSupport.AVRO_DATA_SUPPLIER,
          AvroWriteSupport.WRITE_OLD_LIST_STRUCTURE,
          AvroWriteSupport.WRITE_PARQUET_UUID);
  private static final Set<String> KNOWN_CODECS =
      Set.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw");

  public static void setUp(Job job, Schema schema) {
    AvroParquetOutputFormat.setSchema(job, schema);
    AvroParquetOutputFormat.setAvroDataSupplier(job, GenericDataSupplier.class);
    // A cluster's default codec may be one that Parquet lacks.
    FileOutputFormat.setCompressOutput(job, false);
    Configuration conf = job.getConfiguration();
    // The standard forms; the old lists cannot hold null either.
    conf.setBoolean(AvroWriteSupport.WRITE_OLD_LIST_STRUCTURE, false);
    conf.setBoolean(AvroWriteSupport.WRITE_PARQUET_UUID, true);
    conf.setEnum(ParquetOutputFormat.JOB_SUMMARY_LEVEL, ParquetOutputFormat.JobSummaryLevel.NONE);
  }

  @Override
  public @Nullable RecordSink<Map.Entry<? extends Void, ? extends GenericRecord>> direct(
      Configuration settings) throws IOException {
    Job job = Job.getInstance(settings);
    translateCodec(job);
    Schema schema = schemaOf(settings);
    CompressionCodecName codec = ParquetOutputFormat.getCompression(job);
    if (AvroSchemas.recursiveRecord(schema) != null) {
      throw new InvalidJoinException("Parquet cannot hold a record that contains itself.");
    }
    Column row = AvroTypes.column("", schema);
    if (row == null || !KNOWN_CODECS.contains(Display.name(codec)) || hasOwnSettings(settings)) {
      return null;
    }
    List<Column> columns = row.type().children();
    WriterFactory writers =
        ParquetWriterFactory.of(
            new TableSchema(columns),
            Display.name(codec),
            AvroTypes.hasProperties(schema) ? null : schema.toString());
    return new RecordSink.Converting<>(
        Map.Entry::getValue,
        new TableRecords<>(new FolderWriters(writers), RecordColumns.of(columns)));
  }

  private static Schema schemaOf(Configuration conf) {
    return new Schema.Parser().parse(conf.getRaw(SCHEMA));
  }

  @Override
  public OutputFormat<Void, GenericRecord> get() {
    return new LibraryFormat();
  }

  private static boolean hasOwnSettings(Configuration conf) {
    return conf.getBoolean(AvroWriteSupport.WRITE_OLD_LIST_STRUCTURE, true)
        || !conf.getBoolean(AvroWriteSupport.WRITE_PARQUET_UUID, false)
        || conf.getPropsWithPrefix("parquet.").keySet().stream()
            .anyMatch(key -> !KNOWN_SETTINGS.contains("parquet." + key));
  }

  private static final class LibraryFormat extends AvroParquetOutputFormat<GenericRecord> {
    @Override
    public RecordWriter<Void, GenericRecord> getRecordWriter(TaskAttemptContext task)
        throws IOException, InterruptedException {
      translateCodec(task);
      Configuration conf = task.getConfiguration();
      // The library holds a whole row group, and its buffers take up to twice that.
      conf.setIfUnset(
          BLOCK_SIZE, String.valueOf(TaskContext.memoryOf(task).reserveForWriter() / 2));
      Schema schema = schemaOf(conf);
      RecordWriter<Void, GenericRecord> library = super.getRecordWriter(task);
      return new RecordWriter<>() {
        @Override
        public void write(Void nothing, GenericRecord record)
            throws IOException, InterruptedException {
          library.write(null, AvroValues.toStored(record, schema));
        }

        @Override
        public void close(TaskAttemptContext context) throws IOException, InterruptedException {
          library.close(context);
        }
      };
    }
  }

  // Parquet itself knows only Hadoop's gzip, and for any other codec writes uncompressed.
  private static void translateCodec(JobContext job) {
    if (!FileOutputFormat.getCompressOutput(job) || ParquetOutputFormat.isCompressionSet(job)) {
      return;
    }
    Class<?> codec = FileOutputFormat.getOutputCompressorClass(job, GzipCodec.class);
    if (codec != GzipCodec.class && codec != SnappyCodec.class) {
      throw new InvalidJoinException(
          "A Parquet sink's compress(...) takes gzip or snappy. For Parquet's other codecs, call"
              + " ParquetOutputFormat.setCompression in configure(...).");
    }
    job.getConfiguration()
        .setEnum(
            ParquetOutputFormat.COMPRESSION,
            codec == GzipCodec.class ? CompressionCodecName.GZIP : CompressionCodecName.SNAPPY);
  }
}
