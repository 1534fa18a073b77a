package dev.tagjoin.internal.buildside;

import com.google.common.primitives.Bytes;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A count for each key. Only its lowest byte changes with each step, so that a million counts stay
 * in the cache and travel as one array.
 */
public final class Counts implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int STEPS = 1 << Byte.SIZE;
  private static final int PAGE = 32;
  private byte[] low = {};
  // What the bytes cannot hold, in pages, of which only those with a large count exist.
  private long[] @Nullable [] rest = new long[0][];

  public void reserve(int size) {
    low = Bytes.ensureCapacity(low, size, low.length / 2);
  }

  public void increment(int index) {
    if (++low[index] == 0) {
      carry(index, STEPS);
    }
  }

  private void carry(int index, long more) {
    if (index / PAGE >= rest.length) {
      rest = Arrays.copyOf(rest, low.length / PAGE + 1);
    }
    long[] page = rest[index / PAGE];
    if (page == null) {
      page = new long[PAGE];
      rest[index / PAGE] = page;
    }
    page[index % PAGE] += more;
  }

  /** Returns a copy with room for so many. */
  Counts copy(int size) {
    Counts copy = new Counts();
    copy.add(this);
    copy.reserve(size);
    return copy;
  }

  public long get(int index) {
    long[] page = index / PAGE < rest.length ? rest[index / PAGE] : null;
    return (low[index] & 0xFF) + (page == null ? 0 : page[index % PAGE]);
  }

  /** Adds each of the other's counts to its own. */
  public void add(Counts other) {
    if (low.length == 0) {
      low = other.low.clone();
    } else {
      reserve(other.low.length);
      for (int index = 0; index < other.low.length; index++) {
        int sum = (low[index] & 0xFF) + (other.low[index] & 0xFF);
        low[index] = (byte) sum;
        if (sum >= STEPS) {
          carry(index, STEPS);
        }
      }
    }
    for (int number = 0; number < other.rest.length; number++) {
      long[] page = other.rest[number];
      for (int at = 0; page != null && at < PAGE; at++) {
        if (page[at] != 0) {
          carry(number * PAGE + at, page[at]);
        }
      }
    }
  }

  /** Zeroes the first so many, which are all that were used. */
  void clear(int size) {
    Arrays.fill(low, 0, size, (byte) 0);
    Arrays.fill(rest, null);
  }
}
