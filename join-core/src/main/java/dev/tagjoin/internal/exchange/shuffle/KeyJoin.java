package dev.tagjoin.internal.exchange.shuffle;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.Arrays;

/**
 * Joins one key after another, whose rows come source by source. Build rows past the budget go to a
 * file. The rows of small keys stay until they make a batch together.
 */
public final class KeyJoin {
  private final Matcher matcher;
  private final MatchOutput matchOutput;
  private final Spills spills;
  private final long budget;
  private final int probeSource;

  private final SerializedRows[] buildRows;
  private final SerializedRows probe;
  private final BuildSide side;
  private final int[] firstRows;
  // Every row has the key numbered 0.
  private final int[] keys = new int[Batch.MAX_ROWS];
  private final ByteBuilder keyBytes = new ByteBuilder();
  private final Slice key = new Slice();
  private long probeRows;
  private int probed;
  private boolean isIndexed;

  public KeyJoin(
      PlannedStep step, Matcher matcher, MatchOutput matchOutput, Spills spills, long budget) {
    this.matcher = matcher;
    this.spills = spills;
    this.budget = budget;
    this.matchOutput = matchOutput;
    JoinSpec join = step.join();
    probeSource = step.exchange().probeSource();
    boolean hasEnvelopes = join.needs().isPairwise();
    buildRows = new SerializedRows[join.size()];
    long share = budget / Math.max(1, step.exchange().buildSources().size());
    Arrays.setAll(
        buildRows, source -> new SerializedRows(join.rowType(source), hasEnvelopes, spills, share));
    probe = join.rowsInMemory(step.exchange().last());
    side = new BuildSide(buildRows, KeyIndex.ofOneKey(join.size()), null);
    firstRows = new int[join.size()];
  }

  /** Copies the next key. */
  public void start(Slice next) {
    keyBytes.clear();
    keyBytes.write(next);
    keyBytes.viewIn(key);
    Arrays.setAll(firstRows, source -> buildRows[source].size());
    probeRows = 0;
    isIndexed = false;
  }

  public Slice key() {
    return key;
  }

  /** Takes a row of the key. */
  public void add(int source, Slice row) throws IOException, InterruptedException {
    if (source != probeSource) {
      matcher.checkUnique(source, key, buildRows[source].add(key, row) + 1L - firstRows[source]);
      return;
    }
    matcher.checkUnique(source, key, ++probeRows);
    probe.add(key, row);
    if (probe.isFullBatch()) {
      probeWaitingRows();
      matchOutput.flush();
      probe.clear();
      probed = 0;
    }
  }

  /** Walks a build source's rows of the key, and disturbs no other walk. */
  public RowCursor walk(int source) {
    return buildRows[source].walk(firstRows[source]);
  }

  private void probeWaitingRows() throws IOException, InterruptedException {
    if (!isIndexed) {
      isIndexed = true;
      boolean spilled = false;
      for (int source = 0; source < buildRows.length; source++) {
        side.index().setCount(source, buildRows[source].size() - firstRows[source]);
        spilled |= buildRows[source].hasSpilled();
      }
      side.restart(key, firstRows, spilled ? LongArray.within(budget, spills) : null);
    }
    int count = probe.size() - probed;
    if (count > 0) {

      matcher.probe(side, probe, probed, count, keys);
      probed += count;
    }
  }

  /** Ends the key. */
  public void finish() throws IOException, InterruptedException {
    probeWaitingRows();
    matcher.finish(side, 0);
    for (SerializedRows rows : buildRows) {
      if (rows.hasSpilled() || rows.isFullBatch() || rows.memory() > budget / 8) {
        flush();
      }
    }
  }

  /** Writes the rows that wait and drops all rows. It may be called only between keys. */
  public void flush() throws IOException, InterruptedException {
    matchOutput.flush();
    probe.clear();
    probed = 0;
    for (SerializedRows rows : buildRows) {
      rows.clear();
    }
  }

  /** Flushes, and gives up the memory of the dropped rows. */
  public void release() throws IOException, InterruptedException {
    flush();
    probe.release();
    for (SerializedRows rows : buildRows) {
      rows.release();
    }
  }
}
