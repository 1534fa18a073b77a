package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.buildside.LongArray;
import java.io.IOException;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;

/**
 * Tells which rows of a range could have fared otherwise among all rows of their key. A row's reach
 * is the first distance to its partner, or for a leftover as far as the rule lets pass. A row is
 * open if it reaches past the range's values or to an open row of the other side, and then its
 * partner is too. All other rows meet only each other until they are paired, so their pairs and
 * ties are final, and the open rows of all ranges can be paired among themselves.
 *
 * <p>A pair of equal first values is never open: all such candidates lie in one range, and they are
 * paired before any other.
 */
@SuppressWarnings("NullAway.Init") // Every range starts with find.
final class OpenRows implements IndexedSortable {
  /** Rows that go on opening each other after so many sweeps are all taken to be open. */
  private static final int MAX_SWEEPS = 32;

  private final Contestants rows;
  private final Scale scale;

  /** Has the rows that could be open, by their first value. */
  private LongArray sorted;

  private LongArray isOpen;
  private int count;

  OpenRows(Contestants rows) {
    this.rows = rows;
    scale = rows.scales[0];
  }

  /** Finds the open rows among those that have just been paired. */
  void find(LongArray.Maker arrays) throws IOException {
    sorted = arrays.make(rows.size());
    isOpen = arrays.make(rows.size());
    count = 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < rows.size(); row++) {
      least = Math.min(least, valueOf(row));
      greatest = Math.max(greatest, valueOf(row));
    }
    for (int row = 0; row < rows.size(); row++) {
      int partner = rows.partner(row);
      if (partner == Contestants.NONE || valueOf(partner) != valueOf(row)) {
        sorted.set(count++, row);
        if (reaches(row, least, true) || reaches(row, greatest, true)) {
          open(row);
        }
      }
    }
    if (count > 0) {
      new QuickSort().sort(this, 0, count);
    }
    int quiet = 0;
    for (int sweep = 0; quiet < 2 && sweep < MAX_SWEEPS; sweep++) {
      quiet = sweep(sweep % 2 == 0) ? 0 : quiet + 1;
    }
    for (int index = 0; quiet < 2 && index < count; index++) {
      open((int) sorted.get(index));
    }
  }

  /**
   * Opens the rows that reach the nearest open row behind them, and returns whether there were any.
   */
  private boolean sweep(boolean ascends) {
    int[] lastOpen = {Contestants.NONE, Contestants.NONE};
    boolean hasOpened = false;
    for (int index = 0; index < count; index++) {
      int row = (int) sorted.get(ascends ? index : count - 1 - index);
      int source = rows.sourceOf(row);
      int other = lastOpen[1 - source];
      if (!has(row) && other != Contestants.NONE && reaches(row, valueOf(other), false)) {
        open(row);
        hasOpened = true;
      }
      lastOpen[source] = has(row) ? row : lastOpen[source];
    }
    return hasOpened;
  }

  /**
   * Returns whether a value is as close to a row as its partner is, or with {@code beyond} closer.
   * For a leftover, it returns whether the first distance lets the value pass.
   */
  private boolean reaches(int row, long value, boolean beyond) {
    long own = valueOf(row);
    int partner = rows.partner(row);
    if (partner == Contestants.NONE) {
      return rows.sourceOf(row) == 0 ? scale.passes(own, value) : scale.passes(value, own);
    }
    return scale.compareGaps(own, value, own, valueOf(partner)) < (beyond ? 0 : 1);
  }

  private void open(int row) {
    isOpen.set(row, 1);
    if (rows.partner(row) != Contestants.NONE) {
      isOpen.set(rows.partner(row), 1);
    }
  }

  boolean has(int row) {
    return isOpen.get(row) != 0;
  }

  private long valueOf(int row) {
    return rows.value(row, 0);
  }

  @Override
  public int compare(int one, int other) {
    return Long.compare(valueOf((int) sorted.get(one)), valueOf((int) sorted.get(other)));
  }

  @Override
  public void swap(int one, int other) {
    long row = sorted.get(one);
    sorted.set(one, sorted.get(other));
    sorted.set(other, row);
  }
}
