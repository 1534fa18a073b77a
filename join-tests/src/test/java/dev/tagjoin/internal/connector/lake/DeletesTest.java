package dev.tagjoin.internal.connector.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Scans;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

class DeletesTest extends InWorkspace {
  static byte[] bitmaps(Roaring64NavigableMap positions) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(0xD1D33964);
    positions.serializePortable(out);
    return bytes.toByteArray();
  }

  static byte[] framed(int offset, byte[] bitmaps) {
    CRC32 sum = new CRC32();
    sum.update(bitmaps);
    return Bytes.concat(
        new byte[offset],
        Ints.toByteArray(bitmaps.length),
        bitmaps,
        Ints.toByteArray((int) sum.getValue()));
  }

  private Configuration withScratch() {
    Configuration conf = new Configuration();
    conf.set("mapreduce.cluster.local.dir", work.path("spills").toString());

    return conf;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 30})
  void vectorsAgreeWithTheRoaringLibrary(long heap) throws IOException {
    Random random = new Random(heap);
    Configuration conf = withScratch();
    for (int round = 0; round < 12; round++) {
      Roaring64NavigableMap deleted = new Roaring64NavigableMap();
      long base = round % 3 == 0 ? (1L << 32) - 100_000 : 0;
      int span = 40_000 * (round + 1);
      random
          .ints(random.nextInt(span / (round % 2 == 0 ? 4 : 400)), 0, span)
          .forEach(row -> deleted.addLong(base + row));
      deleted.addRange(base + span / 2, base + span / 2 + 1 + random.nextInt(span / 2));
      if (round % 4 > 0) {
        deleted.runOptimize();
      }
      DeleteMemory memory = new DeleteMemory(heap / 5, conf);
      PositionSet positions = new PositionSet(memory);
      new DeletionVector(
              Scans.planned(work.file("v" + round, framed(5, bitmaps(deleted)))), 5, null)
          .addTo(positions, conf);
      int[] rows = new int[span];
      int live = positions.listOthers(base + 3, span, rows);
      assertThat(Arrays.copyOf(rows, live))
          .isEqualTo(
              IntStream.range(0, span).filter(row -> !deleted.contains(base + 3 + row)).toArray());
      assertThat(memory.hasSpilled()).isEqualTo(heap == 1);
    }
  }

  @Test
  void keysBeyondTheBudgetGoToDisk() throws IOException {
    DeleteMemory memory = new DeleteMemory(400 << 10, withScratch());
    KeySet keys = new KeySet(memory);
    IntFunction<Slice> key =
        number ->
            Slice.of(("k" + number).repeat(number % 10_000 == 0 ? 20_000 : 1).getBytes(UTF_8));
    for (int number = 0; number < 100_000; number += 2) {
      keys.raise(key.apply(number), number);
      keys.raise(key.apply(number), 7);
    }
    assertThat(
            IntStream.range(0, 100_000)
                .filter(
                    number ->
                        keys.numberOf(key.apply(number))
                            != (number % 2 == 0 ? Math.max(7, number) : KeySet.ABSENT)))
        .isEmpty();
    assertThat(memory.hasSpilled()).isTrue();
  }
}
