package dev.tagjoin.internal.exchange.packed;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyedColumns;
import dev.tagjoin.internal.buildside.RowEncoder;
import dev.tagjoin.internal.buildside.RowSpool;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.columnar.GroupedRows;
import dev.tagjoin.internal.columnar.HeldColumns;
import dev.tagjoin.internal.exchange.shuffle.KeyJoin;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A bucket that is too large for memory. Its largest key, which no hash could split, is joined on
 * its own. The other keys are split by more hash bits and joined as buckets of their own.
 */
final class Overflow {
  private static final int WAYS = 16;

  private final Task task;
  private final JoinSpec join;
  private final int depth;
  private final KeyJoin largest;

  // A spool has a source's number before each block.
  private final RowSpool[] splits = new RowSpool[WAYS];

  private final long[] hashes = new long[Batch.MAX_ROWS];
  private final int[] ofLargest = new int[Batch.MAX_ROWS];
  private final int[] ways = new int[Batch.MAX_ROWS];
  private final Selection others = new Selection();
  private final Slice view = new Slice();
  private @Nullable Arriving arriving;

  /** What takes the rows of the source that is arriving. */
  private record Arriving(
      int source,
      KeyedColumns columns,
      BatchRows rows,
      RowEncoder encoder,
      KeysInRows keys,
      GroupedRows split) {}

  Overflow(Task task, int depth) {
    this.task = task;
    this.depth = depth;
    join = task.mainStep().join();
    largest =
        new KeyJoin(
            task.mainStep(),
            task.matcher(),
            task.matchOutput(),
            task.spills(),
            task.buildMemory() / 4);
    Arrays.setAll(splits, way -> new RowSpool(task.spills()));
  }

  /** Copies the rows that the bucket has so far. */
  void takeOver(BuildSide side, HeldColumns[] rows) throws IOException, InterruptedException {
    largest.start(side.key(largestKey(side)));
    // The rows go source by source, so that each split keeps the order of arrival.
    for (int source : task.mainStep().exchange().arrival()) {
      rows[source].new Reader().forEach(batch -> accept(source, batch));
    }
  }

  private int largestKey(BuildSide side) {
    int best = 0;
    int most = 0;
    for (int source : task.mainStep().exchange().arrival()) {
      for (int number = 0; number < side.index().keyCount(); number++) {
        if (side.count(source, number) > most) {
          most = side.count(source, number);
          best = number;
        }
      }
    }
    return best;
  }

  /** Takes some rows of one source, as their {@link KeyedColumns}. */
  void accept(int source, Batch flattened) throws IOException, InterruptedException {
    Arriving own = turnTo(source);
    BatchRows rows = own.rows.show(own.columns.restore(flattened));
    rows.hashKeys(hashes);
    Slice key = largest.key();
    long hash = key.hash();
    int largestCount = 0;
    int otherCount = 0;
    for (int row = 0; row < flattened.size; row++) {
      if (hashes[row] == hash && rows.key(row, view).compareTo(key) == 0) {
        ofLargest[largestCount++] = row;
      } else {
        ways[otherCount] = Words.place(Words.mix(hashes[row] + depth), WAYS);
        others.rows[otherCount++] = row;
      }
    }
    own.encoder.encode(rows, ofLargest, largestCount, (id, row) -> largest.add(source, row));
    if (otherCount > 0) {
      own.split.add(own.keys.strip(others.of(flattened, otherCount)), ways, spoolsFor(source));
    }
  }

  private Arriving turnTo(int source) throws IOException {
    if (arriving == null || arriving.source != source) {
      spill();
      KeyedColumns columns = join.keyedColumns(source);
      KeysInRows keys = new KeysInRows(columns);
      arriving =
          new Arriving(
              source,
              columns,
              new BatchRows(join.rowType(source).width()),
              join.rowEncoder(source),
              keys,
              new GroupedRows(keys.layouts(), task.buildMemory() / 4));
    }
    return arriving;
  }

  private void spill() throws IOException {
    Arriving own = arriving;
    if (own != null) {
      own.split.drain(spoolsFor(own.source));
    }
  }

  private GroupedRows.Target<IOException> spoolsFor(int source) {
    return (way, block) -> {
      splits[way].add(Slice.of(new byte[] {(byte) source}));
      splits[way].add(block);
    };
  }

  /** Ends the largest key, and then passes each split through {@code buckets}. */
  void finishInto(BucketJoin buckets) throws IOException, InterruptedException {
    spill();
    arriving = null;
    largest.finish();
    largest.release();
    for (RowSpool split : splits) {
      RowCursor records = split.walk();
      for (Slice stored = records.next(); stored != null; stored = records.next()) {
        int source = stored.bytes[stored.offset];
        buckets.acceptBlock(source, requireNonNull(records.next()));
      }
      split.clear();
      buckets.finish();
    }
  }
}
