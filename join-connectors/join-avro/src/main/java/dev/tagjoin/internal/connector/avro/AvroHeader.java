package dev.tagjoin.internal.connector.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.storage.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The entries at the start of an Avro file. They are written as they are, since Avro's own writer
 * would respell a schema, and refuses some that its reader takes.
 *
 * @param entries with one character for each byte of a value, which need not be text
 */
record AvroHeader(Map<String, String> entries) implements Serializable {
  static AvroHeader read(InputFile file, Configuration conf) throws IOException {
    try (FSDataInputStream in = file.open(conf)) {
      return new Container(in, file.size()).header();
    }
  }

  AvroHeader with(String key, String text) {
    Map<String, String> more = new LinkedHashMap<>(entries);
    more.put(key, new String(text.getBytes(UTF_8), ISO_8859_1));
    return new AvroHeader(more);
  }

  String codec() {
    return entries.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
  }

  String schemaText() {
    return new String(
        requireNonNull(entries.get(DataFileConstants.SCHEMA)).getBytes(ISO_8859_1), UTF_8);
  }

  /** Parses the schema as leniently as Avro's reader does, which differs by its version. */
  Schema schema() {
    InputStream in = new ByteArrayInputStream(toBytes(new byte[DataFileConstants.SYNC_SIZE]));
    try (DataFileStream<Object> stream = new DataFileStream<>(in, new GenericDatumReader<>())) {
      return stream.getSchema();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All that stands before the first block. */
  byte[] toBytes(byte[] marker) {
    ByteBuilder out = new ByteBuilder();
    out.write(DataFileConstants.MAGIC);
    CellEncoder.varint(entries.size(), out);
    entries.forEach(
        (key, value) -> {
          for (byte[] bytes : List.of(key.getBytes(UTF_8), value.getBytes(ISO_8859_1))) {
            CellEncoder.varint(bytes.length, out);
            out.write(bytes);
          }
        });
    out.write(0);
    out.write(marker);
    return out.toByteArray();
  }
}
