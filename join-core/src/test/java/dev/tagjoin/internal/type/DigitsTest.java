package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.math.BigDecimal;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DigitsTest {
  @Test
  void writesWhatBigDecimalWrites() {
    Random random = new Random(1);
    LongStream edges =
        LongStream.iterate(1, ten -> ten * 10)
            .limit(19)
            .flatMap(ten -> LongStream.of(ten - 1, ten, -ten, Long.MIN_VALUE, Long.MAX_VALUE));
    LongStream.concat(
            edges, random.longs(50_000).map(number -> number >> random.nextInt(Long.SIZE)))
        .forEach(
            number -> {
              for (int scale : new int[] {0, random.nextInt(22)}) {
                ByteBuilder text = new ByteBuilder(0);
                Digits.write(number, scale, text);

                assertThat(text.viewIn(new Slice()).text())
                    .isEqualTo(BigDecimal.valueOf(number, scale).toPlainString());
              }
            });
  }

  @Test
  void readsTheDigitsBeforeAnyOtherByte() {
    for (int count = 0; count <= Long.BYTES; count++) {
      for (int other = 0; other < 256; other += other == '0' - 1 ? 11 : 1) {
        byte[] text = "908172635".getBytes(UTF_8);
        text[count] = (byte) other;
        long word = Words.longAt(text, 0);

        assertThat(Digits.countIn(word)).isEqualTo(count);
        assertThat(Digits.append(4, word, count))
            .isEqualTo(Long.parseLong("4" + "90817263".substring(0, count)));
      }
    }
  }
}
