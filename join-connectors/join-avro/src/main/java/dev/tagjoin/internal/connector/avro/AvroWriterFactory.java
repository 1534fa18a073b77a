package dev.tagjoin.internal.connector.avro;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;

/** Writes a result as Avro container files. */
record AvroWriterFactory(TableSchema schema, AvroHeader header, Spelling spelling)
    implements WriterFactory {
  private static final int BLOCK_BYTES = 256 << 10;
  private static final int COLUMN_BYTES = 2 << 10;

  @Override
  public String suffix() {
    return ".avro";
  }

  private DataFileWriter<Object> start(OutputStream out) throws IOException {
    byte[] head = header.toBytes(newMarker());
    out.write(head);
    return new DataFileWriter<>(new GenericDatumWriter<>())
        .appendTo(new SeekableByteArrayInput(head), out);
  }

  private static byte[] newMarker() {
    byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
    ThreadLocalRandom.current().nextBytes(marker);
    return marker;
  }

  /** A block, plain and compressed, and the schema's objects. */
  @Override
  public long leastMemory() {
    return BLOCK_BYTES + (long) COLUMN_BYTES * schema.size();
  }

  @Override
  public BatchWriter create(OutputStream out, long memory, Configuration conf) throws IOException {
    byte[] marker = newMarker();
    out.write(header.toBytes(marker));
    return new AvroWriter(this, marker, out);
  }

  @Override
  public void merge(List<InputFile> parts, OutputStream out, Configuration conf)
      throws IOException {
    try (out;
        DataFileWriter<Object> writer = start(out)) {
      for (InputFile part : parts) {
        try (InputStream in = part.open(conf)) {
          // Whole blocks are copied, and no row is decoded.
          writer.appendAllFrom(new DataFileStream<>(in, new GenericDatumReader<>()), false);
        }
      }
    }
  }
}
