package dev.tagjoin.internal.exchange.sorted;

import java.util.Arrays;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.IndexedSorter;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Sorts Hadoop's map output with about one comparison for each record that is in order already, as
 * {@link RoughSorter} leaves most. Hadoop's quicksort gains nothing from that, and degrades on
 * several sorted runs.
 */
public final class MergeSorter implements IndexedSorter {
  private static final int REPORTED_RANGE = 1 << 16;

  @Override
  public void sort(IndexedSortable records, int from, int to) {
    sort(records, from, to, null);
  }

  @Override
  public void sort(IndexedSortable records, int from, int to, @Nullable Progressable progress) {
    int[] order = new int[to - from];
    Arrays.setAll(order, place -> from + place);
    sortRange(records, order, 0, order.length, new int[order.length], progress);
    permute(records, order, from);
  }

  private static void sortRange(
      IndexedSortable records,
      int[] order,
      int start,
      int end,
      int[] spare,
      @Nullable Progressable progress) {
    if (end - start < 2) {
      return;
    }
    int middle = (start + end) >>> 1;
    sortRange(records, order, start, middle, spare, progress);
    sortRange(records, order, middle, end, spare, progress);
    merge(records, order, start, middle, end, spare);
    if (progress != null && end - start > REPORTED_RANGE) {
      progress.progress();
    }
  }

  private static void merge(
      IndexedSortable records, int[] order, int start, int middle, int end, int[] spare) {
    // From the back, so that records which are in place are not looked at.
    int left = middle - 1;
    if (records.compare(order[left], order[middle]) <= 0) {
      return;
    }
    int right = firstNotBefore(records, order, middle, end, order[left]) - middle - 1;
    System.arraycopy(order, middle, spare, 0, right + 1);
    for (int to = middle + right; right >= 0; to--) {
      order[to] =
          left >= start && records.compare(order[left], spare[right]) > 0
              ? order[left--]
              : spare[right--];
    }
  }

  private static int firstNotBefore(
      IndexedSortable records, int[] order, int from, int to, int record) {
    int low = from + 1;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (records.compare(order[middle], record) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static void permute(IndexedSortable records, int[] order, int from) {
    for (int start = 0; start < order.length; start++) {
      int place = start;
      while (order[place] != from + start) {
        int next = order[place] - from;
        records.swap(from + place, from + next);
        order[place] = from + place;
        place = next;
      }
      order[place] = from + place;
    }
  }
}
