package dev.tagjoin.internal.connector.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Scans;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Files of one block that is longer than a reader holds at once, as Polars writes them. */
class LongBlockTest extends InWorkspace {
  private static final Schema ROW =
      SchemaBuilder.record("r")
          .fields()
          .requiredLong("k")
          .requiredDouble("d")
          .requiredFloat("f")
          .requiredBoolean("b")
          .name("l")
          .type()
          .array()
          .items()
          .stringType()
          .noDefault()
          .optionalString("s")
          .endRecord();

  private static String text(int row) {
    return ("r" + row).repeat(row == 777 ? 100_000 : row % 23);
  }

  private Path write(String codec, int rows) throws IOException {
    Path path = work.path(codec + ".avro");
    try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>(ROW))) {
      out.setCodec(codec.equals("xz") ? CodecFactory.xzCodec(0) : CodecFactory.fromString(codec))
          .setSyncInterval(16 << 20)
          .create(ROW, Workspace.local(path));
      GenericRecord record = new GenericData.Record(ROW);
      for (int row = 0; row < rows; row++) {
        record.put("k", row * 1001L);
        record.put("d", row / 4.0);
        record.put("f", row / 2f);
        record.put("b", row % 3 == 0);
        record.put("l", List.of("x" + row));
        record.put("s", text(row));
        out.append(record);
      }
    }
    return path;
  }

  /** Checks every row, and returns their number. */
  private static int read(Path path) throws IOException {
    TableFile file =
        new AvroFormat()
            .inspect(
                List.of(Scans.planned(path)),
                Scans.OPTIONS,
                note -> {},
                RunContext.alone(Scans.CONF))
            .get(0);
    assertThat(file.readMemory(List.of(0))).isLessThan(6 << 20);
    int rows = 0;
    Slice view = new Slice();
    for (Chunk chunk : file.chunks(1 << 20)) {
      try (BatchReader in = file.read(chunk, Scans.all(file, Scan.RangeTest.ANY), Scans.CONF)) {
        for (Batch batch = in.next(); batch != null; batch = in.next()) {
          assertThat(((BytesVector) batch.columns[5]).bytes.length).isLessThan(2 << 20);
          for (int row = 0; row < batch.size; row++, rows++) {
            boolean isRight =
                ((LongVector) batch.columns[0]).values[row] == rows * 1001L
                    && ((LongVector) batch.columns[1]).values[row]
                        == Double.doubleToLongBits(rows / 4.0)
                    && ((LongVector) batch.columns[2]).values[row]
                        == Float.floatToIntBits(rows / 2f)
                    && Arrays.equals(
                        batch.columns[5].cell(row, view).copy(), text(rows).getBytes(UTF_8));
            if (!isRight) {
              return rows;
            }
          }
        }
      }
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "snappy", "deflate", "zstandard", "xz", "bzip2"})
  void everyCodecIsReadInPieces(String codec) throws IOException {
    int rows = codec.equals("bzip2") ? 4_000 : 40_000;
    assertThat(read(write(codec, rows))).isEqualTo(rows);
  }

  @Test
  void damageAtTheEndOfALongBlockIsFound() throws IOException {
    Path path = write("snappy", 40_000);
    byte[] bytes = Files.readAllBytes(Workspace.local(path).toPath());
    bytes[bytes.length - 17] ^= 1;
    Files.write(Workspace.local(path).toPath(), bytes);
    assertThatThrownBy(() -> read(path))
        .isInstanceOf(BadRow.class)
        .hasMessageContaining("wrong checksum");
  }

  @Test
  void snappyAgreesWithItsLibraryAndSurvivesDamage() throws IOException {
    Random random = new Random(1);
    ByteBuilder plain = new ByteBuilder();
    while (plain.length() < 400_000) {
      byte[] piece = new byte[1 + random.nextInt(random.nextInt(40) == 0 ? 9000 : 30)];
      random.nextBytes(piece);
      for (int times = random.nextInt(4); times >= 0; times--) {
        plain.write(piece);
      }
    }
    byte[] stored = Snappy.compress(plain.toByteArray());
    assertThat(unpack(stored)).isEqualTo(plain.toByteArray());
    for (int round = 0; round < 60; round++) {
      byte[] damaged = Arrays.copyOf(stored, stored.length - (round % 4 == 0 ? round + 1 : 0));
      damaged[random.nextInt(round % 2 == 0 ? 200 : damaged.length)] = (byte) random.nextInt();
      if (Snappy.isValidCompressedBuffer(damaged)) {
        assertThat(unpack(damaged)).isEqualTo(Snappy.uncompress(damaged));
      } else {
        assertThatThrownBy(() -> unpack(damaged)).isInstanceOf(IOException.class);
      }
    }
  }

  @Test
  void snappyMayCopyFromFarBack() throws IOException {
    byte[] literal = new byte[300_000];
    new Random(2).nextBytes(literal);
    ByteBuffer stored = ByteBuffer.allocate(literal.length + 13).order(ByteOrder.LITTLE_ENDIAN);
    int size = literal.length + 64;
    stored.put((byte) (size | 0x80)).put((byte) (size >> 7 | 0x80)).put((byte) (size >> 14));
    stored.put((byte) 0xFC).putInt(literal.length - 1).put(literal);
    stored.put((byte) 0xFF).putInt(literal.length - 5);
    assertThat(unpack(stored.array())).isEqualTo(Snappy.uncompress(stored.array()));
  }

  private static byte[] unpack(byte[] stored) throws IOException {
    return new SnappyStream(() -> new ByteArrayInputStream(stored)).readAllBytes();
  }
}
