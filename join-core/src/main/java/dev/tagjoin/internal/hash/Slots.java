package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The array of a hash table with linear probing. A slot is two longs. The first has 64 bits of a
 * key, its head. The second has 32 more, its tail, in the upper half, and the key's number plus one
 * in the lower. So a search of up to 96 bits waits for memory once. A negative tail is no part of
 * the key, and equals any other that is negative.
 */
final class Slots {
  private static final int FIRST_SLOTS = 1 << 8;

  // A table this small stays in the cache even when sparse, and then its first slot nearly always
  // hits.
  private static final int SPARSE_SLOTS = 1 << 14;

  /** A table with so many slots outgrows the cache, and its filter does not. */
  private static final int FILTERED_SLOTS = 1 << 16;

  private static final int KEYS_A_FILTER_WORD = 6;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private final int mostKeys;
  private long[] slots = new long[2 * FIRST_SLOTS];
  private int size;
  private int rows;
  private volatile @Nullable BloomFilter filter;

  Slots(int mostKeys) {
    this.mostKeys = mostKeys;
  }

  private static long hash(long head, int tail) {
    return Words.mix(head + Math.max(0, tail) * GOLDEN);
  }

  private int home(long hash) {
    return (int) hash * 2 & (slots.length - 1);
  }

  int after(int slot) {
    return (slot + 2) & (slots.length - 1);
  }

  /** Returns the first slot from this one on that has these bits, or is free. */
  int seek(int from, long head, int tail) {
    long[] all = slots;
    int slot = from;
    int wanted = Math.max(-1, tail);
    while ((all[slot] != head || Math.max(-1, (int) (all[slot + 1] >>> 32)) != wanted)
        && (int) all[slot + 1] != 0) {
      slot = (slot + 2) & (all.length - 1);
    }
    return slot;
  }

  /** Returns the number in a slot; {@link KeyTable#MISSING} if it is free. */
  int number(int slot) {
    return (int) slots[slot + 1] - 1;
  }

  int tail(int slot) {
    return (int) (slots[slot + 1] >>> 32);
  }

  /** Gives a free slot the next number. */
  int fill(int slot, long head, int tail) {
    slots[slot] = head;
    slots[slot + 1] = (long) tail << 32 | ++size;
    return size - 1;
  }

  /** Makes room for the keys of so many further rows. That moves the slots. */
  void reserve(int more) {
    int capacity = slots.length / 2;
    if (!fits(size + more, capacity)) {
      int wanted = Math.max(likelySize(), size + more);
      while (!fits(wanted, capacity)) {
        capacity = Math.multiplyExact(capacity, 2);
      }
      grow(capacity);
    }
    rows += more;
  }

  /**
   * Returns the number of keys that the table is likely to end with, so that its arrays can grow to
   * their final size at once. That is known only where most rows so far had a new key; otherwise
   * the present number is returned.
   */
  int likelySize() {
    return rows >= Batch.MAX_ROWS && size > rows * 0.9 ? Math.max(mostKeys, size) : size;
  }

  private static boolean fits(long keys, long capacity) {
    return keys * (capacity < SPARSE_SLOTS ? 8 : 3) <= capacity * 2;
  }

