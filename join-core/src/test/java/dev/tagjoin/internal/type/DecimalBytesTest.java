package dev.tagjoin.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecimalBytesTest {
  private static long digitsOf(String base64, int precision) {
    ByteBuilder out = new ByteBuilder();
    new DecimalBytes(Type.STRING, Type.decimal(precision, 2)).apply(Slice.of(base64), out);
    return Cells.whole(out.viewIn(new Slice()));
  }

  private static String spelled(long digits) {
    return Base64.getEncoder().encodeToString(BigInteger.valueOf(digits).toByteArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
  void bytesOfEachLengthGiveTheNumberThatJavaReads(int length) {
    Random random = new Random(length);
    byte[] bytes = new byte[length];
    for (int draw = 0; draw < 500; draw++) {
      random.nextBytes(bytes);
      long digits = new BigInteger(bytes).longValueExact();
      assertThat(digitsOf(Base64.getEncoder().encodeToString(bytes), 18)).isEqualTo(digits);
      assertThat(digitsOf(Base64.getEncoder().withoutPadding().encodeToString(bytes), 18))
          .isEqualTo(digits);
    }
  }

  @Test
  void aNumberWithMoreDigitsThanItsColumnIsRefused() {
    assertThat(digitsOf(spelled(99_999), 5)).isEqualTo(99_999);
    assertThat(digitsOf(spelled(-99_999), 5)).isEqualTo(-99_999);
    assertThatThrownBy(() -> digitsOf(spelled(100_000), 5)).hasMessageContaining("1000.00");
    assertThatThrownBy(() -> digitsOf(spelled(-100_000), 5)).hasMessageContaining("-1000.00");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "====",
        "A===",
        "=AAA",
        "AA=A",
        "AA-_",
        "1.25",
        " AAA",
        "AAé",
        "AA==AAAA",
        "!AAAAAAA"
      })
  void textThatIsNotBase64IsRefused(String text) {
    assertThatThrownBy(() -> digitsOf(text, 18)).hasMessageContaining("Base64");
  }
}
