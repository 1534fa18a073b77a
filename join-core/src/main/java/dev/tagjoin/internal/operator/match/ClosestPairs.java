package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.buildside.LongArray;
import java.io.IOException;
import java.util.Arrays;

/**
 * Pairs the {@link Contestants} of a key without listing their candidate pairs. Two free rows that
 * are each other's best candidate would be taken by the sorted pairs too, whatever else happens. So
 * it follows a chain of best candidates until two agree, pairs those, and goes on from the row
 * before them. Each row enters the chain once, which takes about three searches for a pair.
 */
final class ClosestPairs {
  private final Contestants rows;
  private final Runnable tick;
  private final Boxes[] boxes = new Boxes[2];
  private final FreeRows[] free = new FreeRows[2];
  private final Rivals[] rivals = new Rivals[2];
  private final SharedArray room = new SharedArray();
  private boolean mayTie;

  /** {@code tick} is run for each unit of work. */
  ClosestPairs(Contestants rows, Runnable tick) {
    this.rows = rows;
    this.tick = tick;
    Arrays.setAll(boxes, source -> new Boxes(rows));
    Arrays.setAll(free, source -> new FreeRows(rows, boxes[source]));
    Arrays.setAll(rivals, source -> new Rivals(rows, boxes[source]));
  }

  /** Gives the rows that have been loaded their partners. It moves the rows of each side. */
  void pairAll(LongArray.Maker arrays) throws IOException {
    int lefts = rows.lefts();
    int size = rows.size();
    mayTie = lefts > 0 && lefts < size && size > 2;
    if (!mayTie) {
      if (lefts == 1 && size == 2 && rows.areCandidates(0, 1)) {
        rows.pair(0, 1);
      }
      return;
    }
    boxes[0].build(0, lefts, arrays);
    boxes[1].build(lefts, size, arrays);
    free[0].start(0, lefts);
    free[1].start(lefts, size);
    LongArray chain = room.take(size, arrays);
    for (int row = 0; row < lefts; row++) {
      if (rows.partner(row) == Contestants.NONE) {
        follow(row, chain);
      }
    }
    rivals[0].start(0, lefts);
    rivals[1].start(lefts, size);
  }

  private void follow(int start, LongArray chain) {
    chain.set(0, start);
    for (int length = 1; length > 0; tick.run()) {
      int row = (int) chain.get(length - 1);
      int before = length > 1 ? (int) chain.get(length - 2) : Contestants.NONE;
      int source = rows.sourceOf(row);
      int best = free[1 - source].bestFor(row, before);
      if (best == Contestants.NONE) {
        length--;
      } else if (best == before) {
        rows.pair(row, best);
        free[source].remove(row);
        free[1 - source].remove(best);
        length -= 2;
      } else {
        chain.set(length++, best);
      }
    }
  }

  /** Returns whether a left row or its partner had another free candidate that was as close. */
  boolean isTie(int left) {
    return mayTie && (rivals[1].existFor(left) || rivals[0].existFor(rows.partner(left)));
  }
}
