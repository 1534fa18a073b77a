package dev.tagjoin.internal.data.records;

import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.avro.AvroSchemaConverter;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Parquet files. */
public final class ParquetFiles implements RecordFiles {
  private static final long serialVersionUID = 1;

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public Header header(FileStatus file, Configuration conf) throws IOException {
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromStatus(file, conf),
            HadoopReadOptions.builder(conf, file.getPath())
                .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
                .build())) {
      return new Footer(reader.getFileMetaData().getSchema());
    }
  }

  @Override
  public Object adapt(Object value, Schema type) {
    return ParquetTypes.widen(value, type);
  }

  private record Footer(MessageType whole) implements Header {
    @Override
    public List<String> columns() {
      return whole.getFields().stream().map(Type::getName).toList();
    }

    @Override
    public Schema schema(List<String> wanted) {
      return new AvroSchemaConverter(ColumnReadSupport.conversionSettings())
          .convert(ParquetTypes.widen(ColumnReadSupport.project(whole, wanted)));
    }
  }
}
