package dev.tagjoin.internal.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainNumbersTest {
  private static OptionalLong stored(Type type, long digits, int scale) {
    VectorBuilder out = new VectorBuilder(Layout.WHOLE);
    boolean isAdded = PlainNumbers.of(type).add(digits, scale, out);
    assertThat(out.size()).isEqualTo(isAdded ? 1 : 0);
    return isAdded
        ? OptionalLong.of(Cells.whole(out.build().cell(0, new Slice())))
        : OptionalLong.empty();
  }

  @ParameterizedTest
  @CsvSource({"8, 127", "16, 32767", "32, 2147483647"})
  void anIntegerTakesTheWholeNumbersOfItsRange(int bits, long greatest) {
    Type type = Type.sized(Type.Kind.INTEGER, bits);
    assertThat(stored(type, greatest, 0)).hasValue(greatest);
    assertThat(stored(type, -greatest - 1, 0)).hasValue(-greatest - 1);
    assertThat(stored(type, greatest + 1, 0)).isEmpty();
    assertThat(stored(type, -greatest - 2, 0)).isEmpty();
    assertThat(stored(type, 10, 1)).isEmpty();
  }

  @Test
  void aDecimalTakesWhatFitsItsDigitsAndItsScale() {
    Type type = Type.decimal(5, 2);
    assertThat(stored(type, -999, 0)).hasValue(-99_900);
    assertThat(stored(type, 99_999, 2)).hasValue(99_999);
    assertThat(stored(type, 1000, 0)).isEmpty();
    assertThat(stored(type, 1, 3)).isEmpty();
    assertThat(stored(Type.decimal(18, 18), 19, 0)).isEmpty();
  }

  @Test
  void otherTypesAreLeftToACast() {
    assertThat(stored(Type.DATE, 1, 0)).isEmpty();
    assertThat(stored(Type.STRING, 0, 0)).isEmpty();
    assertThat(stored(Type.decimal(19, 0), 1, 0)).isEmpty();
  }
}
