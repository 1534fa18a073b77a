package dev.tagjoin.internal.engine.hold;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** The rows of one key, however many they are. */
public final class SpooledGroup implements Group {
  private final Spills spills;
  private final long budget;
  private final RowSpool[] spools;
  private final RowSpool.Walk[] walks;
  private final ByteBuilder keyBytes = new ByteBuilder();
  private final Slice key = new Slice();
  private int present;
  private IntBuffer hits = IntBuffer.allocate(0);
  private boolean hitsInUse;

  public SpooledGroup(int sources, Spills spills, long budget) {
    this.spills = spills;
    this.budget = budget;
    spools = new RowSpool[sources];
    walks = new RowSpool.Walk[sources];
    createSpools();
  }

  private void createSpools() {
    Arrays.setAll(spools, source -> new RowSpool(spills, budget / Math.max(1, spools.length - 1)));
    Arrays.setAll(walks, source -> spools[source].walk());
  }

  /** Drops the rows and gives up their memory. */
  public void release() throws IOException {
    clear();
    createSpools();
  }

  /** Drops any rows, and takes a copy of the next key. */
  public void start(Slice newKey) throws IOException {
    clear();
    keyBytes.clear();
    keyBytes.write(newKey);
    keyBytes.viewIn(key);
  }

  private void clear() throws IOException {
    for (; present != 0; present &= present - 1) {
      spools[Integer.numberOfTrailingZeros(present)].clear();
    }
    hitsInUse = false;
  }

  public void add(int source, Slice row) throws IOException {
    present |= 1 << source;
    spools[source].add(row);
  }

  @Override
  public Slice key() {
    return key;
  }

  @Override
  public int present() {
    return present;
  }

  @Override
  public long count(int source) {
    return spools[source].count();
  }

  @Override
  public Cursor rows(int source) {
    return walks[source].rewind();
  }

  /** Starts a walk that disturbs no other. */
  public Cursor separateWalk(int source) {
    return spools[source].walk();
  }

  @Override
  public IntBuffer hits(int source) throws IOException {
    if (!hitsInUse) {
      hitsInUse = true;
      hits = zeros(count(source));
    }
    return hits;
  }

  private IntBuffer zeros(long count) throws IOException {
    if (count > Integer.MAX_VALUE / Integer.BYTES) {
      throw new JoinException(
          "One key has "
              + Display.count(count, "held row")
              + ". With a condition, a first or last match or an as-of column, the limit is 536,870,911.",
          null);
    }
    if (count > hits.capacity() && count * Integer.BYTES <= budget) {
      return IntBuffer.allocate((int) count);
    }
    if (count > hits.capacity()) {
      FileChannel file = spills.create();
      IntBuffer mapped =
          file.map(FileChannel.MapMode.READ_WRITE, 0, count * Integer.BYTES).asIntBuffer();
      spills.release(file);
      return mapped;
    }
    for (int id = 0; id < count; id++) {
      hits.put(id, 0);
    }
    return hits;
  }
}
