package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.engine.hold.Frames;
import dev.tagjoin.internal.engine.hold.HashIndex;
import java.io.IOException;

/** Runs the matcher over a hash table, for a packed bucket and for a broadcast alike. */
public final class IndexProbe {
  private static final int MAX_WAITING_BYTES = 1 << 16;

  private final HashIndex table;
  private final Matcher matcher;
  private final Outcomes outcomes;
  private final Slice key = new Slice();
  private final Slice row = new Slice();
  private final long[] hashes = new long[HashIndex.BATCH];
  private final ByteBuilder waiting = new ByteBuilder();

  private int waitingRows;

  public IndexProbe(HashIndex table, Matcher matcher, Outcomes outcomes) {
    this.table = table;
    this.matcher = matcher;
    this.outcomes = outcomes;
  }

  /** Checks the held keys, before a repeated one can multiply rows. */
  public void checkUnique() {
    for (int index = 0; matcher.checksUnique() && index < table.keyCount(); index++) {
      table.select(index);
      matcher.checkUnique(table);
    }
  }

  /** Streams a run of frames, and returns their number. */
  public int streamAll(Slice frames) throws IOException, InterruptedException {
    int count = 0;
    for (int at = frames.offset, end = frames.end(); at < end; count++) {
      at = Frames.read(frames.bytes, at, key, row);
      outcomes.step();
      stream(key, row);
    }
    return count;
  }

  /**
   * Streams a copy of the row with the next batch, which pays where the table outgrows the cache.
   */
  public void streamLater(Slice rowKey, Slice streamedRow)
      throws IOException, InterruptedException {
    hashes[waitingRows++] = rowKey.hash();
    Frames.append(waiting, rowKey, streamedRow);
    if (waitingRows == HashIndex.BATCH || waiting.length() > MAX_WAITING_BYTES) {
      flush();
    }
  }

  /** Streams the rows that wait. */
  public void flush() throws IOException, InterruptedException {
    int count = waitingRows;
    waitingRows = 0;
    waiting.clear();
    table.warm(hashes, count);
    for (int i = 0, at = 0; i < count; i++) {
      at = Frames.read(waiting.array(), at, key, row);
      stream(key, hashes[i], row);
    }
  }

  public void stream(Slice rowKey, Slice streamedRow) throws IOException, InterruptedException {
    stream(rowKey, rowKey.hash(), streamedRow);
  }

  private void stream(Slice rowKey, long hash, Slice streamedRow)
      throws IOException, InterruptedException {
    if (table.find(rowKey, hash)) {

      matcher.stream(table, rowKey, hash, streamedRow);
    } else {
      matcher.streamAlone(rowKey, hash, streamedRow);
    }
  }

  /** Ends every key. {@code holdsAll} says that the streamed source's rows are in the table too. */
  public void finish(boolean holdsAll) throws IOException, InterruptedException {
    flush();
    for (int index = 0; index < table.keyCount(); index++) {
      outcomes.step();
      table.select(index);
      if (holdsAll) {
        matcher.joinWhole(table);
      } else {
        matcher.finish(table);
      }
    }
  }
}
