package dev.tagjoin.internal.client.plan;

import dev.tagjoin.internal.base.bytes.ByteKey;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.HotKeys;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.Tuning;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the keys that would overload one reducer, and how widely to spread each. */
final class SkewFinder {
  // The share of a reducer's mean load above which a key is spread, and that a shard may have.
  private static final double HOT_SHARE = 0.2;
  // Fewer sightings are chance, and fewer rows cost nothing.
  private static final int MIN_SEEN = 8;
  private static final int MIN_ROWS = 32;

  private final JoinSpec join;
  private final List<Sample> samples;
  private final int reducers;
  private final double hotRows;

  SkewFinder(JoinSpec join, List<Sample> samples, int reducers) {
    this.join = join;
    this.samples = samples;
    this.reducers = reducers;
    hotRows =
        Math.max(MIN_ROWS, HOT_SHARE * samples.stream().mapToLong(Sample::rows).sum() / reducers);
  }

  HotKeys find(Tuning tuning, int streamed) {
    Map<Long, HotKeys.Spread> spreads = new LinkedHashMap<>();
    for (byte[] named : tuning.hotKeys()) {
      add(new ByteKey(Slice.of(named)), reducers, streamed, spreads);
    }
    for (Sample sample : tuning.findHotKeys() ? samples : List.<Sample>of()) {
      sample
          .keys()
          .forEach(
              (key, seen) -> {
                if (seen >= MIN_SEEN && sample.rowsOf(key) > hotRows) {
                  add(
                      key,
                      (int) Math.min(reducers, Math.ceil(sample.rowsOf(key) / hotRows)),
                      streamed,
                      spreads);
                }
              });
    }
    return new HotKeys(List.copyOf(spreads.values()));
  }

  // A unique source is never dealt: its repeats could land on different shards unseen.
  private void add(ByteKey key, int shards, int streamed, Map<Long, HotKeys.Spread> spreads) {
    IntStream.concat(IntStream.of(streamed), IntStream.range(0, join.size()))
        .boxed()
        .filter(source -> !join.sources().get(source).unique())
        .max(Comparator.comparingDouble(source -> samples.get(source).rowsOf(key)))
        .ifPresent(
            dealt ->
                spreads.merge(
                    key.slice().hash(),
                    new HotKeys.Spread(
                        key.slice().hash(), join.keyStyle().show(key.slice()), dealt, shards),
                    (first, second) -> first.shards() >= second.shards() ? first : second));
  }
}
