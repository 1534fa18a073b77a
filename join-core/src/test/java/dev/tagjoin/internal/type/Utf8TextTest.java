package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Utf8;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8TextTest {
  private static final int[] BYTES = {
    'a', 'a', 'a', 0x7F, 0x80, 0xA9, 0xBF, 0xC0, 0xC1, 0xC2, 0xC3, 0xDF, 0xE0, 0xED, 0xF0, 0xFF
  };

  @Test
  void agreesWithTheLibraryAtAnyOffset() {
    Random random = new Random(1);
    for (int round = 0; round < 200_000; round++) {
      byte[] bytes = (round % 2 == 0 ? "aéééaaéaaaaaaaéé" : "aé北aaaaé😀aaaaaé").getBytes(UTF_8);
      bytes[random.nextInt(bytes.length)] = (byte) BYTES[random.nextInt(BYTES.length)];
      int from = random.nextInt(bytes.length);
      int to = random.nextInt(from, bytes.length + 1);

      assertThat(Utf8Text.isValid(bytes, from, to))
          .isEqualTo(Utf8.isWellFormed(bytes, from, to - from));
    }
  }
}
