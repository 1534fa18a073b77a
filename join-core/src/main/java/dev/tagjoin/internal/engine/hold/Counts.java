package dev.tagjoin.internal.engine.hold;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import java.util.Arrays;

/**
 * A count for each key. Only its lowest byte changes with each step, so that a million counts stay
 * in the cache.
 */
final class Counts {
  private static final int STEPS = 1 << Byte.SIZE;

  private byte[] low = {};
  private long[] rest = {};

  static Counts startingAt(long[] values) {
    Counts counts = new Counts();
    counts.reserve(values.length);
    counts.rest = values;
    return counts;
  }

  void reserve(int size) {
    low = Bytes.ensureCapacity(low, size, low.length / 2);
  }

  void increment(int index) {
    if (++low[index] == 0) {
      rest = Longs.ensureCapacity(rest, low.length, 0);
      rest[index] += STEPS;
    }
  }

  int lowByte(int index) {
    return low[index] & 0xFF;
  }

  long get(int index) {
    return lowByte(index) + (index < rest.length ? rest[index] : 0);
  }

  /** Zeroes the first so many, which are all that were used. */
  void clear(int size) {
    Arrays.fill(low, 0, size, (byte) 0);
    Arrays.fill(rest, 0, Math.min(size, rest.length), 0);
  }
}
