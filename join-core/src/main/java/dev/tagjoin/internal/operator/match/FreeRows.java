package dev.tagjoin.internal.operator.match;

/**
 * Finds, among one side's rows without a partner, the best candidate for a row of the other side:
 * the closest, and of those the first in its input. The mark of each node in its {@link Boxes} is
 * the first place among the node's free rows, so equal rows are never tried one by one.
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

  private void remove(int row, int node, int from, int to) {
    if (!Boxes.isLeaf(from, to)) {
      int middle = (from + to) >>> 1;
      remove(
          row,
          2 * node + (row < middle ? 0 : 1),
          row < middle ? from : middle,
          row < middle ? middle : to);
    }
    if (boxes.mark(node) == rows.place(row)) {
      mark(node, from, to);
    }
  }

  /**
   * Returns a row's best candidate, or {@link Contestants#NONE}. {@code known} is a free candidate
   * that the caller has already, or that constant too.
   */
  int bestFor(int row, int known) {
    best = known;
    search(row, Boxes.ROOT, first, end);
    return best;
  }

  private void search(int row, int node, int from, int to) {
    long mark = boxes.mark(node);
    if (mark == ALL_TAKEN
        || (best != Contestants.NONE && !beatsBest(boxes.compareToRow(row, node, best), mark))
        || !boxes.mayHoldCandidate(node, row)) {
      return;
    }
    if (Boxes.isLeaf(from, to)) {
      searchLeaf(row, from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    int order = boxes.compareToNode(row, 2 * node, 2 * node + 1);
    if (order < 0 || (order == 0 && boxes.mark(2 * node) < boxes.mark(2 * node + 1))) {
      search(row, 2 * node, from, middle);
      search(row, 2 * node + 1, middle, to);
    } else {
      search(row, 2 * node + 1, middle, to);
      search(row, 2 * node, from, middle);
    }
  }

  private void searchLeaf(int row, int from, int to) {
    for (int other = from; other < to; other++) {
      if (rows.partner(other) == Contestants.NONE
          && rows.areCandidates(row, other)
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
