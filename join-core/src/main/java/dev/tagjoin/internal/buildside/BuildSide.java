package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.step.Needs;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows that a task holds, by their keys, and what the probe side's rows have met of them. */
public final class BuildSide {
  private final RowStore[] stores;
  private final KeyIndex index;
  private final int[] firstRows;
  private final @Nullable Pairing[] pairings;
  private final @Nullable Ranking shared;
  private final Slice view = new Slice();
  private Counts probes = new Counts();
  private @Nullable Slice onlyKey;
  private LongArray.@Nullable Maker spillArrays;

  /** {@code shared} is the ranking of the build source, if another thread has made it. */
  public BuildSide(RowStore[] stores, KeyIndex index, @Nullable Ranking shared) {
    this.stores = stores;
    this.index = index;
    this.shared = shared;
    firstRows = new int[stores.length];
    pairings = new Pairing[stores.length];
    probes.reserve(index.keyCount());
  }

  /**
   * Reuses an index of one key for the next, whose rows start at these ids. {@code arrays} is null
   * unless they have spilled.
   */
  public void restart(Slice key, int[] first, LongArray.@Nullable Maker arrays) {
    onlyKey = key;
    spillArrays = arrays;
    System.arraycopy(first, 0, firstRows, 0, first.length);
    probes.clear(1);
    Arrays.fill(pairings, null);
  }

  /**
   * Returns what makes arrays as long as the rows are many: off the heap, if those have spilled.
   */
  public LongArray.Maker arrays() {
    return spillArrays == null ? LongArray::onHeap : spillArrays;
  }

  public KeyIndex index() {
    return index;
  }

  public RowStore store(int source) {
    return stores[source];
  }

  public int count(int source, int key) {
    return index.to(source, key) - index.from(source, key);
  }

  /** Returns the id of the row in a slot. */
  public int row(int source, int slot) {
    return firstRows[source] + index.row(source, slot);
  }

  /** Returns the bits of the sources that have rows of a key. */
  public int present(int key) {
    int present = 0;
    for (int source = 0; source < stores.length; source++) {
      present |= count(source, key) > 0 ? 1 << source : 0;
    }
    return present;
  }

  /** Returns a key's bytes, until the next call. */
  public Slice key(int key) throws IOException {
    if (onlyKey != null) {
      return onlyKey;
    }
    int source = Integer.numberOfTrailingZeros(present(key));
    return stores[source].key(row(source, index.from(source, key)), view);
  }

  /** Returns how many probe rows have had each key. */
  public Counts probes() {
    return probes;
  }

  /** Returns what a pairwise operator keeps about a source. The first call ranks its rows. */
  public Pairing pairing(Needs.RowOrder order, int source) throws IOException {
    Pairing pairing = pairings[source];
    if (pairing == null) {
      Ranking ranking =
          shared != null || order == Needs.RowOrder.ANY || order == Needs.RowOrder.NUMBERED
              ? shared
              : Ranking.of(this, source, order == Needs.RowOrder.INTERVALS, arrays());
      pairing = new Pairing(this, source, ranking, spillArrays);
      pairings[source] = pairing;
    }
    return pairing;
  }

  /** Takes the sums over all tasks, before any row is probed. */
  public void importProbes(Counts sums) {
    probes = sums.copy(index.keyCount());
  }
}
