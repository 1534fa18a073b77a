package dev.tagjoin.internal.exchange.packed;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.ColumnRows;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.KeyedColumns;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.columnar.BlockReader;
import dev.tagjoin.internal.columnar.HeldColumns;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.RowSizes;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hash-joins one bucket after another. A bucket that outgrows the budget goes to an {@link
 * Overflow}.
 */
final class BucketJoin {
  /** A smaller batch of probe rows waits for others, since a batch costs time for each column. */
  private static final int FEW_ROWS = 128;

  private final Task task;
  private final JoinSpec join;
  private final Matcher matcher;
  private final MatchOutput matchOutput;
  private final KeyedColumns[] columns;
  private final KeysInRows[] keysInRows;
  private final BlockReader[] readers;
  private final RowSizes[] sizes;
  private final HeldColumns[] buildRows;
  private final RowStore[] stores;
  private final BatchRows probe;
  private final HeldColumns waiting;
  private final HeldColumns.Reader waitingRows;
  private final int[] keys = new int[Batch.MAX_ROWS];
  private final long budget;
  private final int probeSource;
  private final int bytesPerRow;
  private final boolean holdsAll;
  private @Nullable BuildSide side;
  private KeyTable.@Nullable Finder finder;
  private @Nullable Overflow overflow;

  private int depth;

  BucketJoin(Task task) {
    this.task = task;
    matcher = task.matcher();
    matchOutput = task.matchOutput();
    join = task.mainStep().join();
    budget = task.buildMemory();
    probeSource = task.mainStep().exchange().probeSource();
    columns = new KeyedColumns[join.size()];
    readers = new BlockReader[join.size()];
    Arrays.setAll(columns, join::keyedColumns);
    keysInRows = new KeysInRows[join.size()];
    Arrays.setAll(keysInRows, source -> new KeysInRows(columns[source]));
    Arrays.setAll(readers, source -> new BlockReader(keysInRows[source].layouts()));
    sizes = Stream.generate(RowSizes::new).limit(join.size()).toArray(RowSizes[]::new);
    buildRows = new HeldColumns[join.size()];
    stores = new RowStore[join.size()];
    renewBuildRows();
    int last = task.mainStep().exchange().last();
    probe = new BatchRows(join.rowType(last).width());
    waiting = new HeldColumns(columns[last].layouts(), 0);
    waitingRows = waiting.new Reader();
    bytesPerRow = KeyIndex.ROW_BYTES + (join.needs().isPairwise() ? Ranking.ROW_BYTES : 0);
    // Only build rows show that a key repeats.
    holdsAll = probeSource != Exchange.NO_SOURCE && join.hasUniqueKeys(probeSource);
  }

  private void renewBuildRows() {
    for (int source = 0; source < buildRows.length; source++) {
      ColumnRows rows = new ColumnRows(columns[source], 0);
      buildRows[source] = rows.held();
      stores[source] = rows.new View();
    }
  }

  /** Takes a block of one source's rows, and returns their number. */
  int acceptBlock(int source, Slice block) throws IOException, InterruptedException {
    Batch rows = keysInRows[source].restore(readers[source].read(block));
    accept(source, rows);
    return rows.size;
  }

  /** Takes some rows of one source, as their {@link KeyedColumns}. */
  void accept(int source, Batch rows) throws IOException, InterruptedException {
    matchOutput.tick(rows.size);
    if (overflow != null) {
      overflow.accept(source, rows);
    } else if (source != probeSource || holdsAll) {
      hold(source, rows);
    } else if (rows.size >= FEW_ROWS || sizes[source].longestRow(rows) >= Batch.FULL_BYTES) {
      probe(rows);
    } else {
      waiting.add(rows);
      if (waiting.size() >= Batch.MAX_ROWS / 2 || waiting.memory() >= Batch.FULL_BYTES) {
        probeWaitingRows();
      }
    }
  }

  private void hold(int source, Batch rows) throws IOException, InterruptedException {
    long before = heldMemory();
    // Growing a column for a very long row would take several times its size.
    if (before > 0 && before + sizes[source].longestRow(rows) > budget) {
      startOverflow().accept(source, rows);
      return;
    }
    buildRows[source].add(rows);
    if (heldMemory() > budget) {
      startOverflow();
    }
  }

  private long heldMemory() {
    long memory = 0;
    for (HeldColumns each : buildRows) {
      memory += each.size() == 0 ? 0 : each.memory() + (long) each.size() * bytesPerRow;
    }
    return memory;
  }

  private Overflow startOverflow() throws IOException, InterruptedException {
    Overflow started = new Overflow(task, depth);
    overflow = started;
    started.takeOver(index(), buildRows);
    clear();
    renewBuildRows();
    return started;
  }

  private BuildSide index() throws IOException {
    if (side == null) {
      KeyIndex index =
          KeyIndex.of(stores, Arrays.stream(buildRows).mapToInt(HeldColumns::size).toArray());
      side = new BuildSide(stores, index, null);
      finder = index.finder();
      matcher.checkUnique(side);
    }
    return side;
  }

  private void probeWaitingRows() throws IOException, InterruptedException {
    waitingRows.forEach(this::probe);
    waiting.clear();
  }

  private void probe(Batch rows) throws IOException, InterruptedException {
    BuildSide built = index();
    KeyedBatch batch = columns[probeSource].restore(rows);
    requireNonNull(finder).find(batch.keys, rows.size, keys);
    matcher.probe(built, probe.show(batch), 0, rows.size, keys);
    matchOutput.flush();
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

  private void clear() {
    for (HeldColumns rows : buildRows) {
      rows.clear();
    }
    side = null;
    finder = null;
  }
}
