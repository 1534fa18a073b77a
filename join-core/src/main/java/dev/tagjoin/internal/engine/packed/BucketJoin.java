package dev.tagjoin.internal.engine.packed;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.hold.Ranking;
import dev.tagjoin.internal.engine.match.IndexProbe;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.task.Task;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Hash-joins one bucket after another. A bucket that outgrows the budget goes to an {@link
 * Overflow}.
 */
final class BucketJoin {
  private final Task task;
  private final Matcher matcher;
  private final HashIndex table;
  private final IndexProbe probe;
  private final long budget;
  private final int streamed;
  private final int pairingBytes;
  // Only a held row can show that its key repeats.
  private final boolean holdsAll;
  private @Nullable Overflow overflow;
  private boolean streaming;
  private int depth;

  BucketJoin(Task task, Matcher matcher) {
    this.task = task;
    this.matcher = matcher;
    PlannedStep spec = task.mainStep();
    table = new HashIndex(spec.join().size());
    probe = new IndexProbe(table, matcher, task.outcomes());
    budget = spec.plan().sizes().memory();
    streamed = spec.plan().streamed();
    pairingBytes = spec.join().rule().isPairwise() ? Ranking.ROW_BYTES : 0;
    holdsAll = spec.join().sources().get(streamed).unique();
  }

  /** Takes a run of one source's frames, and returns their number. */
  int accept(int source, Slice frames) throws IOException, InterruptedException {
    if (overflow != null) {
      return overflow.accept(source, frames);
    }
    if (source == streamed && !holdsAll) {
      if (!streaming) {
        streaming = true;
        probe.checkUnique();
      }
      return probe.streamAll(frames);
    }
    task.outcomes().step();
    int rows = table.add(source, frames.bytes, frames.offset, frames.end());
    if (table.memory() + (long) table.rowCount() * pairingBytes > budget) {
      overflow = new Overflow(task, matcher, holdsAll, depth);
      overflow.takeOver(table);
    }
    return rows;
  }

  /** Ends the bucket. */
  void finish() throws IOException, InterruptedException {
    Overflow spilled = overflow;
    if (spilled != null) {
      overflow = null;
      depth++;
      spilled.finishInto(this);
      depth--;
      return;
    }
    if (!streaming) {
      probe.checkUnique();
    }
    probe.finish(holdsAll);
    table.clear();
    streaming = false;
  }
}
