package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.Ordinals;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The held intervals that share a point with the streamed one. Of those that start early enough, it
 * walks back over the ones that end late enough. A tree leads past the others, so a candidate costs
 * at most a logarithm, however long some intervals are.
 */
final class OverlappingRows extends RankedRows {
  private static final int NONE = -1;
  // A mark overrides the tree's node where rows below it have been met. It is a rank plus this, or
  // 0.
  private static final int MARKED = 2;

  private final boolean tracksMet;
  private Slice low = new Slice();
  private long abbreviatedLow;
  private boolean skipsMet;

  OverlappingRows(int held, boolean tracksMet) {
    super(held, true);
    this.tracksMet = tracksMet;
  }

  @Override
  void ranked() throws IOException {
    int last = NONE;
    for (int each = from; each < to; each++) {
      ranking.ends.set(each, Ordinals.abbreviate(row(each, 0).end));
      last = later(last, each);
      ranking.lastSoFar.set(each, last);
    }
    build(from, to);
  }

  private int build(int start, int end) throws IOException {
    if (start == end) {
      return NONE;
    }
    int middle = (start + end) >>> 1;
    int last = later(later(build(start, middle), middle), build(middle + 1, end));
    ranking.lastBelow.set(middle, last);
    return last;
  }

  // The rank that ends later.
  private int later(int one, int other) throws IOException {
    if (one == NONE || other == NONE) {
      return Math.max(one, other);
    }
    int order = Long.compare(ranking.ends.get(one), ranking.ends.get(other));
    return (order != 0 ? order : row(one, 0).end.compareTo(row(other, 1).end)) > 0 ? one : other;
  }

  @Override
  public void start(Group group, Envelope streamed) throws IOException {
    prepare(group);
    low = streamed.order;
    abbreviatedLow = Ordinals.abbreviate(low);
    skipsMet = false;
    rank = streamed.isEmpty() ? from : firstAfter(streamed.end, false);
  }

  @Override
  public @Nullable Envelope next() throws IOException {
    int limit = rank - 1;
    if (limit < from || !reaches((int) ranking.lastSoFar.get(limit))) {
      return null;
    }
    rank = isCandidate(limit) ? limit : search(from, to, limit);
    return rank == NONE ? null : row(rank, 0);
  }

  // The greatest candidate of a stretch, up to a limit.
  private int search(int start, int end, int limit) throws IOException {
    int last = start > limit ? NONE : lastIn(start, end, skipsMet);
    if (last == NONE || !reaches(last)) {
      return NONE;
    }
    int middle = (start + end) >>> 1;
    int found = search(middle + 1, end, limit);
    if (found != NONE) {
      return found;
    }
    return middle <= limit && isCandidate(middle) ? middle : search(start, middle, limit);
  }

  private int lastIn(int start, int end, boolean unmet) throws IOException {
    if (start == end) {
      return NONE;
    }
    int middle = (start + end) >>> 1;
    long mark = unmet ? pairing.marks().get(middle) : 0;
    return (int) (mark == 0 ? ranking.lastBelow.get(middle) : mark - MARKED);
  }

  private boolean isCandidate(int each) throws IOException {
    return !(skipsMet && isMet(each)) && reaches(each);
  }

  private boolean isMet(int each) {
    return pairing.hits((int) ranking.ids.get(each)) > 0;
  }

  private boolean reaches(int each) throws IOException {
    long end = ranking.ends.get(each);
    return end != abbreviatedLow ? end > abbreviatedLow : row(each, 1).end.compareTo(low) >= 0;
  }

  @Override
  public void skipMet() {
    skipsMet = true;
  }

  @Override
  public void firstMet() throws IOException {
    if (tracksMet) {
      markMet(from, to);
    }
  }

  private void markMet(int start, int end) throws IOException {
    int middle = (start + end) >>> 1;
    if (rank != middle) {
      markMet(rank < middle ? start : middle + 1, rank < middle ? middle : end);
    }
    int below = later(lastIn(start, middle, true), lastIn(middle + 1, end, true));
    pairing.marks().set(middle, later(below, isMet(middle) ? NONE : middle) + MARKED);
  }
}