  private void grow(int capacity) {
    long[] old = slots;
    slots = new long[Math.multiplyExact(2, capacity)];
    for (int from = 0; from < old.length; from += 2) {
      if ((int) old[from + 1] != 0) {
        int slot = home(hash(old[from], (int) (old[from + 1] >>> 32)));
        while (number(slot) != KeyTable.MISSING) {
          slot = after(slot);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  // The first thread that wants the filter makes it, once all keys are in.
  private synchronized BloomFilter filter() {
    BloomFilter made = filter;
    if (made == null) {
      made = new BloomFilter(size / KEYS_A_FILTER_WORD + 1);
      for (int slot = 0; slot < slots.length; slot += 2) {
        if (number(slot) != KeyTable.MISSING) {
          made.add(hash(slots[slot], tail(slot)));
        }
      }
      filter = made;
    }
    return made;
  }

  int size() {
    return size;
  }

  long memory() {
    return (long) slots.length * Long.BYTES;
  }

  /**
   * One thread's way to the slots of a batch of keys. Each step has a loop of its own, so that the
   * waits for memory overlap. While most keys are missing, a Bloom filter answers for those.
   */
  final class Search {
    /** Has the rows whose search goes on. */
    private final int[] candidates = new int[Batch.MAX_ROWS];

    /** Has the slot that each candidate tries next. */
    final int[] homes = new int[Batch.MAX_ROWS];

    private final long[] hashes = new long[Batch.MAX_ROWS];

    /** Has the second long of the slot at which each row's search has ended. */
    private final long[] entries = new long[Batch.MAX_ROWS];

    private final int[] goesOn = new int[Batch.MAX_ROWS];
    private long missed;
    private @Nullable BloomFilter first;

    // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
    @SuppressWarnings("UnusedVariable")
    private long touched;

    /** Lists the candidates among some keys, and returns their number. */
    int locate(long[] heads, int[] tails, int count) {
      for (int row = 0; row < count; row++) {
        hashes[row] = hash(heads[row], tails[row]);
      }
      BloomFilter own = first;
      if (own != null) {
        touched = own.touch(hashes, count);
      }
      int found = 0;
      for (int row = 0; row < count; row++) {
        candidates[found] = row;
        homes[found] = home(hashes[row]);
        found += own == null ? 1 : own.countOf(hashes[row]);
      }
      long[] all = slots;
      long sum = 0;
      for (int index = 0; index < found; index++) {
        sum += all[homes[index] + 1];
      }
      touched = sum;
      return found;
    }

    /**
     * Gives each of some keys the number of the first slot that has its bits. All keys try one slot
     * before any tries the next, so that no branch depends on what a slot holds.
     */
    void find(long[] heads, int[] tails, int count, int[] numbers) {
      Arrays.fill(entries, 0, count, 0);
      for (int open = locate(heads, tails, count); open > 0; open = keepOpen(open)) {
        tryHomes(heads, tails, open);
      }
      for (int row = 0; row < count; row++) {
        numbers[row] = (int) entries[row] - 1;
      }
      chooseFilter(numbers, count);
    }

    private void tryHomes(long[] heads, int[] tails, int open) {
      long[] all = slots;
      for (int index = 0; index < open; index++) {
        int row = candidates[index];
        int slot = homes[index];
        long entry = all[slot + 1];
        int tail = (int) (entry >>> 32);
        long difference = (all[slot] ^ heads[row]) | ((tail | tail >> 31) ^ tails[row]);
        entries[row] = entry;
        goesOn[index] = (int) ((difference | -difference) >>> 63) & (-(int) entry >>> 31);
      }
    }

    /** Moves the keys that met another key on by one slot, and returns their number. */
    private int keepOpen(int open) {
      int kept = 0;
      for (int index = 0; index < open; index++) {
        candidates[kept] = candidates[index];
        homes[kept] = after(homes[index]);
        kept += goesOn[index];
      }
      return kept;
    }

    /** Returns the tail in the slot that {@link #find} found for a row, or 0 if it found none. */
    int foundTail(int row) {
      return (int) (entries[row] >>> 32);
    }

    /** Returns the slot at which the search for a row of the last batch starts. */
    int homeOf(int row) {
      return home(hashes[row]);
    }

    /**
     * Lets the next batch ask the filter first if most keys of this batch were missing. Making the
     * filter pays once it could have answered for as many keys as it holds.
     */
    private void chooseFilter(int[] numbers, int count) {
      if (slots.length < 2 * FILTERED_SLOTS) {
        return;
      }
      int missing = 0;
      for (int row = 0; row < count; row++) {
        missing += numbers[row] >>> 31;
      }
      missed += missing;
      boolean helps = 2 * missing >= count && (filter != null || missed > size);
      first = !helps ? null : first != null ? first : filter();
    }
  }
}
