package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.tally.MatchStats;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;

/**
 * The build intervals that share a point with the probed one. Of those that start early enough, it
 * walks back over the ones that end late enough. A tree leads past the others, so a candidate costs
 * at most a logarithm, however long some intervals are.
 */
final class OverlappingRows extends RankedRows {
  private static final int NONE = Ranking.NONE;
  // A mark overrides the tree's node where rows below it have been met. It is a slot plus this, or
  // else 0.
  private static final int MARKED = 2;

  private final MatchStats stats;
  private final boolean holdsRight;
  private final boolean notesBounds;
  private final long[] lastEnds = new long[Batch.MAX_ROWS];
  private long abbreviatedLow;
  private long abbreviatedHigh;
  private boolean skipsMet;
  private int current;

  // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  /** With {@code notesBounds}, it tells {@code stats} of rows that meet just at a bound. */
  OverlappingRows(int buildSource, MatchStats stats, boolean notesBounds) {
    super(buildSource);
    this.notesBounds = notesBounds;
    this.stats = stats;
    holdsRight = buildSource == 1;
  }

  @Override
  public void prepare(BuildSide side, Pairing own, RowStore probe, int first, int count, int[] keys)
      throws IOException {
    super.prepare(side, own, probe, first, count, keys);
    long sum = 0;
    for (int index = 0; index < count && !areSingle(); index++) {
      int slot = placeOf(index) - 1;
      sum += slot < 0 ? 0 : ranking.end(slot) + ranking.lastUpTo(slot) + own.hits(slot);
    }
    touched = sum;
  }

  /** Of disjoint intervals, only the last that starts early enough can hold a point. */
  private boolean areSingle() {
    return arePoints && ranking.isDisjoint();
  }

  @Override
  public boolean findSingles(int count, int[] keys, int[] slots) throws IOException {
    if (!areSingle()) {
      return false;
    }
    // The ends are read in a loop of their own, so that the waits for them overlap.
    for (int index = 0; index < count; index++) {
      int last = placeOf(index) - 1;
      lastEnds[index] = last < 0 ? 0 : ranking.end(last);
    }
    for (int index = 0; index < count; index++) {
      int key = keys[index];
      int last = placeOf(index) - 1;
      if (key < 0 || last < firstOf(key)) {
        slots[index] = Math.min(key, NONE);
        continue;
      }
      long point = endOf(index);
      long end = lastEnds[index];
      boolean isOnBound = end == point || ranking.starts.get(last) == point;
      slots[index] = isOnBound ? search(index, key) : last | -(end < point ? 1 : 0);
    }
    return true;
  }

  @Override
  public void start(int index, int key) throws IOException {
    select(index, key);
    abbreviatedLow = startOf(index);
    abbreviatedHigh = endOf(index);
    skipsMet = false;
    boolean isEmpty =
        abbreviatedLow > abbreviatedHigh
            || (abbreviatedLow == abbreviatedHigh && !areExact && !arePoints && probed().isEmpty());
    current = isEmpty ? from : firstAfterEnd(false);
  }

  @Override
  public int next() throws IOException {
    int limit = current - 1;
    if (limit < from || !reaches(ranking.lastUpTo(limit))) {
      return NONE;
    }
    current = isCandidate(limit) ? limit : descend(from, to, limit);
    if (current != NONE && notesBounds) {
      noteBounds();
    }
    return current;
  }

  private void noteBounds() throws IOException {
    boolean onBuildStart =
        ranking.starts.get(current) == abbreviatedHigh
            && (areExact || rows.in(current, 1).order.compareTo(probed().end) == 0);
    boolean onBuildEnd =
        ranking.end(current) == abbreviatedLow
            && (areExact || rows.in(current, 1).end.compareTo(probed().order) == 0);
    stats.meetsLowBound |= holdsRight ? onBuildStart : onBuildEnd;
    stats.meetsHighBound |= holdsRight ? onBuildEnd : onBuildStart;
  }

  // The greatest candidate of a stretch, up to a limit.
  private int descend(int start, int end, int limit) throws IOException {
    int last = start > limit ? NONE : lastIn(start, end, skipsMet);
    if (last == NONE || !reaches(last)) {
      return NONE;
    }
    int middle = (start + end) >>> 1;
    int found = descend(middle + 1, end, limit);
    if (found != NONE) {
      return found;
    }
    return middle <= limit && isCandidate(middle) ? middle : descend(start, middle, limit);
  }

  private int lastIn(int start, int end, boolean unmet) throws IOException {
    if (start == end) {
      return NONE;
    }
    long mark = unmet ? pairing.marks().get((start + end) >>> 1) : 0;
    return mark == 0 ? ranking.lastAmong(start, end) : (int) mark - MARKED;
  }

  private boolean isCandidate(int slot) throws IOException {
    return !(skipsMet && pairing.hits(slot) > 0) && reaches(slot);
  }

  private boolean reaches(int slot) throws IOException {
    long end = ranking.end(slot);
    return end != abbreviatedLow
        ? end > abbreviatedLow
        : areExact || rows.in(slot, 1).end.compareTo(probed().order) >= 0;
  }

  @Override
  public void skipMet() {
    skipsMet = true;
  }

  @Override
  public void firstMet(int key, int slot) throws IOException {
    markMet(firstOf(key), limitOf(key), slot);
  }

  private void markMet(int start, int end, int slot) throws IOException {
    int middle = (start + end) >>> 1;
    if (slot != middle) {
      markMet(slot < middle ? start : middle + 1, slot < middle ? middle : end, slot);
    }
    int below = rows.later(lastIn(start, middle, true), lastIn(middle + 1, end, true));
    pairing
        .marks()
        .set(middle, rows.later(below, pairing.hits(middle) > 0 ? NONE : middle) + MARKED);
  }
}
