package dev.tagjoin.internal.client.plan;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.engine.lookup.Lookup;
import dev.tagjoin.internal.engine.tally.SourceTally;
import dev.tagjoin.internal.engine.tally.Tally;
import dev.tagjoin.internal.engine.task.ClientScan;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * A lookup as the client has read it.
 *
 * @param counted the bits of the sources whose counts are complete. The others have rows that a
 *     task must reject or write.
 */
record HeldRows(Lookup lookup, Tally counts, int counted) {
  /** Null if the rows outgrow {@code memory}. */
  static @Nullable HeldRows read(
      PlannedStep step,
      List<@Nullable Listing> listings,
      Planner planner,
      boolean writesUnmatched,
      TaskAttemptContext context)
      throws IOException, InterruptedException {
    JoinSpec join = step.join();
    long memory = planner.lookupMemory();
    List<Sample> held = step.plan().held().stream().map(planner.samples()::get).toList();
    Lookup lookup = new Lookup(step);
    if (held.stream().mapToLong(Sample::heldBytes).sum() <= memory) {
      lookup.expect(
          held.stream().mapToLong(Sample::rows).sum(),
          held.stream().mapToLong(Sample::shippedBytes).sum());
    }
    Tally counts = new Tally(join);
    int counted = 0;
    for (int source : step.plan().held()) {
      ClientScan scan = new ClientScan(join.sources().get(source).format(), context);
      ClientScan.Visitor keep =
          row -> {
            if (!row.nullKey) {
              lookup.add(source, row, scan.counts().read);
            }
            return lookup.memory() <= memory;
          };
      try {
        for (Chunk chunk : requireNonNull(listings.get(source)).chunks(Long.MAX_VALUE)) {
          if (!scan.read(chunk, Long.MAX_VALUE, keep)) {
            return null;
          }
        }
      } catch (BadRow unreadable) {
        throw unreadable.toError(join.name(source), "", context.getConfiguration());
      }
      lookup.endSource(source);
      SourceTally seen = scan.counts();
      if (seen.rejected == 0
          && (seen.nullKey == 0 || !(writesUnmatched || join.keepsLoneRows(source)))) {
        counts.sources[source].add(seen);
        counted |= 1 << source;
      }
    }
    return lookup.memory() <= memory ? new HeldRows(lookup, counts, counted) : null;
  }

  boolean isCounted(int source) {
    return (counted >> source & 1) != 0;
  }
}
