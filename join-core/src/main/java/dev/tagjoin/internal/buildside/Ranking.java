package dev.tagjoin.internal.buildside;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.key.Ordinals;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The build rows of each key in their order, as flat arrays by slot. Those hold {@linkplain
 * Ordinals#abbreviate abbreviations}, so a row itself is read only to settle a tie. Threads share
 * it.
 */
public final class Ranking {
  /** Bounds the bytes that a ranking adds to a row. */
  public static final int ROW_BYTES = 6 * Long.BYTES + 1;

  /** Stands for no slot. */
  public static final int NONE = -1;

  // The end of an interval that holds no point. No abbreviation is this small.
  private static final long NOWHERE = Long.MIN_VALUE;

  /** Has the abbreviated order in each slot. */
  public final LongArray starts;

  /** Narrows a search among the starts, if they are ordinals. */
  public final RankGuide guide;

  // The row in each slot; null once that is the slot itself.
  private @Nullable LongArray ids;

  /** Has the abbreviated end in each slot. While all rows are points, those are the starts. */
  private LongArray ends;

  // Unless the ends of each key ascend, the first has the slot whose interval ends last among a
  // key's slots up to each. The second is a search tree, in which the middle of each halved stretch
  // has that slot of the stretch.
  private @Nullable LongArray lastSoFar;
  private @Nullable LongArray lastBelow;

  private boolean arePoints = true;
  private boolean isExact = true;
  private boolean isDisjoint = true;

  private Ranking(int slots, LongArray.Maker arrays) throws IOException {
    starts = arrays.make(slots);
    ends = starts;
    ids = arrays.make(slots);
    guide = new RankGuide(slots, arrays);
  }

  /**
   * Ranks one source's rows by their order. Intervals then go by their ends, and other rows by
   * their place in the input.
   */
  public static Ranking of(BuildSide side, int source, boolean ofIntervals, LongArray.Maker arrays)
      throws IOException {
    KeyIndex index = side.index();
    int slots = index.from(source, index.keyCount());
    Ranking ranking = new Ranking(slots, arrays);
    Rows rows = ranking.new Rows(side.store(source));
    int firstId = slots == 0 ? 0 : side.row(source, 0) - index.row(source, 0);
    LongArray endsById = rows.load(slots, firstId, ofIntervals, arrays);
    ranking.lineUp(index, source, slots, firstId, arrays);
    RankSort sort =
        new RankSort(
            ranking.starts,
            requireNonNull(ranking.ids),
            arrays,
            ofIntervals
                ? (id, other) -> rows.compareIntervals(id, other, endsById, firstId)
                : rows::compareByPlace);
    for (int key = 0; key < index.keyCount(); key++) {
      int from = index.from(source, key);
      int to = index.to(source, key);
      if (to - from > 1) {
        sort.sort(from, to);
        ranking.guide.fill(ranking.starts, from, to);
      }
    }
    if (endsById != null) {
      ranking.ends = arrays.make(slots);
      for (int slot = 0; slot < slots; slot++) {
        ranking.ends.set(slot, endsById.get(ranking.row(slot) - firstId));
      }
    }
    if (ofIntervals) {
      rows.indexEnds(index, source, arrays);
    }
    return ranking;
  }

  /**
   * Gives each slot the row that the index has there, and moves the starts from their ids' places.
   */
  private void lineUp(KeyIndex index, int source, int slots, int firstId, LongArray.Maker arrays)
      throws IOException {
    LongArray rows = requireNonNull(ids);
    int moved = 0;
    for (int slot = 0; slot < slots; slot++) {
      rows.set(slot, (long) firstId + index.row(source, slot));
      moved |= index.row(source, slot) ^ slot;
    }
    if (moved != 0) {
      LongArray bySlot = arrays.make(slots);
      for (int slot = 0; slot < slots; slot++) {
        bySlot.set(slot, starts.get(index.row(source, slot)));
      }
      for (int slot = 0; slot < slots; slot++) {
        starts.set(slot, bySlot.get(slot));
      }
    }
  }

  /** Returns the id of the row in a slot. */
  int row(int slot) {
    return ids == null ? slot : (int) ids.get(slot);
  }

  /**
   * Returns the slot of each of its so many rows. The caller must move them there, so that a row's
   * id is its slot.
   */
  public int[] takeSlots(int count) {
    int[] slots = new int[count];
    for (int slot = 0; slot < count; slot++) {
      slots[row(slot)] = slot;
    }
    ids = null;
    return slots;
  }

  /** Returns the abbreviated end of the interval in a slot. */
  public long end(int slot) {
    return ends.get(slot);
  }

  /** Returns the slot whose interval ends last among a key's slots up to this one. */
  public int lastUpTo(int slot) {
    return lastSoFar == null ? slot : (int) lastSoFar.get(slot);
  }

  /** Returns the slot whose interval ends last in a stretch that halving a key's slots gives. */
  public int lastAmong(int start, int end) {
    return lastBelow == null ? end - 1 : (int) lastBelow.get((start + end) >>> 1);
  }

  /**
   * Returns whether, under each key, every interval holds a point and ends before the next starts.
   */
  public boolean isDisjoint() {
    return isDisjoint;
  }

  /** The ranked rows themselves, for one thread. */
  public final class Rows {
    private final RowStore store;
    private final Envelope[] lanes = {new Envelope(), new Envelope()};

    public Rows(RowStore store) {
      this.store = store;
    }

    /** Returns the row in a slot, until the next call for the same lane. */
    public Envelope in(int slot, int lane) throws IOException {
      return store.open(row(slot), lane, lanes[lane]);
    }

    /**
     * Reads each row once, in the order in which they are stored, and puts their starts in that
     * order too. It returns their ends likewise, or null if none of them is an interval.
     */
    private @Nullable LongArray load(
        int count, int firstId, boolean ofIntervals, LongArray.Maker arrays) throws IOException {
      LongArray endsById = null;
      for (int index = 0; index < count; index++) {
        Envelope row = store.open(firstId + index, 0, lanes[0]);
        starts.set(index, Ordinals.abbreviate(row.order));
        isExact &= Ordinals.isExact(row.order) && Ordinals.isExact(row.end);
        if (ofIntervals && endsById == null && !row.isPoint()) {
          endsById = arrays.make(count);
          for (int point = 0; point < index; point++) {
            endsById.set(point, starts.get(point));
          }
        }
        if (endsById != null) {
          endsById.set(index, row.isEmpty() ? NOWHERE : Ordinals.abbreviate(row.end));
        }
      }
      arePoints = endsById == null;
      return endsById;
    }

    private int compareByPlace(int id, int otherId) throws IOException {
      int byOrder = compareOrders(id, otherId);
      return byOrder != 0 ? byOrder : Long.compare(lanes[0].place, lanes[1].place);
    }

    private int compareIntervals(int id, int otherId, @Nullable LongArray endsById, int firstId)
        throws IOException {
      int byOrder = isExact ? 0 : compareOrders(id, otherId);
      return byOrder != 0 || endsById == null
          ? byOrder
          : Long.compare(endsById.get(id - firstId), endsById.get(otherId - firstId));
    }

    private int compareOrders(int id, int otherId) throws IOException {
      return store.open(id, 0, lanes[0]).order.compareTo(store.open(otherId, 1, lanes[1]).order);
    }

    private void indexEnds(KeyIndex index, int source, LongArray.Maker arrays) throws IOException {
      boolean ascend = true;
      for (int key = 0; key < index.keyCount() && (isDisjoint || (ascend && !arePoints)); key++) {
        int from = index.from(source, key);
        for (int slot = from, to = index.to(source, key); slot < to; slot++) {
          isDisjoint =
              isDisjoint && end(slot) != NOWHERE && (slot == from || endsBefore(slot - 1, slot));
          ascend = ascend && (arePoints || slot == from || later(slot - 1, slot) == slot);
        }
      }
      if (ascend) {
        return;
      }
      LongArray soFar = arrays.make(index.from(source, index.keyCount()));
      LongArray tree = arrays.make(index.from(source, index.keyCount()));
      for (int key = 0; key < index.keyCount(); key++) {
        int from = index.from(source, key);
        int to = index.to(source, key);
        for (int slot = from, last = NONE; slot < to; slot++) {
          last = later(last, slot);
          soFar.set(slot, last);
        }
        buildTree(from, to, tree);
      }
      lastSoFar = soFar;
      lastBelow = tree;
    }

    private boolean endsBefore(int slot, int next) throws IOException {
      int order = Long.compare(end(slot), starts.get(next));
      return (order != 0 || isExact ? order : in(slot, 0).end.compareTo(in(next, 1).order)) < 0;
    }

    private int buildTree(int start, int end, LongArray tree) throws IOException {
      if (start == end) {
        return NONE;
      }
      int middle = (start + end) >>> 1;
      int last =
          later(later(buildTree(start, middle, tree), middle), buildTree(middle + 1, end, tree));
      tree.set(middle, last);
      return last;
    }

    /** Returns the slot whose interval ends later, or the second if they end together. */
    public int later(int one, int other) throws IOException {
      if (one == NONE || other == NONE) {
        return Math.max(one, other);
      }
      int order = Long.compare(end(one), end(other));
      return (order != 0 || isExact ? order : in(one, 0).end.compareTo(in(other, 1).end)) > 0
          ? one
          : other;
    }
  }
}
