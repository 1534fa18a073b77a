package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.Format;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.CompressionCodec;

/** Parquet. */
public final class ParquetFormat implements Format {
  @Override
  public List<TableFile> inspect(
      List<InputFile> files, TextOptions options, Consumer<String> notes, RunContext run)
      throws IOException {
    // Hive leaves parts of no bytes.
    return Parallel.map(
        files, file -> file.size() == 0 ? null : ParquetFile.inspect(file, run.conf()));
  }

  @Override
  public WriterFactory layout(TableSchema schema, WriteOptions options, Configuration conf) {
    return layout(schema, FieldIds.NONE, options, conf);
  }

  @Override
  public WriterFactory layout(
      TableSchema schema, FieldIds ids, WriteOptions options, Configuration conf) {
    ParquetForm form = (ParquetForm) options.stored();
    CompressionCodec codec =
        options.codec() != null
            ? PageCodecs.named(options.codec())
            : form == null ? null : form.codec();
    return new ParquetWriterFactory(
            schema,
            ids,
            requireNonNullElse(codec, CompressionCodec.SNAPPY),
            null,
            form == null ? null : form.keep(schema))
        .checked();
  }

  @Override
  public StoredForm formOf(StoredForm.Source table, Configuration conf) throws IOException {
    return ParquetForm.of(table, conf);
  }
}
