package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both hash tables number their values as a plain map does. */
class ValueDictionaryTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 17, 1000, 1_000_000})
  void numbersLongs(int distinct) {
    for (int shift : new int[] {0, 20, 44}) {
      agreesWithAMap(
          new LongDictionary(Layout.WHOLE, 1 << 20),
          distinct,
          (number, cell) -> Cells.putWhole((number - 5L) << shift, cell));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 17, 1000, 1_000_000})
  void numbersBytes(int distinct) {
    // Values of each length up to 40, many of which differ only in their length or in one byte.
    agreesWithAMap(
        new BytesDictionary(),
        distinct,
        (number, cell) -> {
          byte[] bytes = new byte[number % 41];
          if (bytes.length > 0) {
            bytes[number / 41 / 256 % bytes.length] = (byte) (number / 41);
          }
          cell.write(bytes);
        });
  }

  private static void agreesWithAMap(
      ValueDictionary dictionary, int distinct, BiConsumer<Integer, ByteBuilder> cells) {
    Random random = new Random(distinct);
    Map<ByteBuffer, Integer> expected = new HashMap<>();
    for (int batch = 0; batch < 20; batch++) {
      VectorBuilder values = new VectorBuilder(dictionary.values().layout());
      int[] wanted = new int[1 + random.nextInt(Batch.MAX_ROWS)];
      for (int i = 1; i < wanted.length; i++) {
        ByteBuilder cell = new ByteBuilder();
        cells.accept(random.nextInt(distinct), cell);
        values.add(cell.viewIn(new Slice()));
        wanted[i] =
            expected.computeIfAbsent(ByteBuffer.wrap(cell.toByteArray()), key -> expected.size());
      }
      int[] ids = new int[wanted.length];
      dictionary.idsOf(values.build(), values.size(), ids, 1);
      assertThat(ids).isEqualTo(wanted);
    }
    assertThat(dictionary.size()).isEqualTo(expected.size());
    expected.forEach(
        (cell, id) ->
            assertThat(requireNonNull(dictionary.values().cell(id, new Slice())).copy())
                .isEqualTo(cell.array()));
  }
}
