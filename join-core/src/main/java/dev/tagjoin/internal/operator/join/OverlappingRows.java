package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.tally.MatchStats;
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
  private Slice low = new Slice();
  private Slice high = new Slice();
  private long abbreviatedLow;
  private long abbreviatedHigh;
  private boolean skipsMet;
  private int current;

  // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  OverlappingRows(int buildSource, MatchStats stats) {
    super(buildSource);
    this.stats = stats;
    holdsRight = buildSource == 1;
  }

  @Override
  public void prepare(BuildSide side, Pairing own, RowStore probe, int first, int count, int[] keys)
      throws IOException {
    super.prepare(side, own, probe, first, count, keys);
    boolean areSingle = arePoints && ranking.isDisjoint();
    long sum = 0;
    for (int index = 0; index < count; index++) {
      int slot = placeOf(index) - 1;
      sum +=
          slot < 0
              ? 0
              : ranking.ends.get(slot)
                  + (areSingle ? 0 : ranking.lastSoFar.get(slot) + own.hits(slot));
    }
    touched = sum;
  }

  // Of disjoint intervals, only the last that starts early enough can hold a point.
  @Override
  public boolean findSingles(int count, int[] keys, int[] slots) throws IOException {
    if (!arePoints || !ranking.isDisjoint()) {
      return false;
    }
    for (int index = 0; index < count; index++) {
      int key = keys[index];
      int last = placeOf(index) - 1;
      if (key < 0 || last < firstOf(key)) {
        slots[index] = Math.min(key, NONE);
        continue;
      }
      long point = endOf(index);
      long end = ranking.ends.get(last);
      boolean isOnBound = end == point || ranking.starts.get(last) == point;
      slots[index] = isOnBound ? search(index, key) : last | -(end < point ? 1 : 0);
    }
    return true;
  }

  @Override
  public void start(int index, int key, Envelope probed) throws IOException {
    select(index, key);
    low = probed.order;
    high = probed.end;
    abbreviatedLow = Ordinals.abbreviate(low);
    abbreviatedHigh = Ordinals.abbreviate(probed.end);
    skipsMet = false;
    current = probed.isEmpty() ? from : firstAfter(probed.end, false);
  }

  @Override
  public int next() throws IOException {
    int limit = current - 1;
    if (limit < from || !reaches((int) ranking.lastSoFar.get(limit))) {
      return NONE;
    }
    current = isCandidate(limit) ? limit : descend(from, to, limit);
    if (current != NONE) {
      noteBounds();
    }
    return current;
  }

  private void noteBounds() throws IOException {
    boolean onBuildStart =
        ranking.starts.get(current) == abbreviatedHigh
            && (isExact(high) || rows.in(current, 1).order.compareTo(high) == 0);
    boolean onBuildEnd =
        ranking.ends.get(current) == abbreviatedLow
            && (isExact(low) || rows.in(current, 1).end.compareTo(low) == 0);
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
    int middle = (start + end) >>> 1;
    long mark = unmet ? pairing.marks().get(middle) : 0;
    return (int) (mark == 0 ? ranking.lastBelow.get(middle) : mark - MARKED);
  }

  private boolean isCandidate(int slot) throws IOException {
    return !(skipsMet && pairing.hits(slot) > 0) && reaches(slot);
  }

  private boolean reaches(int slot) throws IOException {
    long end = ranking.ends.get(slot);
    return end != abbreviatedLow
        ? end > abbreviatedLow
        : isExact(low) || rows.in(slot, 1).end.compareTo(low) >= 0;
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
