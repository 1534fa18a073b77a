package dev.tagjoin.internal.planner;

import static java.util.Objects.requireNonNull;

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
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.option.Feed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lookup as the client has read it.
 *
 * @param counted the bits of the sources whose counts are complete. The others have rows that a
 *     task must reject or write.
 */
record LoadedLookup(Lookup lookup, Tally counts, int counted) {
  private static final long MIN_SHARE = 8 << 20;

  /** A large input has this many chunks for each core, so that a slower core can take fewer. */
  private static final int CHUNKS_OF_A_CORE = 16;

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
          && (seen.nullKey == 0
              || step.holdsNullKeys()
              || !(writesUnmatched || join.needs().writesAlone(source)))) {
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

  /** Reads one source into the lookup on several cores. */
  private record Loader(
      Lookup lookup, int source, KeyedInput input, long memory, TaskContext context) {
    @Nullable SourceTally load(Listing listing) throws IOException, InterruptedException {
      int cores =
          (int)
              Longs.min(
                  Runtime.getRuntime().availableProcessors(),
                  listing.size() / MIN_SHARE + 1,
                  Machine.clientReaders(input.readMemory(listing)));
      List<Chunk> chunks = cut(listing, cores);
      if (cores > 1 && chunks.stream().allMatch(Chunk::isCheapToStart)) {
        chunks = cut(listing, cores * CHUNKS_OF_A_CORE);
      }
      List<Reader> readers = new ArrayList<>();
      while (readers.size() < cores) {
        readers.add(new Reader());
      }
      if (!Parallel.inTurns(chunks, readers)) {
        return null;
      }
      SourceTally all = new SourceTally();
      readers.forEach(reader -> all.add(reader.scan.counts()));
      return all;
    }

    private static List<Chunk> cut(Listing listing, int count)
        throws IOException, InterruptedException {
      return listing.chunks(Math.max(MIN_SHARE / 2, listing.size() / count + 1));
    }

    /** One core's reader. It stops when the lookup outgrows its memory. */
    private final class Reader implements Parallel.Worker<Chunk> {
      private final SourceScan scan = new SourceScan(input, context, () -> {});
      private final Lookup.Feed feed = lookup.new Feed(source);

      Reader() throws IOException {}

      @Override
      public boolean take(int index, Chunk chunk) throws IOException, InterruptedException {
        feed.startChunk(index);
        return scan.read(chunk, Long.MAX_VALUE, this::keep);
      }

      private boolean keep(KeyedBatch batch) {
        feed.add(batch);
        return !Thread.currentThread().isInterrupted() && lookup.memory() <= memory;
      }
    }
  }
}
