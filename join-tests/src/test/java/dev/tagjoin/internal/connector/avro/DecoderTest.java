package dev.tagjoin.internal.connector.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import dev.tagjoin.testing.Workspace;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Holds Avro's encodings and its rules for parts against the library. */
class DecoderTest extends InWorkspace {
  @Test
  void numbersOfEveryLengthAreWrittenAndReadAsTheLibraryDoes() throws IOException {
    Random random = new Random(1);
    long[] values = random.longs(5000).map(value -> value >> random.nextInt(Long.SIZE)).toArray();
    ByteBuilder theirs = new ByteBuilder();
    ByteBuilder ours = new ByteBuilder(0);
    for (long value : values) {
      EncoderFactory.get().directBinaryEncoder(theirs, null).writeLong(value);
      CellEncoder.varint(value, ours);
    }
    BlockInput in = new BlockInput().use(theirs.toByteArray(), 0, theirs.length());

    assertThat(ours.toByteArray()).isEqualTo(theirs.toByteArray());
    for (long value : values) {
      assertThat(in.readLong()).isEqualTo(value);
    }
    assertThatThrownBy(in::readLong).isInstanceOf(EOFException.class);
  }

  private Path part(String fields, Object... values) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                ("{'type': 'record', 'name': 'row', 'fields': [" + fields + "]}")
                    .replace('\'', '"'));
    GenericData.Record row = new GenericData.Record(schema);
    IntStream.range(0, values.length).forEach(field -> row.put(field, values[field]));
    Path path = work.fresh();
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(schema, Workspace.local(path)).append(row);
    }
    return path;
  }

  @Test
  void anOlderPartGetsTheNewNamesAndTheDefaults() throws IOException {
    List<TableFile> parts =
        Scans.inspect(
            Peer.AVRO,
            part("{'name': 'id', 'type': 'int'}", 1),
            part(
                "{'name': 'k', 'type': 'int', 'aliases': ['id']}, {'name': 'land', 'type': 'string', 'default': 'NO'}",
                2,
                "SE"));

    assertThat(Scans.jsonOf(parts.get(0), 1000)).containsExactly("{\"k\":1,\"land\":\"NO\"}");
    assertThat(Scans.jsonOf(parts.get(1), 1000)).containsExactly("{\"k\":2,\"land\":\"SE\"}");
  }

  @Test
  void anInvalidLogicalTypeIsTheTypeThatStoresIt() throws IOException {
    TableFile file =
        Scans.inspect(
                Peer.AVRO,
                part(
                    "{'name': 'a', 'type': {'type': 'long', 'logicalType': 'date'}},"
                        + "{'name': 'b', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 2, 'scale': 5}}",
                    7L,
                    ByteBuffer.wrap(new byte[] {1})))
            .get(0);

    assertThat(Scans.jsonOf(file, 1000)).containsExactly("{\"a\":7,\"b\":\"AQ==\"}");
  }
}
