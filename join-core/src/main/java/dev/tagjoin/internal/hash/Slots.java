package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Batch;

/**
 * The array of a hash table with linear probing. A slot is two longs: the first 64 bits of a key,
 * and then 32 more above its number plus one. So a search of up to 96 bits waits for memory once.
 */
final class Slots {
  private static final int FIRST_SLOTS = 1 << 8;
  // A table this small stays in the cache even when sparse, and then its first slot nearly always
  // hits.
  private static final int SPARSE_SLOTS = 1 << 14;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private final int expectedRows;
  private long[] slots = new long[2 * FIRST_SLOTS];
  private int size;
  private int rows;

  Slots(int expectedRows) {
    this.expectedRows = expectedRows;
  }

  /** Returns where the search for a key starts. */
  int home(long head, int tail) {
    return (int) Words.mix(head + tail * GOLDEN) * 2 & (slots.length - 1);
  }

  int after(int slot) {
    return (slot + 2) & (slots.length - 1);
  }

  /** Returns the first slot from this one on that has these bits, or is free. */
  int seek(int from, long head, int tail) {
    long[] all = slots;
    int slot = from;
    while ((all[slot] != head || (int) (all[slot + 1] >>> 32) != tail)
        && (int) all[slot + 1] != 0) {
      slot = (slot + 2) & (all.length - 1);
    }
    return slot;
  }

  /** Returns the number in a slot; {@link KeyTable#MISSING} if it is free. */
  int number(int slot) {
    return (int) slots[slot + 1] - 1;
  }

  /** Reads some slots, which brings them into the cache. */
  void warm(int[] homes, int count, int[] numbers) {
    long[] all = slots;
    for (int row = 0; row < count; row++) {
      numbers[row] = (int) all[homes[row] + 1];
    }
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
      // Where most rows so far had a new key, it grows to its final size at once.
      int wanted =
          rows >= Batch.MAX_ROWS && size > rows * 0.9
              ? Math.max(expectedRows, size + more)
              : size + more;
      while (!fits(wanted, capacity)) {
        capacity = Math.multiplyExact(capacity, 2);
      }
      grow(capacity);
    }
    rows += more;
  }

  private static boolean fits(long keys, long capacity) {
    return keys * (capacity < SPARSE_SLOTS ? 8 : 3) <= capacity * 2;
  }

  private void grow(int capacity) {
    long[] old = slots;
    slots = new long[Math.multiplyExact(2, capacity)];
    for (int from = 0; from < old.length; from += 2) {
      if ((int) old[from + 1] != 0) {
        int slot = home(old[from], (int) (old[from + 1] >>> 32));
        while (number(slot) != KeyTable.MISSING) {
          slot = after(slot);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  int size() {
    return size;
  }

  long memory() {
    return (long) slots.length * Long.BYTES;
  }
}
