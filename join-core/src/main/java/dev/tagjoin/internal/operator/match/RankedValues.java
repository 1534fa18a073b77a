package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;

/**
 * The ordinals of one test and key, sorted, where they have too many digits to be held as longs.
 */
final class RankedValues implements IndexedSortable {
  private static final int LANES = 4;

  /** Has each value's length, the row that has it, and then its bytes. */
  private final LongArray pool;

  /** Has the start of each value in the pool: in the order of their adding, and later by rank. */
  private final LongArray starts;

  private final ByteBuilder[] copies = new ByteBuilder[LANES];
  private final Slice[] views = new Slice[LANES];
  private int size;
  private int used;

  /** Takes the rank of a row's value. */
  interface Ranks {
    void set(int row, long rank);
  }

  /** Makes room for so many values, which take so many {@link #longsFor longs} together. */
  RankedValues(int count, long longs, LongArray.Maker arrays) throws IOException {
    pool = arrays.make(SharedArray.lengthOf(longs));
    starts = arrays.make(count);
    Arrays.setAll(copies, lane -> new ByteBuilder());
    Arrays.setAll(views, lane -> new Slice());
  }

  static int longsFor(Slice ordinal) {
    return 2 + (ordinal.length + Long.BYTES - 1) / Long.BYTES;
  }

  void add(int row, Slice ordinal) {
    starts.set(size++, used);
    pool.set(used++, ordinal.length);
    pool.set(used++, row);
    for (int at = ordinal.offset; at < ordinal.end(); at += Long.BYTES) {
      pool.set(used++, Words.head(ordinal.bytes, at, Math.min(Long.BYTES, ordinal.end() - at)));
    }
  }

  /** Sorts the values, and tells each row its rank. Equal values have the same. */
  void rank(Ranks ranks) {
    new QuickSort().sort(this, 0, size);
    for (int index = 0, rank = 0; index < size; index++) {
      rank = compare(rank, index) == 0 ? rank : index;
      ranks.set((int) pool.get((int) starts.get(index) + 1), rank);
    }
  }

  /** Returns the value of a rank, until the next call for the same one of four lanes. */
  Slice valueOf(long rank, int lane) {
    int start = (int) starts.get((int) rank);
    int length = (int) pool.get(start);
    byte[] bytes = copies[lane].reserve(length + Long.BYTES);
    for (int at = 0; at < length; at += Long.BYTES) {
      Words.putLong(bytes, at, pool.get(start + 2 + at / Long.BYTES));
    }
    return views[lane].set(bytes, 0, length);
  }

  @Override
  public int compare(int one, int other) {
    return valueOf(one, 0).compareTo(valueOf(other, 1));
  }

  @Override
  public void swap(int one, int other) {
    long start = starts.get(one);
    starts.set(one, starts.get(other));
    starts.set(other, start);
  }
}
