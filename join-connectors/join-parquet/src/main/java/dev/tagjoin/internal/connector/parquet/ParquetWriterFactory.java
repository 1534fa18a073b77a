package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingOutputStream;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files of one schema and codec.
 *
 * @param avroSchema what the footer tells Avro's readers, if anything. Decimals are then stored as
 *     the bytes that they expect.
 * @param kept what the files take over from those that they replace, if any
 */
public record ParquetWriterFactory(
    TableSchema schema,
    FieldIds ids,
    CompressionCodec codec,
    @Nullable String avroSchema,
    ParquetForm.@Nullable Kept kept)
    implements WriterFactory {
  /** Refuses a schema or a codec that Parquet lacks. */
  public static ParquetWriterFactory of(
      TableSchema schema, String codec, @Nullable String avroSchema) {
    return new ParquetWriterFactory(
            schema, FieldIds.NONE, PageCodecs.named(codec), avroSchema, null)
        .checked();
  }

  ParquetWriterFactory checked() {
    checkState(!flatSchema().leaves.isEmpty());
    return this;
  }

  SchemaWriter flatSchema() {
    return kept == null
        ? new SchemaWriter(schema, ids, avroSchema != null)
        : new SchemaWriter(schema, kept.elements());
  }

  @Override
  public String suffix() {
    return ".parquet";
  }

  @Override
  public long leastMemory() {
    return 2L * ParquetWriter.LEAST_GROUP_BYTES
        + (long) flatSchema().leaves.size() * ParquetWriter.LEAST_LEAF_MEMORY;
  }

  @Override
  public BatchWriter create(OutputStream out, long memory, Configuration conf) throws IOException {
    return new ParquetWriter(this, out, memory);
  }

  @Override
  public void merge(List<InputFile> parts, OutputStream file, Configuration conf)
      throws IOException {
    try (CountingOutputStream out = start(file)) {
      FooterWriter merged = new FooterWriter(flatSchema(), this);
      for (InputFile part : parts) {
        try (FSDataInputStream in = part.openRandom(conf)) {
          FileCursor metadata = Footer.cursor(part, in);
          Footer footer = Footer.read(part, metadata);
          for (int group = 0; group < footer.groups(); group++) {
            merged.add(
                moved(footer.group(group, metadata), out.getCount() - Footer.MAGIC.length()));
          }
          in.seek(Footer.MAGIC.length());
          ByteStreams.copy(ByteStreams.limit(in, footer.start - Footer.MAGIC.length()), out);
        }
      }
      merged.writeTo(out);
    }
  }

  private static RowGroup moved(RowGroup group, long distance) {
    for (ColumnChunk chunk : group.chunks()) {
      chunk.dataOffset += distance;
      chunk.dictionaryOffset += chunk.idPages > 0 ? distance : 0;
    }
    return group;
  }

  static CountingOutputStream start(OutputStream file) throws IOException {
    CountingOutputStream out = new CountingOutputStream(file);
    out.write(Footer.MAGIC.getBytes(US_ASCII));
    return out;
  }
}
