package dev.tagjoin.internal.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DistinctKeysTest {
  @ParameterizedTest
  @CsvSource({"1, false", "5000, true", "40000, false", "300000, false", "300000, true"})
  void theEstimateIsALittleAboveTheKeysHoweverOftenTheyRepeat(int keys, boolean ofText) {
    DistinctKeys distinct = new DistinctKeys();
    VectorBuilder batch = new VectorBuilder(ofText ? Layout.BYTES : Layout.WHOLE);
    for (int row = 0; row < 3 * keys; row++) {
      if (ofText) {
        batch.add(Slice.of("customer " + row % keys));
      } else {
        batch.addLong(row % keys);
      }
      if (batch.size() == Batch.MAX_ROWS || row == 3 * keys - 1) {
        distinct.add(batch.build(), batch.size());
        batch.clear();
      }
    }

    assertThat(distinct.upperEstimate()).isBetween((long) keys, (long) (keys * 1.1) + 7000);
  }
}
