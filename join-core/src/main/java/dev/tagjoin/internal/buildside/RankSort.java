package dev.tagjoin.internal.buildside;

import com.google.common.math.IntMath;
import java.io.IOException;
import java.math.RoundingMode;

/**
 * Sorts stretches of abbreviated orders together with their rows' ids. A long stretch is dealt out
 * by the leading bits in which its values differ, and a short one is merged.
 */
final class RankSort {
  private static final int MOST_MERGED = 48;

  /** More piles than this would make dealing miss the processor's cache. */
  private static final int MAX_BITS = 11;

  private final LongArray values;
  private final LongArray ids;
  private final LongArray.Maker arrays;
  private final Ties ties;

  // A stretch is copied here while it is dealt or merged.
  private LongArray spareValues = LongArray.onHeap(0);
  private LongArray spareIds = spareValues;
  private int room;

  /** Orders two rows whose abbreviations are equal. */
  interface Ties {
    int compare(int id, int otherId) throws IOException;
  }

  RankSort(LongArray values, LongArray ids, LongArray.Maker arrays, Ties ties) {
    this.values = values;
    this.ids = ids;
    this.arrays = arrays;
    this.ties = ties;
  }

  void sort(int from, int to) throws IOException {
    if (to - from > room) {
      room = Math.max(to - from, Math.min(2 * room, 1 << 16));
      spareValues = arrays.make(room);
      spareIds = arrays.make(room);
    }
    deal(from, to);
  }

  private void deal(int from, int to) throws IOException {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int slot = to - from > MOST_MERGED ? from : to; slot < to; slot++) {
      least = Math.min(least, values.get(slot));
      greatest = Math.max(greatest, values.get(slot));
    }
    if (least >= greatest) {
      merge(from, to);
      return;
    }
    int bits = Math.min(MAX_BITS, IntMath.log2(to - from, RoundingMode.FLOOR));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    int[] ends = scatter(from, to, least, shift, 1 << bits);
    int start = from;
    for (int end : ends) {
      if (end - start > 1) {
        deal(start, end);
      }
      start = end;
    }
  }

  /** Moves each row of a stretch to its pile, and returns where the piles end. */
  private int[] scatter(int from, int to, long least, int shift, int piles) {
    int[] next = new int[piles];
    for (int slot = from; slot < to; slot++) {
      next[(int) ((values.get(slot) - least) >>> shift)]++;
    }
    copyOut(from, to);
    for (int pile = 0, start = from; pile < piles; pile++) {
      int size = next[pile];
      next[pile] = start;
      start += size;
    }
    for (int at = 0; at < to - from; at++) {
      long value = spareValues.get(at);
      int slot = next[(int) ((value - least) >>> shift)]++;
      values.set(slot, value);
      ids.set(slot, spareIds.get(at));
    }
    return next;
  }

  private void copyOut(int from, int to) {
    for (int slot = from; slot < to; slot++) {
      spareValues.set(slot - from, values.get(slot));
      spareIds.set(slot - from, ids.get(slot));
    }
  }

  private void merge(int low, int high) throws IOException {
    if (high - low < 2) {
      return;
    }
    int middle = (low + high) >>> 1;
    merge(low, middle);
    merge(middle, high);
    if (!precedes(middle, values.get(middle - 1), ids.get(middle - 1))) {
      return;
    }
    copyOut(low, middle);
    for (int left = 0, right = middle, at = low; left < middle - low; at++) {
      if (right < high && precedes(right, spareValues.get(left), spareIds.get(left))) {
        values.set(at, values.get(right));
        ids.set(at, ids.get(right++));
      } else {
        values.set(at, spareValues.get(left));
        ids.set(at, spareIds.get(left++));
      }
    }
  }

  private boolean precedes(int slot, long value, long id) throws IOException {
    long own = values.get(slot);
    return own < value || (own == value && ties.compare((int) ids.get(slot), (int) id) < 0);
  }
}
