package dev.tagjoin.internal.operator.join;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.io.IOException;

/**
 * What the searches along an axis share: finding a probe row's place among the ranked rows of its
 * key.
 */
@SuppressWarnings("NullAway.Init") // Every search starts with prepare.
abstract class RankedRows implements Candidates {
  private final int buildSource;
  private final Envelope envelope = new Envelope();
  private long[] wanted = {};
  private int[] places = {};
  private int[] sizes = {};
  private int[] unfinished = {};
  private KeyIndex slots;
  private RowStore probeRows;
  private int firstRow;
  private int place;

  // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  Pairing pairing;
  Ranking ranking;
  Ranking.Rows rows;

  /** Says whether all prepared rows are points. */
  boolean arePoints;

  /** Says whether the ends of all prepared rows are {@linkplain #isExact exact}. */
  boolean areExact;

  /** The key's slots are from this one up to, but without, {@link #to}. */
  int from;

  int to;

  RankedRows(int buildSource) {
    this.buildSource = buildSource;
  }

  /**
   * Narrows each row's search by the ranking's guide, and runs the rest of all searches side by
   * side, one halving at a time. Each step of a search waits for memory, and so those waits
   * overlap.
   */
  @Override
  public void prepare(BuildSide side, Pairing own, RowStore probe, int first, int count, int[] keys)
      throws IOException {
    pairing = own;
    ranking = requireNonNull(own.ranking());
    rows = own.rows();
    slots = side.index();
    if (wanted.length < count) {
      wanted = new long[count];
      places = new int[count];
      sizes = new int[count];
      unfinished = new int[count];
    }
    probeRows = probe;
    firstRow = first;
    abbreviate(count);
    for (int index = 0; index < count; index++) {
      int key = keys[index];
      places[index] = key < 0 ? 0 : slots.from(buildSource, key);
      sizes[index] = key < 0 ? 0 : slots.to(buildSource, key) - places[index];
    }
    ranking.guide.narrow(wanted, count, places, sizes);
    int open = 0;
    for (int index = 0; index < count; index++) {
      unfinished[open] = index;
      open += -sizes[index] >>> 31;
    }
    touched += touch(ranking.starts, open);
    while (open > 0) {
      open = halve(ranking.starts, open);
    }
  }

  // In a loop this short, the processor waits for many searches' slots at once.
  private long touch(LongArray starts, int count) {
    long sum = 0;
    for (int next = 0; next < count; next++) {
      int index = unfinished[next];
      sum += starts.get(places[index]) + starts.get(places[index] + sizes[index] - 1);
    }
    return sum;
  }

  private void abbreviate(int count) throws IOException {
    arePoints = true;
    areExact = true;
    for (int index = 0; index < count; index++) {
      Envelope row = probeRows.open(firstRow + index, 0, envelope);
      wanted[index] = Ordinals.abbreviate(row.end);
      arePoints &= row.isPoint();
      areExact &= isExact(row.end);
    }
  }

  @Override
  public abstract int next() throws IOException;

  /** Returns the first candidate of a prepared row, by a whole search. */
  final int search(int index, int key) throws IOException {
    start(index, key, probeRows.open(firstRow + index, 0, envelope));
    return next();
  }

  /** Returns a prepared row's abbreviated end. */
  final long endOf(int index) {
    return wanted[index];
  }

  /** Returns the first slot of a key. */
  final int firstOf(int key) {
    return slots.from(buildSource, key);
  }

  /** Returns the slot after the last of a key. */
  final int limitOf(int key) {
    return slots.to(buildSource, key);
  }

  // Without a branch on the data, which would be guessed wrong every other time.
  private int halve(LongArray starts, int count) {
    int open = 0;
    for (int next = 0; next < count; next++) {
      int index = unfinished[next];
      int half = (sizes[index] + 1) >>> 1;
      long start = starts.get(places[index] + half - 1);
      long difference = wanted[index] - start;
      long isAfter = (difference ^ ((wanted[index] ^ start) & (difference ^ wanted[index]))) >> 63;
      places[index] += half & ~(int) isAfter;
      sizes[index] >>>= 1;
      unfinished[open] = index;
      open += -sizes[index] >>> 31;
    }
    return open;
  }

  /** Returns the first slot after a prepared row's abbreviated end. */
  final int placeOf(int index) {
    return places[index];
  }

  /** Turns to a prepared row. */
  final void select(int index, int key) {
    from = slots.from(buildSource, key);
    to = slots.to(buildSource, key);
    place = places[index];
  }

  /**
   * Returns the key's first slot that starts after {@code end}, or with {@code orAt} not before it.
   * If there is none, it returns {@link #to}.
   */
  final int firstAfter(Slice end, boolean orAt) throws IOException {
    long abbreviated = Ordinals.abbreviate(end);
    int high = place;
    if (high == from || ranking.starts.get(high - 1) != abbreviated || (isExact(end) && !orAt)) {
      return high;
    }
    for (int low = from; low < high; ) {
      int middle = (low + high) >>> 1;
      int order =
          ranking.starts.get(middle) < abbreviated
              ? -1
              : isExact(end) ? 0 : rows.in(middle, 0).order.compareTo(end);
      if (order > 0 || (order == 0 && orAt)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }

  /**
   * Returns whether an ordinal equals every other with the same abbreviation. No ordinal is the
   * start of another.
   */
  static boolean isExact(Slice ordinal) {
    return ordinal.length <= Long.BYTES;
  }
}
