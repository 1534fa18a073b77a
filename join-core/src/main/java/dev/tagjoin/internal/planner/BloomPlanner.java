package dev.tagjoin.internal.planner;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.hash.BloomFilter;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.option.Bloom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides whether a Bloom filter of the build keys should keep probe rows out of the shuffle. */
final class BloomPlanner {
  private static final long MIN_PRUNED_BYTES = 32 << 20;

  // These costs are in units of shuffling one byte: that of reading a stored byte, and of a key's
  // hash and its place in the filter.
  private static final double READ_COST = 0.5;
  private static final double KEY_COST = 6;

  /** A filter must promise so many times its cost, since the share of matches is only estimated. */
  private static final double MARGIN = 1.5;

  /** So large a share of the rows may pass the filter in places that the sample has not seen. */
  private static final double UNSEEN_SHARE = 0.05;

  private final JoinSpec join;
  private final Bloom wish;
  private final Obstacles obstacles;
  private final List<Sample> samples;
  private final long maxBytes;
  private boolean provedUseless;
  private double passingShare = 1;

  BloomPlanner(
      JoinSpec join, Bloom wish, Obstacles obstacles, List<Sample> samples, Machine machine) {
    this.join = join;
    this.wish = wish;
    this.obstacles = obstacles;
    this.samples = samples;
    maxBytes = Longs.min(256 << 20, machine.taskHeap() / 16, Machine.clientHeap() / 8);
  }

  /** Tries the filter that was built on the sample, which tells whether and how well it prunes. */
  void tryOut(BloomFilter filter, int probeSource) {
    Sample probe = samples.get(probeSource);
    long passing =
        probe.keys().entrySet().stream()
            .filter(key -> filter.mayHave(key.getKey().slice().hash()))
            .mapToLong(Map.Entry::getValue)
            .sum();
    double pruned = 1 - passing / (double) Math.max(1, probe.seen());
    provedUseless |=
        wish == Bloom.AUTO && pruned * probe.shippedBytes() < MARGIN * KEY_COST * probe.rows();
    passingShare = provedUseless ? 1 : Math.min(1, 1 - pruned + UNSEEN_SHARE);
  }

  /** Returns the samples of the rows that are shuffled, as far as a filter has been tried. */
  List<Sample> shuffled(int probeSource) {
    List<Sample> all = new ArrayList<>(samples);
    all.set(probeSource, all.get(probeSource).prunedTo(passingShare));
    return all;
  }

  /** Returns the filter's size in longs, or 0 for none, and adds the reason to the list. */
  int words(List<Integer> arrival, List<String> reasons) {
    int probeSource = arrival.get(arrival.size() - 1);
    List<Sample> buildSamples =
        arrival.stream().limit(arrival.size() - 1L).map(samples::get).toList();
    long bytes =
        Math.max(
            1 << 10,
            buildSamples.stream().mapToLong(Sample::rows).sum()
                * BloomFilter.BITS_PER_KEY
                / Byte.SIZE);
    String against =
        wish == Bloom.OFF
            ? "it is turned off"
            : provedUseless
                ? "the filter turned out to let most rows pass"
                : obstacles.toPruning(probeSource);
    if (against != null && wish == Bloom.ON) {
      throw Arguments.invalid(
          "%s cannot serve this join: %s.\nUse %s.",
          Setting.BLOOM.to("on"), against, Setting.BLOOM.to("auto"));
    }
    if (against == null && wish == Bloom.AUTO) {
      against =
          bytes > 2 * maxBytes
              ? "the filter would not fit a task"
              : reasonNotToPrune(samples.get(probeSource), buildSamples);
    }
    reasons.add(
        against != null
            ? "Bloom filter: none, because " + against + "."
            : Message.of(
                    "Bloom filter: %s on %s",
                    Display.size(Math.min(bytes, maxBytes)), join.name(probeSource))
                + (wish == Bloom.ON ? ", as asked." : ", because few of its sampled keys match."));
    return against != null ? 0 : (int) (Math.min(bytes, maxBytes) / Long.BYTES);
  }

  private static @Nullable String reasonNotToPrune(Sample probe, List<Sample> buildSamples) {
    double cost =
        KEY_COST * probe.rows()
            + buildSamples.stream()
                .mapToDouble(build -> READ_COST * build.storedBytes() + KEY_COST * build.rows())
                .sum();
    double mostMatching = 1 - MARGIN * cost / Math.max(1, probe.shippedBytes());
    if (probe.shippedBytes() < MIN_PRUNED_BYTES || mostMatching <= 0) {
      return "building it would cost more than it could save";
    }
    double rate = 0;
    for (Sample sample : buildSamples) {
      long hits =
          probe.keys().entrySet().stream()
              .filter(key -> sample.keys().containsKey(key.getKey()))
              .mapToLong(Map.Entry::getValue)
              .sum();
      // A build key is in its sample only by this chance. One more hit is assumed, so that a
      // thin sample proves nothing.
      double chance = Math.min(1, sample.seen() / (double) Math.max(1, sample.rows()));
      rate += sample.rows() == 0 ? 0 : (hits + 1) / (chance * probe.seen());
    }
    return rate > mostMatching ? "the sample does not show that few rows match" : null;
  }
}
