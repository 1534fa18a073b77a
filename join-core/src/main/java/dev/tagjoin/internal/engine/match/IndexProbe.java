package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.engine.hold.Frames;
import dev.tagjoin.internal.engine.hold.HashIndex;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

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
  private int streaming = -1;
  private int offered;
  private boolean sifts;
  private boolean maySift;

  private @Nullable Follower follower;

  /** What takes rows that view a batch, and so must be done with them before the next. */
  public interface Follower {
    void flush() throws IOException, InterruptedException;
  }

  public IndexProbe(HashIndex table, Matcher matcher, Outcomes outcomes) {
    this.table = table;
    this.matcher = matcher;
    this.outcomes = outcomes;
  }

  /**
   * Prepares for {@link #streamLater}. {@code dropsStrangers} says that a row without a partner
   * goes no further, so that it need not wait.
   */
  public void startBatches(boolean dropsStrangers, @Nullable Follower next) {
    maySift = dropsStrangers;
    follower = next;
  }

  /** The place in its batch that the next row will get. */
  public int nextPlace() {
    return waitingRows;
  }

  /** The place in its batch of the row that is being streamed, or -1. */
  public int currentPlace() {
    return streaming;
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
    long hash = rowKey.hash();
    offered++;
    if (sifts && !table.mayHave(hash)) {
      matcher.streamAlone(rowKey, hash, streamedRow);
      return;
    }
    hashes[waitingRows++] = hash;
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
    int found = table.warm(hashes, count);
    // Where most rows are strangers, a small filter spares them the table.
    sifts = maySift && found * 4 < offered;
    offered = 0;
    for (int i = 0, at = 0; i < count; i++) {
      at = Frames.read(waiting.array(), at, key, row);
      streaming = i;
      stream(key, hashes[i], row);
    }
    streaming = -1;
    if (follower != null && count > 0) {
      follower.flush();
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
