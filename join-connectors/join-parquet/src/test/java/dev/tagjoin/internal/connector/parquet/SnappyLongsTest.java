package dev.tagjoin.internal.connector.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyLongsTest {
  @Test
  void theLibraryReadsLongsOfEveryWidth() throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      ByteBuilder page = new ByteBuilder();
      int first = random.nextInt(100);
      page.write(new byte[first]);
      long value = random.nextLong();
      for (int count = random.nextInt(200); count >= 0; count--) {
        value ^= random.nextLong() >>> 1 >>> random.nextInt(Long.SIZE);
        page.write(Longs.toByteArray(Long.reverseBytes(value)));
      }
      ByteBuilder out = new ByteBuilder(0);
      SnappyLongs.compress(page, first, out);

      assertThat(Snappy.uncompress(out.toByteArray())).isEqualTo(page.toByteArray());
    }
  }
}
