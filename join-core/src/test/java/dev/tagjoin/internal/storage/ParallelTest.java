package dev.tagjoin.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Range;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 199, 200, 1001, Integer.MAX_VALUE})
  void rangesCoverEachIndexOnce(int size) throws IOException {
    List<Range<Integer>> ranges = new CopyOnWriteArrayList<>();

    Parallel.inRanges(size, 100, (from, to) -> ranges.add(Range.closedOpen(from, to)));

    ranges.sort(Comparator.comparing(Range::lowerEndpoint));
    int next = 0;
    for (Range<Integer> range : ranges) {
      assertThat(range.lowerEndpoint()).isEqualTo(next);
      assertThat(range.upperEndpoint() - next).isGreaterThanOrEqualTo(Math.min(size, 100));
      next = range.upperEndpoint();
    }
    assertThat(next).isEqualTo(size);
  }
}
