package dev.tagjoin.internal.exchange.packed;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Frames;
import dev.tagjoin.internal.buildside.RowSpool;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.exchange.shuffle.KeyJoin;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.task.Task;
import java.io.IOException;
import java.util.Arrays;

/**
 * A bucket that is too large for memory. Its largest key, which no hash could split, is joined on
 * its own. The other keys are split by more hash bits and joined as buckets of their own.
 */
final class Overflow {
  private static final int WAYS = 16;

  private final Task task;
  private final int depth;
  private final KeyJoin largest;
  // Each record is a source's number and a frame.
  private final RowSpool[] splits = new RowSpool[WAYS];
  private final ByteBuilder record = new ByteBuilder();
  private final Slice key = new Slice();
  private final Slice row = new Slice();
  private final Slice view = new Slice();

  Overflow(Task task, int depth) {
    this.task = task;
    this.depth = depth;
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
  void takeOver(BuildSide side) throws IOException, InterruptedException {
    largest.start(side.key(largestKey(side)));
    Slice frame = new Slice();
    // Source by source, so that each split keeps the order of arrival.
    for (int source : task.mainStep().exchange().arrival()) {
      SerializedRows rows = (SerializedRows) side.store(source);
      for (int id = 0; id < rows.size(); id++) {
        accept(source, rows.frame(id, 0, frame));
      }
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

  int accept(int source, Slice frames) throws IOException, InterruptedException {
    int count = 0;
    for (int at = frames.offset, next; at < frames.end(); at = next, count++) {
      task.matchOutput().tick();
      next = Frames.read(frames.bytes, at, key, row);
      if (largest.key().sameBytes(key.bytes, key.offset, key.length)) {
        largest.add(source, row);
      } else {
        record.clear();
        record.write(source);
        record.write(frames.bytes, at, next - at);
        splits[Words.place(Words.mix(key.hash() + depth), WAYS)].add(record.viewIn(view));
      }
    }
    return count;
  }

  /** Ends the largest key, and then passes each split through {@code join}. */
  void finishInto(BucketJoin join) throws IOException, InterruptedException {
    largest.finish();
    largest.release();
    for (RowSpool split : splits) {
      RowCursor records = split.walk();
      for (Slice stored = records.next(); stored != null; stored = records.next()) {
        join.accept(
            stored.bytes[stored.offset],
            view.set(stored.bytes, stored.offset + 1, stored.length - 1));
      }
      split.clear();
      join.finish();
    }
  }
}
