package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Numbers a few distinct values in the order in which they first come. Its table stays in the
 * processor's cache, so it needs none of the passes by which a key table hides waits for memory.
 */
final class FewValues {
  static final int MAX_SIZE = 1 << 12;

  private static final int SLOTS = 2 * MAX_SIZE;

  /** A value's first two words tell all of it up to this length. */
  private static final int SHORT = 2 * Long.BYTES;

  /** The mask at the index n + 8 keeps a word's first n bytes, where n may be negative. */
  private static final long[] MASKS =
      IntStream.rangeClosed(-Long.BYTES, SHORT).mapToLong(Words::maskOf).toArray();

  private final VectorBuilder values = new VectorBuilder(Layout.BYTES);
  private final Slice view = new Slice();

  // Each slot has a value's id plus one, or 0 if it is free.
  private final short[] slots = new short[SLOTS];

  // These have each value's first two words, padded with zeros, by its id.
  private final long[] heads = new long[MAX_SIZE];
  private final long[] tails = new long[MAX_SIZE];
  private BytesVector known = values.snapshot();

  /** Returns a value's id, and adds the value if it is new. There must be room for that. */
  int idOf(byte[] bytes, int start, int length) {
    long head;
    long tail;
    if (start <= bytes.length - SHORT) {
      // Masks cut the words, since the processor would often guess a value's length wrong.
      head = Words.longAt(bytes, start) & MASKS[Math.min(length, SHORT) + Long.BYTES];
      tail = Words.longAt(bytes, start + Long.BYTES) & MASKS[Math.min(length, SHORT)];
    } else {
      head = Words.head(bytes, start, length);
      tail = Words.head(bytes, start + Long.BYTES, Math.max(0, length - Long.BYTES));
    }
    long hash =
        length > SHORT ? Words.hash(bytes, start, length) : Words.mix(head * 31 + tail + length);
    for (int slot = (int) hash & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
      int id = slots[slot] - 1;
      if (id < 0) {
        return add(slot, head, tail, view.set(bytes, start, length));
      }
      if (heads[id] == head
          && tails[id] == tail
          && known.lengths[id] == length
          && (length <= SHORT || holds(id, bytes, start, length))) {
        return id;
      }
    }
  }

  private boolean holds(int id, byte[] bytes, int start, int length) {
    int own = known.starts[id];
    return Arrays.equals(known.bytes, own, own + length, bytes, start, start + length);
  }

  private int add(int slot, long head, long tail, Slice value) {
    int id = size();
    slots[slot] = (short) (id + 1);
    heads[id] = head;
    tails[id] = tail;
    values.add(value);
    known = values.snapshot();
    return id;
  }

  int size() {
    return values.size();
  }

  /** Returns the values so far, which later ones leave as they are. */
  BytesVector snapshot() {
    return known;
  }
}
