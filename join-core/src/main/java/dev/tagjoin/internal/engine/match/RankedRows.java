package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.Ordinals;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import dev.tagjoin.internal.engine.hold.LongArray;
import dev.tagjoin.internal.engine.hold.Pairing;
import dev.tagjoin.internal.engine.hold.Ranking;
import java.io.IOException;

/**
 * What the searches share that need a key's rows in order: by their order, and then by their place
 * in the input.
 */
@SuppressWarnings("NullAway.Init") // Every search starts with prepare.
abstract class RankedRows implements Candidates {
  private final int held;
  private final boolean ofIntervals;
  private final Envelope[] lanes = {new Envelope(), new Envelope()};
  private final Slice view = new Slice();
  private final Ranking.Tie tie = this::compareRows;
  private Group group;
  Pairing pairing;
  Ranking ranking;

  /** The key's ranks are from this one up to, but without, {@link #to}. */
  int from;

  int to;

  /** The current candidate. */
  int rank;

  RankedRows(int held, boolean ofIntervals) {
    this.held = held;
    this.ofIntervals = ofIntervals;
  }

  @Override
  public final void prepare(Group next) throws IOException {
    Pairing own = next.pairing(held);
    if (own != pairing) {
      group = next;
      pairing = own;
      ranking = own.ranking(ofIntervals);
    }
    int key = next.number();
    boolean fresh = !ranking.has(key);
    if (fresh) {
      rankRows(key);
    }
    from = ranking.from(key);
    to = ranking.to(key);
    if (fresh) {
      ranked();
    }
  }

  private void rankRows(int key) throws IOException {
    ranking.start(key);
    Group.Cursor rows = group.rows(held);
    for (Slice row = rows.next(); row != null; row = rows.next()) {
      if (!lanes[0].open(row).isEmpty()) {
        ranking.add(Ordinals.abbreviate(lanes[0].order), rows.id());
      }
    }
    ranking.sort(key, tie);
  }

  /** Hears that the current key has just been ranked. */
  void ranked() throws IOException {}

  private int compareRows(int id, int otherId) throws IOException {
    Envelope row = byId(id, 0);
    Envelope other = byId(otherId, 1);
    int byOrder = row.order.compareTo(other.order);
    return byOrder != 0 || ofIntervals ? byOrder : Long.compare(row.place, other.place);
  }

  private Envelope byId(int id, int lane) throws IOException {
    return lanes[lane].open(group.row(held, id, lane, view));
  }

  /** The row of a rank, until the next call for the same lane. */
  final Envelope row(int ofRank, int lane) throws IOException {
    return byId((int) ranking.ids.get(ofRank), lane);
  }

  @Override
  public final int id() {
    return (int) ranking.ids.get(rank);
  }

  /**
   * The first of the key's ranks that starts after {@code value}, or with {@code orAt} not before
   * it; else {@link #to}.
   */
  final int firstAfter(Slice value, boolean orAt) throws IOException {
    long wanted = Ordinals.abbreviate(value);
    LongArray starts = ranking.starts;
    int high = from;
    // Without a branch on the data, which would be guessed wrong every other time.
    for (int size = to - from; size > 0; ) {
      int half = (size + 1) >>> 1;
      high += starts.get(high + half - 1) <= wanted ? half : 0;
      size >>>= 1;
    }
    if (high == from || starts.get(high - 1) != wanted) {
      return high;
    }
    for (int low = from; low < high; ) {
      int middle = (low + high) >>> 1;
      int order = starts.get(middle) < wanted ? -1 : row(middle, 0).order.compareTo(value);
      if (order > 0 || (order == 0 && orAt)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }
}
