package dev.tagjoin.internal.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.columnar.HeldColumns;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.memory.MemoryAccount;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.option.Feed;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup as the client has read it.
 *
 * @param counted the bits of the sources whose counts are complete. The others have rows that a
 *     task must reject or write.
 */
record LoadedLookup(Lookup lookup, Tally counts, int counted) {
  private static final long MIN_SHARE = 8 << 20;

  /** A sample may understate a lookup's size by about this factor. */
  private static final int MISJUDGED = 4;

  /** Reads a step's build side; null if it outgrows the planner's memory for it. */
  static @Nullable LoadedLookup read(
      PlannedStep step,
      List<@Nullable Listing> listings,
      Planner planner,
      boolean writesUnmatched,
      TaskContext context)
      throws IOException, InterruptedException {
    JoinSpec join = step.join();
    long expected =
        step.exchange().buildSources().stream()
            .mapToLong(source -> planner.samples().get(source).lookupBytes(join))
            .sum();
    long room =
        MemoryAccount.unusedHeap(
            (long) (Math.min(planner.lookupMemory(), MISJUDGED * expected) / Sizing.PACKED_SHARE));
    long memory = Math.min(planner.lookupMemory(), (long) (room * Sizing.PACKED_SHARE));
    boolean fits = expected <= memory;
    Lookup lookup =
        new Lookup(
            step,
            source ->
                fits && source != step.exchange().probeSource()
                    ? (int) (planner.samples().get(source).rows() * 1.03)
                    : 0);
    int probeSource = step.exchange().probeSource();
    long probeRows = probeSource < 0 ? 0 : planner.samples().get(probeSource).rows();
    lookup.prepare(
        probeRows,
        source -> {
          long likely = planner.samples().get(source).lookupBytes(join);
          return new HeldColumns.Budget(Math.min(memory, likely + likely / 2), memory);
        });
    Tally counts = join.newTally();
    int counted = 0;
    for (int source : step.exchange().buildSources()) {
      SourceTally seen;
      try {
        seen =
            new Loader(lookup, source, join.sources().get(source).input(), memory, context)
                .load(requireNonNull(listings.get(source)));
      } catch (BadRow unreadable) {
        throw unreadable.toError(join.name(source), "", context.getConfiguration());
      }
      if (seen == null) {
        return null;
      }

      if (seen.rejected == 0
          && (seen.nullKey == 0 || !(writesUnmatched || join.needs().writesAlone(source)))) {
        counts.sources[source].add(seen);
        counted |= 1 << source;
      }
    }
    lookup.seal(probeRows, Math.max(0, memory - lookup.memory()));
    return (planner.shipsLookup() ? lookup.memoryOfCopy() : lookup.memory()) <= memory
        ? new LoadedLookup(lookup, counts, counted)
        : null;
  }

  boolean isCounted(int source) {
    return (counted >> source & 1) != 0;
  }

  /** Reads one source into the lookup, a share of its chunks on each core. */
  private record Loader(
      Lookup lookup, int source, KeyedInput input, long memory, TaskContext context) {
    @Nullable SourceTally load(Listing listing) throws IOException, InterruptedException {
      int cores =
          (int)
              Longs.min(
                  Runtime.getRuntime().availableProcessors(),
                  listing.size() / MIN_SHARE + 1,
                  Machine.clientReaders(input.readMemory(listing)));
      List<Chunk> chunks = listing.chunks(listing.size() / cores + 1);
      List<List<Chunk>> shares =
          Lists.partition(chunks, Math.max(1, (chunks.size() + cores - 1) / cores));
      List<SourceTally> counts =
          Parallel.map(
              IntStream.range(0, shares.size()).boxed().toList(),
              number -> read(number, shares.get(number)));
      SourceTally all = new SourceTally();
      counts.forEach(all::add);
      return counts.size() == shares.size() ? all : null;
    }

    private @Nullable SourceTally read(int number, List<Chunk> share)
        throws IOException, InterruptedException {
      SourceScan scan = new SourceScan(input, context, () -> {});
      Lookup.Feed feed = lookup.new Feed(source, number);
      SourceScan.Visitor keep =
          batch -> {
            feed.add(batch);
            return !Thread.currentThread().isInterrupted() && lookup.memory() <= memory;
          };
      for (Chunk chunk : share) {
        if (!scan.read(chunk, Long.MAX_VALUE, keep)) {
          return null;
        }
      }

      return scan.counts();
    }
  }
}
