package dev.tagjoin.internal.object.parquet;

import dev.tagjoin.internal.object.avro.RecordFiles;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.avro.AvroSchemaConverter;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetRecordReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.RecordMaterializer;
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

  /**
   * Reads named columns in the types that each file gives them. It ignores an Avro schema in the
   * footer, which would bring back the other columns, and can name classes to load.
   */
  private static final class ColumnReadSupport extends ReadSupport<GenericRecord> {
    private final List<String> columns;

    ColumnReadSupport(List<String> columns) {
      this.columns = columns;
    }

    @Override
    public ReadContext init(InitContext context) {
      return new ReadContext(project(context.getFileSchema(), columns), Map.of());
    }

    @Override
    @SuppressWarnings("deprecation") // Parquet's input format calls this overload.
    public RecordMaterializer<GenericRecord> prepareForRead(
        Configuration conf, Map<String, String> footer, MessageType file, ReadContext context) {
      return new AvroReadSupport<GenericRecord>(new GenericData())
          .prepareForRead(
              new HadoopParquetConfiguration(conversionSettings()), Map.of(), file, context);
    }
  }

  private static MessageType project(MessageType file, List<String> columns) {
    return new MessageType(
        "ParquetRow",
        file.getFields().stream()
            .filter(column -> columns.isEmpty() || columns.contains(column.getName()))
            .toList());
  }

  private static Configuration conversionSettings() {
    Configuration conf = new Configuration(false);
    conf.setBoolean(AvroSchemaConverter.ADD_LIST_ELEMENT_RECORDS, false);
    conf.setBoolean(AvroReadSupport.READ_INT96_AS_FIXED, true);
    return conf;
  }

  @Override
  public Schema schema(InputFile file, List<String> named, Configuration conf) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(file.path(), conf),
            HadoopReadOptions.builder(conf, file.path())
                .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
                .build())) {
      MessageType wanted = project(reader.getFileMetaData().getSchema(), named);
      return new AvroSchemaConverter(conversionSettings()).convert(ParquetTypes.widen(wanted));
    }
  }

  @Override
  public Object adapt(Object value, Schema type) {
    return ParquetTypes.widen(value, type);
  }
}
