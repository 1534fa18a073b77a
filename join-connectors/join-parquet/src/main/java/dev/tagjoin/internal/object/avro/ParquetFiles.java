package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.avro.AvroSchemaConverter;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetRecordReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;

/**
 * Parquet files. Only a source with settings for Parquet's library, such as a filter, is read
 * through it.
 */
public final class ParquetFiles implements RecordFiles {
  private static final long serialVersionUID = 1;

  @Override
  public FileFormat format() {
    return FileFormat.PARQUET;
  }

  @Override
  public boolean hasOwnSettings(Configuration conf) {
    return Stream.of("parquet.private.read.filter", "parquet.read.filter", "parquet.crypto")
        .anyMatch(prefix -> !conf.getPropsWithPrefix(prefix).isEmpty());
  }

  /** Reads the named columns through the library. */
  public static final class Input extends ParquetInputFormat<GenericRecord> {
    private final List<String> columns;

    public Input(List<String> columns) {
      this.columns = columns;
    }

    @Override
    public RecordReader<Void, GenericRecord> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new ParquetRecordReader<>(
          new ColumnReadSupport(columns), getFilter(task.getConfiguration()));
    }
  }

  @Override
  public Schema schema(InputFile file, List<String> named, Configuration conf) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(file.path(), conf),
            HadoopReadOptions.builder(conf, file.path())
                .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
                .build())) {
      MessageType wanted = ColumnReadSupport.project(reader.getFileMetaData().getSchema(), named);
      return new AvroSchemaConverter(ColumnReadSupport.conversionSettings())
          .convert(ParquetTypes.widen(wanted));
    }
  }

  @Override
  public Object adapt(Object value, Schema type) {
    return ParquetTypes.widen(value, type);
  }
}
