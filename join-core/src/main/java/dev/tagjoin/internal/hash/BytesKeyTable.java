package dev.tagjoin.internal.hash;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Vector;

/**
 * A hash table of any keys. One of up to 11 bytes is all in its slot. A longer one has its hash
 * there, and is then compared with a copy.
 */
final class BytesKeyTable implements KeyTable {
  private static final int MAX_INLINE = 11;
  // The top byte of a slot's second part is the key's length, or this.
  private static final int LONG_KEY = 0xFF << 24;

  private final Slots slots;
  private final Search adding = new Search();
  // Each long key after its length, and where that is by the key's number.
  private final ByteBuilder longKeys = new ByteBuilder(0);
  private int[] offsets = {};

  BytesKeyTable(int expectedRows) {
    slots = new Slots(expectedRows);
  }

  @Override
  public void add(Vector vector, int count, int[] numbers) {
    BytesVector keys = (BytesVector) vector;
    slots.reserve(count);
    adding.locate(keys, count, numbers);
    for (int row = 0; row < count; row++) {
      int slot = adding.seek(keys, row);
      numbers[row] = slots.number(slot);
      if (numbers[row] == MISSING) {
        numbers[row] = slots.fill(slot, adding.heads[row], adding.tails[row]);
        if (adding.tails[row] == LONG_KEY) {
          offsets = Ints.ensureCapacity(offsets, slots.size(), offsets.length / 2);
          offsets[numbers[row]] = longKeys.length();
          longKeys.writeCounted(keys.view(row, adding.view));
        }
      }
    }
  }

  @Override
  public Finder finder() {
    return new Search();
  }

  private final class Search implements Finder {
    private final Slice view = new Slice();
    private long[] heads = {};
    private int[] tails = {};
    private int[] homes = {};
    private boolean hasLongKeys;

    @Override
    public void find(Vector vector, int count, int[] numbers) {
      BytesVector keys = (BytesVector) vector;
      locate(keys, count, numbers);
      if (hasLongKeys) {
        warmLongKeys(count, numbers);
      }
      for (int row = 0; row < count; row++) {
        numbers[row] = slots.number(seek(keys, row));
      }
    }

    void locate(BytesVector keys, int count, int[] scratch) {
      if (heads.length < count) {
        heads = new long[count];
        tails = new int[count];
        homes = new int[count];
      }
      hasLongKeys = false;
      for (int row = 0; row < count; row++) {
        int start = keys.starts[row];
        int length = keys.lengths[row];
        if (length <= MAX_INLINE) {
          heads[row] = length == 0 ? 0 : Words.head(keys.bytes, start, length);
          tails[row] =
              length << 24
                  | (length > Long.BYTES
                      ? (int) Words.head(keys.bytes, start + Long.BYTES, length - Long.BYTES)
                      : 0);
        } else {
          heads[row] = Words.hash(keys.bytes, start, length);
          tails[row] = LONG_KEY;
          hasLongKeys = true;
        }
        homes[row] = slots.home(heads[row], tails[row]);
      }
      slots.warm(homes, count, scratch);
    }

    private void warmLongKeys(int count, int[] scratch) {
      for (int row = 0; row < count; row++) {
        homes[row] = slots.seek(homes[row], heads[row], tails[row]);
        scratch[row] = tails[row] == LONG_KEY ? slots.number(homes[row]) : MISSING;
      }
      for (int row = 0; row < count; row++) {
        scratch[row] = scratch[row] == MISSING ? 0 : longKeys.array()[offsets[scratch[row]]];
      }
    }

    /** Returns the slot of a row's key, or the free one where it belongs. */
    int seek(BytesVector keys, int row) {
      int slot = slots.seek(homes[row], heads[row], tails[row]);
      while (tails[row] == LONG_KEY
          && slots.number(slot) != MISSING
          && !isKey(slots.number(slot), keys, row)) {
        slot = slots.seek(slots.after(slot), heads[row], tails[row]);
      }
      return slot;
    }

    private boolean isKey(int number, BytesVector keys, int row) {
      view.setCounted(longKeys.array(), offsets[number]);
      return view.sameBytes(keys.bytes, keys.starts[row], keys.lengths[row]);
    }
  }

  @Override
  public int size() {
    return slots.size();
  }

  @Override
  public long memory() {
    return slots.memory() + longKeys.length() + (long) offsets.length * Integer.BYTES;
  }
}
