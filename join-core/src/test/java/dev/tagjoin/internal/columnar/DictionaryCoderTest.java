package dev.tagjoin.internal.columnar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DictionaryCoderTest {
  private static final int ROWS = 500;

  private final DictionaryCoder coder = new DictionaryCoder();

  /** Codes one batch, and asserts that it keeps its values. */
  private Vector code(IntFunction<String> values) {
    VectorBuilder plain = new VectorBuilder(Layout.BYTES);
    for (int row = 0; row < ROWS; row++) {
      plain.add(values.apply(row) == null ? null : Slice.of(values.apply(row)));
    }
    Vector coded = coder.code(plain.build(), ROWS);
    for (int row = 0; row < ROWS; row++) {
      Slice cell = coded.cell(row, new Slice());
      assertThat(cell == null ? null : cell.text()).isEqualTo(values.apply(row));
    }
    return coded;
  }

  private Vector dictionaryOf(IntFunction<String> values) {
    return ((DictionaryVector) code(values)).dictionary;
  }

  @Test
  void aDictionaryIsAnotherObjectOnlyOnceItHasGrown() {
    assertThat(code(row -> null)).isInstanceOf(DictionaryVector.class);
    Vector first =
        dictionaryOf(row -> row % 7 == 0 ? null : "a value of some length".substring(row % 23));
    assertThat(dictionaryOf(row -> "")).isSameAs(first);
    assertThat(dictionaryOf(row -> "new" + row % 9)).isNotSameAs(first);
  }

  @Test
  void valuesWithTheSameFirstAndLastBytesStayApart() {
    assertThat(code(row -> "\0".repeat(row % 30))).isInstanceOf(DictionaryVector.class);
    assertThat(code(row -> "the start" + (1000 + row) + "the very end"))
        .isInstanceOf(DictionaryVector.class);
  }

  @Test
  void valuesThatNeverRepeatStayPlain() {
    assertThat(code(row -> "v" + row)).isInstanceOf(BytesVector.class);
    assertThat(code(row -> "v")).isInstanceOf(BytesVector.class);
  }

  @Test
  void longValuesStayPlain() {
    assertThat(code(row -> "v".repeat(100))).isInstanceOf(BytesVector.class);
  }

  @Test
  void itGivesUpOnceTheValuesAreMany() {
    List<Boolean> coded =
        IntStream.range(0, 20)
            .mapToObj(batch -> code(row -> batch + "-" + row / 2) instanceof DictionaryVector)
            .toList();
    assertThat(coded).startsWith(true, true).endsWith(false, false);
  }
}
