package dev.tagjoin.internal.operator.match;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.bytes.Words;
import java.io.IOException;

/**
 * A k-d tree over one side's {@link Contestants}. It moves the rows so that each node has a stretch
 * of them, which its two children halve. A node holds the least and the greatest value of each test
 * among its rows, and one more long for whoever searches the tree.
 */
@SuppressWarnings("NullAway.Init") // Every key starts with build.
final class Boxes {
  static final int ROOT = 1;
  private static final int LEAF_ROWS = 8;

  private final Contestants rows;
  private final Scale[] scales;
  private final int width;
  private final SharedArray room = new SharedArray();
  private LongArray nodes;

  // For each test, these have the value of the row that is aimed at, and a window around all values
  // that pass with it.
  private final long[] wanted;
  private final long[] least;
  private final long[] greatest;
  private boolean isLeft;

  /** Says whether all values within the windows pass. */
  private boolean hasWindows;

  Boxes(Contestants rows) {
    this.rows = rows;
    scales = rows.scales;
    width = 2 * scales.length + 1;
    wanted = new long[scales.length];
    least = new long[scales.length];
    greatest = new long[scales.length];
  }

  static boolean isLeaf(int from, int to) {
    return to - from <= LEAF_ROWS;
  }

  /** Builds the tree of a stretch of rows. The children of a node n are 2n and 2n + 1. */
  void build(int from, int to, LongArray.Maker arrays) throws IOException {
    long leaves = LongMath.ceilingPowerOfTwo(Math.max(1, (to - from + LEAF_ROWS - 1) / LEAF_ROWS));
    nodes = room.take(2 * leaves * width, arrays);
    hasWindows = true;
    for (Scale scale : scales) {
      hasWindows &= scale.hasWindow();
    }
    build(ROOT, from, to, -1);
  }

  private void build(int node, int from, int to, int splitBefore) {
    enclose(node, from, to, false);
    if (!isLeaf(from, to)) {
      int middle = (from + to) >>> 1;
      int test = testToSplit(node, splitBefore);
      select(from, to - 1, middle, test);
      build(2 * node, from, middle, test);
      build(2 * node + 1, middle, to, test);
    }
  }

  /**
   * Fits a node's box to its rows, or to the free ones among them, and returns whether it has
   * changed.
   */
  private boolean enclose(int node, int from, int to, boolean onlyFree) {
    boolean hasChanged = false;
    for (int test = 0; test < scales.length; test++) {
      long low = Long.MAX_VALUE;
      long high = Long.MIN_VALUE;
      for (int row = from; row < to; row++) {
        if (!onlyFree || rows.partner(row) == Contestants.NONE) {
          low = Math.min(low, rows.value(row, test));
          high = Math.max(high, rows.value(row, test));
        }
      }
      hasChanged |= setSpan(node, test, low, high);
    }
    return hasChanged;
  }

  /**
   * Fits a leaf's box to its rows, or to the free ones among them, and any other node's to its
   * children's boxes. It returns whether the box has changed.
   */
  boolean refit(int node, int from, int to, boolean onlyFree) {
    if (isLeaf(from, to)) {
      return enclose(node, from, to, onlyFree);
    }
    boolean hasChanged = false;
    for (int test = 0; test < scales.length; test++) {
      hasChanged |=
          setSpan(
              node,
              test,
              Math.min(low(2 * node, test), low(2 * node + 1, test)),
              Math.max(high(2 * node, test), high(2 * node + 1, test)));
    }
    return hasChanged;
  }

  private boolean setSpan(int node, int test, long low, long high) {
    boolean hasChanged = low != low(node, test) || high != high(node, test);
    nodes.set(node * width + 2 * test, low);
    nodes.set(node * width + 2 * test + 1, high);
    return hasChanged;
  }

