package dev.tagjoin.internal.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.testing.Specs;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The planner at sizes that no test machine holds. */
class SizingTest {
  private static final long MIB = 1 << 20;
  private static final long TERABYTE = 1_000_000_000_000L;
  private static final int ROW_BYTES = 100;

  private static Sample sample(long bytes) {
    return new Sample(
        bytes,
        bytes / ROW_BYTES,
        new Sample.RowSize(ROW_BYTES, ROW_BYTES, 0),
        Map.of(),
        0,
        Map.of(),
        false);
  }

  private static Sizes sizes(Machine machine, long probeSource, long buildSource) {
    Tuning tuning = new Tuning(Strategy.AUTO, List.of(), Bloom.AUTO, true, List.of(), 0, 0, 0);
    return new Sizing(machine, tuning, List.of(sample(probeSource), sample(buildSource)))
        .sizes(Strategy.PACKED, sample(buildSource).buildBytes());
  }

  @Test
  void tenTerabytesByOneAsTheManualHasIt() {
    Sizes sizes = sizes(new Machine(0, 2048 * MIB, 0), 10 * TERABYTE, TERABYTE);

    assertThat(sizes)
        .isEqualTo(
            new Sizes(1000, 32_000, 256 * MIB, 1_100_000_001, 256 * MIB, 512 * MIB, 2048 * MIB));
    assertThat(sample(TERABYTE).buildBytes() / sizes.buckets()).isLessThan(sizes.memory());
  }

  @Test
  void theTasksOfABroadcastShareTheStreamedSideEvenly() {
    Sizing sizing =
        new Sizing(
            new Machine(2, 1024 * MIB, 0),
            Specs.AUTO,
            List.of(sample(60 * MIB), sample(200 * MIB)));

    assertThat(sizing.ofBroadcast(1).splitSize()).isEqualTo(100 * MIB + 1);
  }

  @Test
  void aClustersTasksGetAboutAGibibyteEach() {
    Sizes sizes = sizes(new Machine(0, 1024 * MIB, 0), 9000 * MIB, 1000 * MIB);

    assertThat(sizes.reducers()).isEqualTo(10);
    assertThat(sizes.splitSize()).isEqualTo(1000 * MIB + 1);
  }

  @Test
  void largePagesTakeTheirRoomFromTheBuffers() {
    Machine machine = new Machine(1, 200 * MIB, 0);

    Sizes sizes = sizes(machine.withFiles(120 * MIB), 9000 * MIB, 1000 * MIB);

    // The sort buffer is cut to one split's output, which is just under its ceiling of 40 MiB.
    assertThat(sizes.sortBuffer()).isEqualTo(41_124_548);
    assertThat(sizes.blockMemory()).isEqualTo(15 * MIB);
    assertThat(sizes.memory()).isEqualTo(25 * MIB);
    assertThat(machine.withFiles(40 * MIB).heapBesideFiles()).isEqualTo(200 * MIB);
  }

  @Test
  void aGlanceAtNarrowRowsDoesNotShrinkTheShuffle() {
    Sample keys = sample(ROW_BYTES * 1000);

    assertThat(keys.withSizeFrom(sample(ROW_BYTES * 8000)).shippedBytes())
        .isEqualTo(ROW_BYTES * 8000);
    assertThat(keys.withSizeFrom(sample(ROW_BYTES * 10)).shippedBytes())
        .isEqualTo(ROW_BYTES * 1000);
  }

  @ParameterizedTest
  @ValueSource(longs = {200, 819, 2048, 16_384})
  void blocksHoldManyRowsAndBuffersFitATask(long heapMib) {
    for (long probeSource = 1000 * MIB; probeSource <= 100 * TERABYTE; probeSource *= 10) {
      for (int slots : new int[] {0, 2}) {
        Sizes sizes = sizes(new Machine(slots, heapMib * MIB, 0), probeSource, probeSource / 10);

        assertThat(sizes.blockMemory() / 2 / sizes.buckets())
            .isGreaterThanOrEqualTo(20 * ROW_BYTES);
        assertThat(sizes.buckets() % sizes.reducers()).isZero();
        assertThat(sizes.blockMemory() + sizes.sortBuffer()).isLessThanOrEqualTo(heapMib * MIB / 2);
        assertThat(sizes.memory()).isLessThanOrEqualTo(heapMib * MIB / 4);
      }
    }
  }

  @Test
  void aLookupFitsTheClientHoweverLargeTheContainersAre() {
    Tuning tuning = new Tuning(Strategy.AUTO, List.of(), Bloom.AUTO, true, List.of(), 0, 0, 0);
    Sizing sizing =
        new Sizing(new Machine(0, TERABYTE, 0), tuning, List.of(sample(TERABYTE), sample(MIB)));
    assertThat(sizing.lookupMemory(false))
        .isEqualTo(Math.min(1024 * MIB, Runtime.getRuntime().maxMemory() / 5));
  }

  @Test
  void aPrunedSourceNeedsLittleRoomInItsMappers() {
    Machine machine = new Machine(2, 1024 * MIB, 0);
    Sample large = sample(1000 * MIB);
    Function<Sample, Long> sortBuffer =
        probe ->
            new Sizing(machine, Specs.AUTO, List.of(probe, sample(MIB)))
                .sizes(Strategy.PACKED, MIB)
                .sortBuffer();

    assertThat(sortBuffer.apply(large.prunedTo(0.05)) * 5).isLessThan(sortBuffer.apply(large));
  }
}
