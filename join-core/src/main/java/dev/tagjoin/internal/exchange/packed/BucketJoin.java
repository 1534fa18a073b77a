package dev.tagjoin.internal.exchange.packed;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hash-joins one bucket after another. A bucket that outgrows the budget goes to an {@link
 * Overflow}.
 */
final class BucketJoin {
  private final Task task;
  private final Matcher matcher;
  private final MatchOutput matchOutput;
  private final SerializedRows[] buildRows;
  private final SerializedRows probe;
  private final int[] keys = new int[Batch.MAX_ROWS];
  private final long budget;
  private final int probeSource;
  private final int bytesPerRow;
  private final boolean holdsAll;
  private @Nullable BuildSide side;
  private KeyTable.@Nullable Finder finder;
  private @Nullable Overflow overflow;
  private long memory;
  private int depth;

  BucketJoin(Task task) {
    this.task = task;
    matcher = task.matcher();
    matchOutput = task.matchOutput();
    JoinSpec join = task.mainStep().join();
    budget = task.buildMemory();
    probeSource = task.mainStep().exchange().probeSource();
    buildRows = new SerializedRows[join.size()];
    Arrays.setAll(buildRows, join::rowsInMemory);
    probe = join.rowsInMemory(task.mainStep().exchange().last());
    bytesPerRow = KeyIndex.ROW_BYTES + (join.needs().isPairwise() ? Ranking.ROW_BYTES : 0);
    // Only build rows show that a key repeats.
    holdsAll = probeSource != Exchange.NO_SOURCE && join.hasUniqueKeys(probeSource);
  }

  /** Takes a run of one source's frames, and returns their number. */
  int accept(int source, Slice frames) throws IOException, InterruptedException {
    if (overflow != null) {
      return overflow.accept(source, frames);
    }
    if (source == probeSource && !holdsAll) {
      int rows = probe.addAll(frames);
      if (probe.isFullBatch()) {
        probeWaitingRows();
      }
      return rows;
    }
    matchOutput.tick();
    int rows = buildRows[source].addAll(frames);
    memory += frames.length + (long) rows * bytesPerRow;
    if (memory > budget) {
      overflow = new Overflow(task, depth);
      overflow.takeOver(index());
      clear();
      for (SerializedRows each : buildRows) {
        each.release();
      }
    }
    return rows;
  }

  private BuildSide index() throws IOException {
    if (side == null) {
      KeyIndex index =
          KeyIndex.of(buildRows, Arrays.stream(buildRows).mapToInt(SerializedRows::size).toArray());
      side = new BuildSide(buildRows, index, null);
      finder = index.finder();
      matcher.checkUnique(side);
    }
    return side;
  }

  private void probeWaitingRows() throws IOException, InterruptedException {
    BuildSide built = index();
    for (int first = 0; first < probe.size(); first += keys.length) {
      int count = Math.min(keys.length, probe.size() - first);
      requireNonNull(finder).find(probe.keys(first, count), count, keys);
      matcher.probe(built, probe, first, count, keys);
    }
    matchOutput.flush();
    probe.clear();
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
    probeWaitingRows();
    BuildSide built = index();
    for (int key = 0; key < built.index().keyCount(); key++) {
      matchOutput.tick();
      if (holdsAll) {
        probeHeldRows(built, key);
      } else {
        matcher.finish(built, key);
      }
    }
    matchOutput.flush();
    clear();
  }

  /** Probes and ends a key whose probe rows are held too. */
  private void probeHeldRows(BuildSide built, int key) throws IOException, InterruptedException {
    keys[0] = built.present(key) == 1 << probeSource ? KeyTable.MISSING : key;
    for (int slot = built.index().from(probeSource, key);
        slot < built.index().to(probeSource, key);
        slot++) {
      matcher.probe(built, built.store(probeSource), built.row(probeSource, slot), 1, keys);
    }
    if (keys[0] == key) {
      matcher.finish(built, key);
    }
  }

  private void clear() throws IOException {
    for (SerializedRows rows : buildRows) {
      rows.clear();
    }
    side = null;
    finder = null;
    memory = 0;
  }
}
