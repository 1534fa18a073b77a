package dev.tagjoin.internal.data.parquet;
import java.util.Arrays;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Words;

/** Numbers the distinct cells of a column, in the order in which they come. */
final class CellDictionary {
  private static final int FIRST_SLOTS = 16;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private final ByteBuilder cells = new ByteBuilder();

  /** A short cell with its frame, or a longer one's hash with the lowest byte set; 0 if free. */
  private long[] keys = new long[FIRST_SLOTS];

  private int[] ids = new int[FIRST_SLOTS];
  private int[] starts = new int[FIRST_SLOTS];
  private int size;

  int idOf(byte[] bytes, int offset, int length) {
    boolean exact = length < Long.BYTES;
    long key =
        exact
            ? Words.head(bytes, offset, length) << Byte.SIZE | (length + 1)
            : Words.hash(bytes, offset, length) | 0xFF;
    int slot = firstSlot(key);
    for (; keys[slot] != 0; slot = (slot + 1) & (keys.length - 1)) {
      if (keys[slot] == key && (exact || holds(ids[slot], bytes, offset, length))) {
        return ids[slot];
      }
    }
    return insert(slot, key, bytes, offset, length);
  }

  private int firstSlot(long key) {
    return (int) ((key * GOLDEN) >>> Long.numberOfLeadingZeros(keys.length - 1L));
  }

  private boolean holds(int id, byte[] bytes, int offset, int length) {
    return Arrays.equals(cells.array(), starts[id], starts[id + 1], bytes, offset, offset + length);
  }

  private int insert(int slot, long key, byte[] bytes, int offset, int length) {
    keys[slot] = key;
    ids[slot] = size++;
    cells.write(bytes, offset, length);
    starts[size] = cells.length();
    // Small tables are kept sparse, since a collision costs a mispredicted branch.
    if (size * (size < 1024 ? 8 : 2) > keys.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldIds = ids;
    keys = new long[2 * oldKeys.length];
    ids = new int[keys.length];
    starts = Arrays.copyOf(starts, keys.length / 2 + 2);
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldKeys[old] != 0) {
        int slot = firstSlot(oldKeys[old]);
        while (keys[slot] != 0) {
          slot = (slot + 1) & (keys.length - 1);
        }
        keys[slot] = oldKeys[old];
        ids[slot] = oldIds[old];
      }
    }
  }

  Slice cell(int id, Slice view) {
    return view.set(cells.array(), starts[id], starts[id + 1] - starts[id]);
  }

  int size() {
    return size;
  }

  int cellBytes() {
    return cells.length();
  }

  long memory() {
    return cells.length() + 14L * keys.length;
  }
}
