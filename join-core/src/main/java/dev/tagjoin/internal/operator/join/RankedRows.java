package dev.tagjoin.internal.operator.join;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.vector.BytesVector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What the searches along an axis share: finding a probe row's place among the ranked rows of its
 * key.
 */
@SuppressWarnings("NullAway.Init") // Every search starts with prepare.
abstract class RankedRows implements Candidates {
  private final int buildSource;
  private final Envelope envelope = new Envelope();
  private long[] lows = {};
  private long[] wanted = {};
  private int[] places = {};
  private int[] sizes = {};
  private int[] unfinished = {};
  private KeyIndex slots;
  private RowStore probeRows;
  private int firstRow;
  private int place;
  private int selected;

  // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  Pairing pairing;
  Ranking ranking;
  Ranking.Rows rows;

  /** Says whether all prepared rows are points. */
  boolean arePoints;

  /** Says whether the bounds of all prepared rows are {@linkplain Ordinals#isExact exact}. */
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
      lows = new long[count];
      wanted = new long[count];
      places = new int[count];
      sizes = new int[count];
      unfinished = new int[count];
    }
    probeRows = probe;
    firstRow = first;
    abbreviate(count);
    if (slots.isOneToOne(buildSource)) {
      placeAtOnlyRows(count, keys);
      return;
    }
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

  /** Places each row before or after the one build row of its key, whose slot is that key. */
  private void placeAtOnlyRows(int count, int[] keys) {
    LongArray starts = ranking.starts;
    for (int index = 0; index < count; index++) {
      int key = keys[index];
      places[index] = key < 0 ? 0 : key + (starts.get(key) <= wanted[index] ? 1 : 0);
    }
  }

  private void abbreviate(int count) throws IOException {
    arePoints = true;
    areExact = true;
    if (probeRows instanceof BatchRows shown && firstRow == 0) {
      abbreviate(requireNonNull(shown.batch().order), shown.batch().end, count);
      return;
    }
    for (int index = 0; index < count; index++) {
      Envelope row = probeRows.open(firstRow + index, 0, envelope);
      lows[index] = Ordinals.abbreviate(row.order);
      wanted[index] = Ordinals.abbreviate(row.end);
      arePoints &= row.isPoint();
      areExact &= Ordinals.isExact(row.order) && Ordinals.isExact(row.end);
    }
  }

  /** Abbreviates a batch in a loop over each vector. A row whose end is empty is a point. */
  private void abbreviate(BytesVector orders, @Nullable BytesVector ends, int count) {
    int longest = 0;
    for (int index = 0; index < count; index++) {
      lows[index] = Ordinals.abbreviate(orders.bytes, orders.starts[index], orders.lengths[index]);
      longest = Math.max(longest, orders.lengths[index]);
    }
    System.arraycopy(lows, 0, wanted, 0, count);
    for (int index = 0; ends != null && index < count; index++) {
      if (ends.lengths[index] > 0) {
        wanted[index] = Ordinals.abbreviate(ends.bytes, ends.starts[index], ends.lengths[index]);
        longest = Math.max(longest, ends.lengths[index]);
        arePoints = false;
      }
    }
    areExact = longest <= Long.BYTES;
  }

  @Override
  public abstract int next() throws IOException;

  /** Returns the first candidate of a prepared row, by a whole search. */
  final int search(int index, int key) throws IOException {
    start(index, key);
    return next();
  }

  /** Returns a prepared row's abbreviated start. */
  final long startOf(int index) {
    return lows[index];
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
    selected = index;
  }

  /** Returns the selected row itself, which a search needs only where abbreviations are equal. */
  final Envelope probed() throws IOException {
    return probeRows.open(firstRow + selected, 0, envelope);
  }

  /**
   * Returns the key's first slot that starts after the selected row's end, or with {@code orAt} not
   * before it. If there is none, it returns {@link #to}.
   */
  final int firstAfterEnd(boolean orAt) throws IOException {
    boolean isSure =
        (areExact && !orAt) || place == from || ranking.starts.get(place - 1) != wanted[selected];
    return isSure ? place : searchAmongEqual(probed().end, orAt);
  }

  private int searchAmongEqual(Slice end, boolean orAt) throws IOException {
    boolean isExact = Ordinals.isExact(end);
    int high = place;
    for (int low = isExact && !orAt ? high : from; low < high; ) {
      int middle = (low + high) >>> 1;
      int order =
          ranking.starts.get(middle) < wanted[selected]
              ? -1
              : isExact ? 0 : rows.in(middle, 0).order.compareTo(end);
      if (order > 0 || (order == 0 && orAt)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }
}
