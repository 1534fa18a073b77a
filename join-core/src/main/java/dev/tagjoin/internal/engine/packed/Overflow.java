package dev.tagjoin.internal.engine.packed;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Words;
import dev.tagjoin.internal.base.rows.RowCursor;
import dev.tagjoin.internal.engine.hold.Frames;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.hold.RowSpool;
import dev.tagjoin.internal.engine.hold.SpooledGroup;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.task.Task;
import java.io.IOException;
import java.util.Arrays;

/**
 * A bucket that is too large for memory. Its largest key, which no hash could split, is joined from
 * a spool. The other keys are split by more hash bits and joined as buckets of their own.
 */
final class Overflow {
  private static final int WAYS = 16;

  private final Task task;
  private final Matcher matcher;
  private final boolean holdsAll;
  private final int depth;
  private final int streamed;
  private final int sources;
  private final SpooledGroup largest;
  // Each record is a source's number and a frame.
  private final RowSpool[] splits = new RowSpool[WAYS];
  private final ByteBuilder record = new ByteBuilder();
  private final Slice key = new Slice();
  private final Slice row = new Slice();
  private final Slice view = new Slice();

  Overflow(Task task, Matcher matcher, boolean holdsAll, int depth) {
    this.task = task;
    this.matcher = matcher;
    this.holdsAll = holdsAll;
    this.depth = depth;
    long budget = task.mainStep().plan().sizes().memory();
    streamed = task.mainStep().plan().streamed();
    sources = task.mainStep().join().size();
    largest = new SpooledGroup(sources, task.spills(), budget / 4);
    Arrays.setAll(splits, way -> new RowSpool(task.spills(), 0));
  }

  /** Moves the table's rows here. */
  void takeOver(HashIndex table) throws IOException, InterruptedException {
    selectLargest(table);
    largest.start(table.key());
    // Source by source, so that each split keeps the order of arrival.
    for (int source : task.mainStep().plan().arrival()) {
      for (int index = 0; index < table.keyCount(); index++) {
        table.select(index);
        RowCursor rows = table.rows(source);
        for (Slice held = rows.next(); held != null; held = rows.next()) {
          accept(source, table.key(), held);
        }
      }
    }
    table.clear();
  }

  private void selectLargest(HashIndex table) {
    int best = 0;
    long most = 0;
    for (int index = 0; index < table.keyCount(); index++) {
      table.select(index);
      for (int source = 0; source < sources; source++) {
        if (table.count(source) > most) {
          most = table.count(source);
          best = index;
        }
      }
    }
    table.select(best);
  }

  int accept(int source, Slice frames) throws IOException, InterruptedException {
    int count = 0;
    for (int at = frames.offset; at < frames.end(); count++) {
      at = Frames.read(frames.bytes, at, key, row);
      accept(source, key, row);
    }
    return count;
  }

  private void accept(int source, Slice rowKey, Slice value)
      throws IOException, InterruptedException {
    task.outcomes().step();
    long hash = rowKey.hash();
    if (!largest.key().sameBytes(rowKey.bytes, rowKey.offset, rowKey.length)) {
      record.clear();
      record.write(source);
      Frames.append(record, rowKey, value);
      splits[Words.place(Words.mix(hash + depth), WAYS)].add(record.viewIn(view));
    } else if (source == streamed && !holdsAll) {

      matcher.stream(largest, rowKey, hash, value);
    } else {
      largest.add(source, value);
      matcher.checkUnique(source, rowKey, largest.count(source));
    }
  }

  /** Ends the largest key, and then passes each split through {@code join}. */
  void finishInto(BucketJoin join) throws IOException, InterruptedException {
    if (holdsAll) {
      matcher.joinWhole(largest);
    } else {
      matcher.finish(largest);
    }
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
