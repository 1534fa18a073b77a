package dev.tagjoin.internal.operator.match;

/**
 * Finds, among one side's rows without a partner, the best candidate for a row of the other side:
 * the closest, and of those the first in its input. The mark of each node in its {@link Boxes} is
 * the first place among the node's free rows, so equal rows are never tried one by one. The boxes
 * shrink to the free rows.
 */
final class FreeRows {
  private static final long ALL_TAKEN = Long.MAX_VALUE;

  private final Contestants rows;
  private final Boxes boxes;
  private int first;
  private int end;
  private int best;

  FreeRows(Contestants rows, Boxes boxes) {
    this.rows = rows;
    this.boxes = boxes;
  }

  /** Starts with the stretch of rows of which the boxes have just been built. */
  void start(int from, int to) {
    first = from;
    end = to;
    markAll(Boxes.ROOT, from, to);
  }

  private void markAll(int node, int from, int to) {
    if (!Boxes.isLeaf(from, to)) {
      int middle = (from + to) >>> 1;
      markAll(2 * node, from, middle);
      markAll(2 * node + 1, middle, to);
    }
    mark(node, from, to);
  }

  private void mark(int node, int from, int to) {
    long least = ALL_TAKEN;
    if (Boxes.isLeaf(from, to)) {
      for (int row = from; row < to; row++) {
        least = rows.partner(row) == Contestants.NONE ? Math.min(least, rows.place(row)) : least;
      }
    } else {
      least = Math.min(boxes.mark(2 * node), boxes.mark(2 * node + 1));
    }
    boxes.setMark(node, least);
  }

  /** Hears that one of its rows has got a partner. */
  void remove(int row) {
    remove(row, Boxes.ROOT, first, end);
  }

  /** Returns whether the node's box has shrunk. */
  private boolean remove(int row, int node, int from, int to) {
    int middle = (from + to) >>> 1;
    boolean mayShrink =
        Boxes.isLeaf(from, to)
            || (row < middle
                ? remove(row, 2 * node, from, middle)
                : remove(row, 2 * node + 1, middle, to));
    if (boxes.mark(node) == rows.place(row)) {
      mark(node, from, to);
    }
    return mayShrink && boxes.refit(node, from, to, true);
  }

  /**
   * Returns a row's best candidate, or {@link Contestants#NONE}. {@code known} is a free candidate
   * that the caller has already, or that constant too.
   */
  int bestFor(int row, int known) {
    best = known;
    boxes.aimAt(row);
    search(row, Boxes.ROOT, first, end);
    return best;
  }

  private void search(int row, int node, int from, int to) {
    long mark = boxes.mark(node);
    if (mark == ALL_TAKEN
        || !boxes.mayHoldCandidate(node)
        || (best != Contestants.NONE && !beatsBest(boxes.compareToRow(node, best), mark))) {
      return;
    }
    if (Boxes.isLeaf(from, to)) {
      searchLeaf(row, from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    if (comesFirst(2 * node, 2 * node + 1)) {
      search(row, 2 * node, from, middle);
      search(row, 2 * node + 1, middle, to);
    } else {
      search(row, 2 * node + 1, middle, to);
      search(row, 2 * node, from, middle);
    }
  }

  /** Returns whether a node is the more likely of two to have the best candidate. */
  private boolean comesFirst(int node, int other) {
    long mark = boxes.mark(node);
    long otherMark = boxes.mark(other);
    int order = mark == ALL_TAKEN || otherMark == ALL_TAKEN ? 0 : boxes.compareToNode(node, other);
    return order != 0 ? order < 0 : mark < otherMark;
  }

  private void searchLeaf(int row, int from, int to) {
    for (int other = from; other < to; other++) {
      if (boxes.isCandidate(other, row)
          && rows.partner(other) == Contestants.NONE
          && (best == Contestants.NONE
              || beatsBest(rows.compareDistances(row, other, row, best), rows.place(other)))) {
        best = other;
      }
    }
  }

  private boolean beatsBest(int byDistances, long place) {
    return byDistances != 0 ? byDistances < 0 : place < rows.place(best);
  }
}
