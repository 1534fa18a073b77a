package dev.tagjoin.internal.engine.hold;

import java.io.IOException;
import java.util.Arrays;

/**
 * The held rows of each key by their order, as flat arrays with a stretch for each key. They hold
 * abbreviations, so a row itself is read only to settle a tie. Once every key is ranked, tasks can
 * share it.
 */
public final class Ranking {
  /** About what it adds to a row, at most. */
  public static final int ROW_BYTES = 8 * Long.BYTES;

  /** The abbreviated order of each rank. */
  public final LongArray starts;

  /** The row of each rank. */
  public final LongArray ids;

  /** For intervals, the abbreviated end of each rank. */
  public final LongArray ends;

  /** For intervals, the rank that ends last among a key's ranks up to each. */
  public final LongArray lastSoFar;

  /**
   * For intervals, a search tree: at the middle of each halved stretch, its rank that ends last.
   */
  public final LongArray lastBelow;

  private final int[] from;
  private final int[] to;
  private int size;

  Ranking(int keys, int rows, boolean ofIntervals, LongArray.Maker arrays) throws IOException {
    from = new int[keys];
    to = new int[keys];
    Arrays.fill(from, -1);
    starts = arrays.make(rows);
    ids = arrays.make(rows);
    // The sort borrows these two.
    ends = arrays.make(rows);
    lastSoFar = arrays.make(rows);
    lastBelow = arrays.make(ofIntervals ? rows : 0);
  }

  /** Settles the order of two rows whose abbreviations are equal. */
  public interface Tie {
    int compare(int id, int otherId) throws IOException;
  }

  public boolean has(int key) {
    return from[key] >= 0;
  }

  /** The first rank of a key. */
  public int from(int key) {
    return from[key];
  }

  /** The rank after a key's last. */
  public int to(int key) {
    return to[key];
  }

  /** Starts a key, whose rows are added next. */
  public void start(int key) {
    from[key] = size;
  }

  public void add(long start, int id) {
    starts.set(size, start);
    ids.set(size++, id);
  }

  /** Ends the key that was started last. */
  public void sort(int key, Tie tie) throws IOException {
    to[key] = size;
    sort(from[key], size, tie);
  }

  // A merge sort, since it walks a mapped file in order.
  private void sort(int low, int high, Tie tie) throws IOException {
    if (high - low < 2) {
      return;
    }
    int middle = (low + high) >>> 1;
    sort(low, middle, tie);
    sort(middle, high, tie);
    if (starts.get(middle - 1) < starts.get(middle)) {
      return;
    }
    for (int at = low; at < middle; at++) {
      ends.set(at, starts.get(at));
      lastSoFar.set(at, ids.get(at));
    }
    for (int left = low, right = middle, at = low; left < middle; at++) {
      long start = ends.get(left);
      if (right < high
          && (starts.get(right) < start
              || (starts.get(right) == start
                  && tie.compare((int) ids.get(right), (int) lastSoFar.get(left)) < 0))) {
        starts.set(at, starts.get(right));
        ids.set(at, ids.get(right++));
      } else {
        starts.set(at, start);
        ids.set(at, lastSoFar.get(left++));
      }
    }
  }
}
