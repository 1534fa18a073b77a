package dev.tagjoin.internal.exchange.sorted;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.util.IndexedSortable;

class MergeSorterTest {
  @Property(seed = "1", tries = 500)
  void sortsTheRangeAndNothingElse(
      @ForAll List<@IntRange(max = 40) Integer> values, @ForAll @IntRange(max = 5) int skipped) {
    int from = Math.min(skipped, values.size());
    List<Integer> sorted = new ArrayList<>(values);
    List<Integer> expected = new ArrayList<>(values);
    Collections.sort(expected.subList(from, values.size()));

    new MergeSorter()
        .sort(
            new IndexedSortable() {
              @Override
              public int compare(int a, int b) {
                return sorted.get(a).compareTo(sorted.get(b));
              }

              @Override
              public void swap(int a, int b) {
                Collections.swap(sorted, a, b);
              }
            },
            from,
            values.size());

    assertThat(sorted).isEqualTo(expected);
  }
}
