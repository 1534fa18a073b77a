package dev.tagjoin.internal.connector;

import static dev.tagjoin.testing.Scans.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.sun.management.ThreadMXBean;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Scans;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Changes and cuts the bytes of small files. Each gives rows or an error with its name, in little
 * memory.
 */
class DamagedFilesTest extends InWorkspace {
  private static final int ROUNDS = Integer.getInteger("rounds", 250);
  private static final long MOST_ALLOCATED = 96 << 20;

  @ParameterizedTest
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @CsvSource({
    "PARQUET,",
    "PARQUET,none",
    "PARQUET,zstd",
    "ORC,",
    "ORC,none",
    "ORC,snappy",
    "ORC,lz4",
    "AVRO,",
    "AVRO,none",
    "AVRO,snappy",
    "AVRO,xz",
    "JSONL,",
    "JSONL,snappy",
    "CSV,",
    "CSV,lz4",
    "CSV,gzip"
  })
  void damageGivesRowsOrNamesTheFile(Peer peer, @Nullable String codec) throws Exception {
    Random random = new Random(Long.getLong("seed", 0) + Objects.hash(peer.name(), codec));
    Field row =
        Field.of(
            "",
            Field.Sort.STRUCT,
            Stream.concat(
                    Stream.of(Field.of("k", Field.Sort.INT)),
                    IntStream.range(0, 8).mapToObj(n -> Field.random("_" + n, 2, random)))
                .toArray(Field[]::new));
    Path sound =
        peer.write(
            row,
            Stream.<Map<String, ?>>generate(() -> row.drawRow(true, random)).limit(60).toList(),
            work.fresh());
    sound = codec == null ? sound : rewritten(peer, sound, codec);
    byte[] whole = Files.readAllBytes(Workspace.local(sound).toPath());

    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (int round = 0; round < ROUNDS; round++) {
      Path damaged = work.file("damaged-" + sound.getName(), damage(whole, random));
      long before = thread.getCurrentThreadAllocatedBytes();
      try {
        for (TableFile file : Scans.inspect(peer, damaged)) {
          Scans.jsonOf(file, Math.max(2000, whole.length / 2));
        }
      } catch (BadRow bad) {
        assertThat(bad.file()).endsWith(damaged.getName());
      } catch (InvalidJoinException refused) {
        assertThat(peer.isText()).as("%s", refused).isTrue();
        assertThat(refused).hasMessageContaining(damaged.getName());
      }
      assertThat(thread.getCurrentThreadAllocatedBytes() - before)
          .as("round %d", round)
          .isLessThan(MOST_ALLOCATED);
    }
  }

  private Path rewritten(Peer peer, Path path, String codec) throws IOException {
    TableFile file = Scans.inspect(peer, path).get(0);
    WriterFactory layout =
        Scans.formatOf(peer).layout(file.schema(), new WriteOptions(codec, ",", true, false), CONF);
    Path copy = work.fresh().suffix(layout.suffix());
    try (BatchWriter writer = layout.create(Storage.create(copy, CONF), 1 << 24, CONF)) {
      Scans.write(Scans.rowsOf(file, Long.MAX_VALUE), file.schema(), writer);
    }
    return copy;
  }

  // Lengths and counts lie at a file's two ends, so those get half of the changes.
  private static byte[] damage(byte[] whole, Random random) {
    int at =
        random.nextBoolean()
            ? random.nextInt(whole.length)
            : Math.floorMod(random.nextInt(-600, 200), whole.length);
    int end = Math.min(whole.length, at + 1 + random.nextInt(8));
    byte[] bytes = whole.clone();
    switch (random.nextInt(6)) {
      case 0 -> {
        return Bytes.concat(
            Arrays.copyOf(whole, at),
            Arrays.copyOfRange(whole, random.nextBoolean() ? end : whole.length, whole.length));
      }
      case 1 -> Arrays.fill(bytes, at, end, (byte) 0xFF);
      case 2 -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      default -> bytes[at] = (byte) random.nextInt(256);
    }
    return bytes;
  }
}
