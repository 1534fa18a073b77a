package dev.tagjoin.internal.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.ImmutableLongArray;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.step.Tuning;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that would overload one reducer, and how to spread each: dealt out, or cut into
 * ranges of values.
 */
final class SkewFinder {
  // The share of a reducer's mean load above which a key is spread, and that a shard may have.
  private static final double HOT_SHARE = 0.2;
  // Fewer sightings are chance, and fewer rows cost nothing.
  private static final int MIN_SEEN = 8;
  private static final int MIN_ROWS = 32;
  private static final int MIN_COPIES = 20_000;
  // The client adds up what became of each copy of a single row, so there must not be more of them.
  private static final int MAX_DEFERRED_COPIES = 1 << 24;

  private final JoinSpec join;
  private final Needs needs;
  private final Spreading.@Nullable Axis axis;
  private final Obstacles obstacles;
  private final List<Sample> samples;
  private final Sizes sizes;
  private final int probeSource;
  private final double allRows;
  private final double hotRows;
  private final Map<Long, HotKeys.Spread> spreads = new LinkedHashMap<>();
  private double deferrable = MAX_DEFERRED_COPIES;

  SkewFinder(
      JoinSpec join, Obstacles obstacles, List<Sample> samples, Sizes sizes, int probeSource) {
    this.join = join;
    needs = join.needs();
    axis = needs.spreading() instanceof Spreading.Dealt dealt ? dealt.axis() : null;
    this.obstacles = obstacles;
    this.samples = samples;
    this.sizes = sizes;
    this.probeSource = probeSource;
    allRows = (double) samples.stream().mapToLong(Sample::rows).sum();
    hotRows = Math.max(MIN_ROWS, HOT_SHARE * allRows / sizes.reducers());
  }

  HotKeys find(Tuning tuning) {
    for (byte[] named : tuning.hotKeys()) {
      add(new ByteKey(Slice.of(named)), sizes.reducers());
    }
    for (Sample sample : tuning.findHotKeys() ? samples : List.<Sample>of()) {
      sample
          .keys()
          .forEach(
              (key, seen) -> {
                if (seen >= MIN_SEEN && sample.rowsOf(key) > hotRows) {
                  add(
                      key,
                      (int) Math.min(sizes.reducers(), Math.ceil(sample.rowsOf(key) / hotRows)));
                }
              });
    }
    return new HotKeys(List.copyOf(spreads.values()));
  }

  private void add(ByteKey key, int shards) {
    HotKeys.Spread known = spreads.get(key.slice().hash());
    if (known != null && known.shards() >= shards) {
      return;
    }
    double rows = samples.stream().mapToDouble(sample -> sample.rowsOf(key)).sum();
    RangeCutter cutter = axis != null ? new RangeCutter(samples, key) : null;
    // Copies may add as much to the shuffle as the key's rows and its pairs are.
    double allowed =
        cutter == null
            ? Double.POSITIVE_INFINITY
            : Math.max(
                MIN_COPIES, rows + (requireNonNull(axis).writesPairs() ? cutter.pairs() : 0));
    ImmutableLongArray cuts =
        cutter != null && canBeCut()
            ? cuts(cutter, rows, shards, Math.min(allowed, deferrable))
            : ImmutableLongArray.of();
    if (cutter != null && !cuts.isEmpty()) {
      deferrable -= cutter.copies(cuts);
      put(key, 0, cuts.length() + 1, cuts);
      return;
    }
    IntStream.concat(IntStream.of(probeSource), IntStream.range(0, join.size()))
        .boxed()
        .filter(this::canBeDealt)
        .max(Comparator.comparingDouble(source -> samples.get(source).rowsOf(key)))
        .ifPresent(
            dealt -> deal(key, dealt, shards, rows - samples.get(dealt).rowsOf(key), allowed));
  }

  private void deal(ByteKey key, int dealt, int wanted, double copied, double allowed) {
    boolean defers = needs.isPairwise() && needs.spreading() instanceof Spreading.Dealt;
    int shards =
        (int)
            Math.min(
                wanted, 1 + Math.min(allowed, defers ? deferrable : allowed) / Math.max(1, copied));
    if (shards > 1) {
      deferrable -= defers ? copied * (shards - 1) : 0;
      put(key, dealt, shards, ImmutableLongArray.of());
    }
  }

  private void put(ByteKey key, int dealt, int shards, ImmutableLongArray cuts) {
    long hash = key.slice().hash();
    spreads.put(
        hash, new HotKeys.Spread(hash, join.keyStyle().show(key.slice()), dealt, shards, cuts));
  }

  // The rows of a source whose keys must be unique are never dealt out to several reducers, since
  // no reducer would then see that a key repeats.
  private boolean canBeDealt(int source) {
    if (!(needs.spreading() instanceof Spreading.Dealt dealt)) {
      return join.uniqueKeys() == 0 && obstacles.canSettleLate(0);
    }
    return !join.hasUniqueKeys(source)
        && (dealt.sources() >> source & 1) != 0
        && (!needs.isPairwise() || obstacles.canSettleLate(1 - source));
  }

  private boolean canBeCut() {
    return axis != null
        && axis.mayCut()
        && obstacles.canSettleLate(1)
        && (obstacles.canSettleLate(0)
            || (samples.get(0).seen() > 0 && !samples.get(0).intervals()));
  }

  // A range has a bucket to itself, so a key takes its share of those. Then each range's rows stay
  // in the cache.
  private ImmutableLongArray cuts(
      RangeCutter cutter, double rows, int reducers, double allowedCopies) {
    // Rows at one value cannot be cut apart, so such a key is better dealt.
    if (cutter.mostAtOneValue() > Math.max(hotRows, rows / 2)) {
      return ImmutableLongArray.of();
    }
    int rounds =
        (int)
            Math.round(
                Math.min(rows / allRows * sizes.buckets(), cutter.values() / (double) MIN_SEEN)
                    / sizes.reducers());
    return cutter.cut(
        Math.min(sizes.buckets(), Math.max(reducers, rounds * sizes.reducers())), allowedCopies);
  }
}
