package dev.tagjoin.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Range;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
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

  @Test
  void workersInTurnsTakeEachItemOnce() throws IOException {
    List<Integer> items = ContiguousSet.closedOpen(0, 500).asList();
    List<Integer> taken = new CopyOnWriteArrayList<>();
    Parallel.Worker<Integer> worker = (index, item) -> index == item && taken.add(item);

    assertThat(Parallel.inTurns(items, List.of(worker, worker, worker))).isTrue();

    assertThat(taken).containsExactlyInAnyOrderElementsOf(items);
    assertThat(Parallel.inTurns(List.of(0, 1, 7, 3), List.of(worker, worker))).isFalse();
  }

  @RepeatedTest(10)
  void theFirstItemsFailureCountsAlsoIfItHappensLast() {
    CountDownLatch laterHasFailed = new CountDownLatch(1);
    Parallel.Worker<String> worker =
        (index, item) -> {
          if (item.equals("first")) {
            laterHasFailed.await();
          }
          laterHasFailed.countDown();
          throw new IOException(item);
        };

    assertThatThrownBy(() -> Parallel.inTurns(List.of("first", "later"), List.of(worker, worker)))
        .isInstanceOf(IOException.class)
        .hasMessage("first");
  }
}
