package dev.tagjoin.internal.operator.match;

/**
 * Finds out, once all pairs are made, whether one side had another free candidate for a row that
 * was as close as its partner. The mark of each node in its {@link Boxes} is the node's row that
 * stays free the longest.
 */
final class Rivals {
  private final Contestants rows;
  private final Boxes boxes;
  private int first;
  private int end;

  Rivals(Contestants rows, Boxes boxes) {
    this.rows = rows;
    this.boxes = boxes;
  }

  /**
   * Starts with the stretch of rows that the boxes hold, which is not empty, and fits the boxes to
   * all of them again.
   */
  void start(int from, int to) {
    first = from;
    end = to;
    mark(Boxes.ROOT, from, to);
  }

  private int mark(int node, int from, int to) {
    int last = from;
    if (Boxes.isLeaf(from, to)) {
      for (int row = from + 1; row < to; row++) {
        last = later(last, row);
      }
    } else {
      int middle = (from + to) >>> 1;
      last = later(mark(2 * node, from, middle), mark(2 * node + 1, middle, to));
    }
    boxes.refit(node, from, to, false);
    boxes.setMark(node, last);
    return last;
  }

  private int later(int one, int other) {
    return rows.outlasts(other, one) ? other : one;
  }

  /** Returns whether the partner of a row of the other side had a rival here. */
  boolean existFor(int row) {
    boxes.aimAt(row);
    return search(row, Boxes.ROOT, first, end);
  }

  private boolean search(int row, int node, int from, int to) {
    int partner = rows.partner(row);
    if (!boxes.mayHoldCandidate(node)
        || boxes.compareToRow(node, partner) > 0
        || !rows.outlasts((int) boxes.mark(node), row)) {
      return false;
    }
    if (!Boxes.isLeaf(from, to)) {
      int middle = (from + to) >>> 1;
      return search(row, 2 * node, from, middle) || search(row, 2 * node + 1, middle, to);
    }
    for (int other = from; other < to; other++) {
      if (other != partner
          && boxes.isCandidate(other, row)
          && rows.compareDistances(row, other, row, partner) == 0
          && rows.outlasts(other, row)) {
        return true;
      }
    }
    return false;
  }
}
