package dev.tagjoin.internal.buildside;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RankSortTest {
  @Property(seed = "1", tries = 60)
  void sortsAStretchByValuesAndThenByTies(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int size = 2 + random.nextInt(random.nextBoolean() ? 100 : 6000);
    int shift = random.nextInt(Long.SIZE);
    long[] drawn =
        random.longs(size).map(value -> value >> (random.nextInt(50) == 0 ? 0 : shift)).toArray();
    LongArray values = LongArray.onHeap(size);
    LongArray ids = LongArray.onHeap(size);
    for (int id = 0; id < size; id++) {
      values.set(id, drawn[id]);
      ids.set(id, id);
    }

    new RankSort(values, ids, LongArray::onHeap, (id, other) -> Integer.compare(other, id))
        .sort(1, size);

    List<Integer> expected =
        IntStream.range(1, size)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingLong(id -> drawn[id])
                    .thenComparing(Comparator.reverseOrder()))
            .toList();
    assertThat(ids.get(0)).isZero();
    assertThat(IntStream.range(1, size).mapToObj(slot -> (int) ids.get(slot)).toList())
        .isEqualTo(expected);
    assertThat(IntStream.range(0, size))
        .allMatch(slot -> values.get(slot) == drawn[(int) ids.get(slot)]);
  }
}
