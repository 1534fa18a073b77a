package dev.tagjoin.internal.object.avro;

import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.avro.AvroSchemaConverter;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;

/**
 * Reads named columns in the types that each file gives them. An Avro schema in the footer is
 * ignored: it would bring back the other columns, and it can name classes to load.
 */
final class ColumnReadSupport extends ReadSupport<GenericRecord> {
  private final List<String> columns;

  ColumnReadSupport(List<String> columns) {
    this.columns = columns;
  }

  static MessageType project(MessageType file, List<String> columns) {
    return new MessageType(
        "ParquetRow",
        file.getFields().stream()
            .filter(column -> columns.isEmpty() || columns.contains(column.getName()))
            .toList());
  }

  static Configuration conversionSettings() {
    Configuration conf = new Configuration(false);
    conf.setBoolean(AvroSchemaConverter.ADD_LIST_ELEMENT_RECORDS, false);
    conf.setBoolean(AvroReadSupport.READ_INT96_AS_FIXED, true);
    return conf;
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