  /**
   * Returns the test by whose values a node is halved. Tests take turns while the box is wider than
   * they let pass. Within that, a search wants the first distance, or a comparison to rule rows
   * out. Rows that are equal in all tests are halved by their places.
   */
  private int testToSplit(int node, int splitBefore) {
    int firstDistance = 0;
    while (firstDistance < rows.distances
        && low(node, firstDistance) == high(node, firstDistance)) {
      firstDistance++;
    }
    int fallback = scales.length;
    for (int turn = 1; turn <= scales.length; turn++) {
      int test = (splitBefore + turn) % scales.length;
      if (scales[test].isWide(low(node, test), high(node, test))) {
        return test;
      }
      if (fallback == scales.length
          && low(node, test) != high(node, test)
          && (test == firstDistance || test >= rows.distances)) {
        fallback = test;
      }
    }
    return fallback;
  }

  /** Moves the rows from first to last so that the one at {@code wanted} parts them by a test. */
  private void select(int first, int last, int wanted, int test) {
    for (int low = first, high = last; low < high; ) {
      int pivot = low + Words.place(Words.mix((long) low << Integer.SIZE | high), high - low + 1);
      long value = rows.value(pivot, test);
      long place = rows.place(pivot);
      int up = low;
      int down = high;
      while (up <= down) {
        while (compare(up, test, value, place) < 0) {
          up++;
        }
        while (compare(down, test, value, place) > 0) {
          down--;
        }
        if (up <= down) {
          rows.swap(up++, down--);
        }
      }
      high = wanted < up ? down : high;
      low = wanted > down ? up : low;
    }
  }

  private int compare(int row, int test, long value, long place) {
    long own = rows.value(row, test);
    return own != value ? Long.compare(own, value) : Long.compare(rows.place(row), place);
  }

  private long low(int node, int test) {
    return nodes.get(node * width + 2 * test);
  }

  private long high(int node, int test) {
    return nodes.get(node * width + 2 * test + 1);
  }

  long mark(int node) {
    return nodes.get(node * width + width - 1);
  }

  void setMark(int node, long mark) {
    nodes.set(node * width + width - 1, mark);
  }

  /** Turns to a row of the other side, which the following questions are about. */
  void aimAt(int row) {
    isLeft = rows.sourceOf(row) == 0;
    for (int test = 0; test < scales.length; test++) {
      wanted[test] = rows.value(row, test);
      least[test] = scales[test].least(wanted[test], isLeft);
      greatest[test] = scales[test].greatest(wanted[test], isLeft);
    }
  }

  /** Returns whether a node's box could hold a candidate. */
  boolean mayHoldCandidate(int node) {
    for (int test = 0; test < scales.length; test++) {
      if (low(node, test) > greatest[test] || high(node, test) < least[test]) {
        return false;
      }
    }
    for (int test = 0; !hasWindows && test < scales.length; test++) {
      if (!scales[test].mayPass(wanted[test], isLeft, low(node, test), high(node, test))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether one of the tree's rows is a candidate for the row that it is aimed at. */
  boolean isCandidate(int own, int aimedAt) {
    for (int test = 0; test < scales.length; test++) {
      long value = rows.value(own, test);
      if (value > greatest[test] || value < least[test]) {
        return false;
      }
    }
    return hasWindows || rows.areCandidates(own, aimedAt);
  }

  /** Compares the least distances to a node's box with the distances to one of the tree's rows. */
  int compareToRow(int node, int row) {
    int order = 0;
    for (int test = 0; order == 0 && test < rows.distances; test++) {
      long value = wanted[test];
      order =
          scales[test].compareGaps(value, nearest(node, test, value), value, rows.value(row, test));
    }
    return order;
  }

  /** Compares the least distances to the boxes of two nodes. */
  int compareToNode(int node, int other) {
    int order = 0;
    for (int test = 0; order == 0 && test < rows.distances; test++) {
      long value = wanted[test];
      order =
          scales[test].compareGaps(
              value, nearest(node, test, value), value, nearest(other, test, value));
    }
    return order;
  }

  private long nearest(int node, int test, long value) {
    return Scale.nearestTo(value, low(node, test), high(node, test));
  }
}
