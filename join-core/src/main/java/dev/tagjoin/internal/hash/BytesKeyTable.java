package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.bytes.Growth;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Vector;
import java.util.Arrays;

/**
 * A hash table of any keys. One of up to 11 bytes is all in its slot, with its length in the tail's
 * top byte. A longer one has its hash as the {@linkplain Slots slot's} head, and as the tail the
 * inverted offset of a copy, with which it is then compared.
 */
final class BytesKeyTable implements KeyTable {
  private static final int MAX_INLINE = 11;
  private static final int LONG_KEY = -1;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private final Slots slots;
  private final Seeker adding;

  // Each long key stands here after its length.
  private byte[] longKeys = {};
  private int longKeyBytes;

  BytesKeyTable(int mostKeys) {
    slots = new Slots(mostKeys);
    adding = new Seeker();
  }

  @Override
  public void add(Vector vector, int count, int[] numbers) {
    BytesVector keys = (BytesVector) vector;
    slots.reserve(count);
    adding.split(keys, count);
    adding.search.locate(adding.heads, adding.tails, count);
    for (int row = 0; row < count; row++) {
      int slot = adding.seek(adding.search.homes[row], keys, row);
      numbers[row] = slots.number(slot);
      if (numbers[row] == MISSING) {
        int tail = adding.tails[row];
        numbers[row] =
            slots.fill(slot, adding.heads[row], tail == LONG_KEY ? ~copy(keys, row) : tail);
      }
    }
  }

  /** Keeps a long key, and returns its offset. */
  private int copy(BytesVector keys, int row) {
    int start = longKeyBytes;
    int length = keys.lengths[row];
    long needed = (long) start + Varints.MAX_SIZE + length + Long.BYTES;
    if (needed > longKeys.length) {
      // The keys to come are taken to be as long as those so far.
      int likely = slots.likelySize();
      long room =
          likely > slots.size()
              ? Growth.towards(needed * 1.05 * likely / slots.size(), needed)
              : needed + needed / 2;
      longKeys =
          Arrays.copyOf(
              longKeys,
              Math.max(
                  Math.toIntExact(needed), (int) Math.min(room, Integer.MAX_VALUE - Long.BYTES)));
    }
    int at = Varints.write(longKeys, start, length);
    Words.copy(keys.bytes, keys.starts[row], longKeys, at, length);
    longKeyBytes = at + length;
    return start;
  }

  @Override
  public Finder finder() {
    return new Seeker();
  }

  private final class Seeker implements Finder {
    private final Slots.Search search = slots.new Search();
    private final long[] heads = new long[Batch.MAX_ROWS];
    private final int[] tails = new int[Batch.MAX_ROWS];
    private final int[] unproven = new int[Batch.MAX_ROWS];
    private final int[] offsets = new int[Batch.MAX_ROWS];

    // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
    @SuppressWarnings("UnusedVariable")
    private int touched;

    @Override
    public void find(Vector vector, int count, int[] numbers) {
      BytesVector keys = (BytesVector) vector;
      split(keys, count);
      search.find(heads, tails, count, numbers);
      if (longKeyBytes > 0) {
        int longCount = listLongKeys(count);
        touch(keys, longCount);
        prove(keys, longCount, numbers);
      }
    }

    /** Lists the rows for which a long key's hash was found, and returns their number. */
    private int listLongKeys(int count) {
      int listed = 0;
      for (int row = 0; row < count; row++) {
        int tail = search.foundTail(row);
        unproven[listed] = row;
        offsets[listed] = ~tail;
        listed += tail >>> 31;
      }
      return listed;
    }

    /** Brings both ends of the listed keys' copies into the cache. */
    private void touch(BytesVector keys, int count) {
      byte[] copies = longKeys;
      int sum = 0;
      for (int next = 0; next < count; next++) {
        sum += copies[offsets[next]];
      }
      for (int next = 0; next < count; next++) {
        sum += copies[Math.min(copies.length - 1, offsets[next] + keys.lengths[unproven[next]])];
      }
      touched = sum;
    }

    /** Compares the listed keys with their copies, since two keys may have one hash. */
    private void prove(BytesVector keys, int count, int[] numbers) {
      for (int next = 0; next < count; next++) {
        int row = unproven[next];
        if (!isKey(offsets[next], keys, row)) {
          numbers[row] = slots.number(seek(search.homeOf(row), keys, row));
        }
      }
    }

    /** Works out the head and the tail of some keys. */
    void split(BytesVector keys, int count) {
      byte[] bytes = keys.bytes;
      for (int row = 0; row < count; row++) {
        int start = keys.starts[row];
        int length = keys.lengths[row];
        if (length <= MAX_INLINE) {
          heads[row] = length == 0 ? 0 : Words.head(bytes, start, length);
          tails[row] =
              length << 24
                  | (length > Long.BYTES
                      ? (int) Words.head(bytes, start + Long.BYTES, length - Long.BYTES)
                      : 0);
        } else {
          heads[row] = hash(bytes, start, length);
          tails[row] = LONG_KEY;
        }
      }
    }

    /** Returns the slot of a row's key from this one on, or the free one where it belongs. */
    int seek(int from, BytesVector keys, int row) {
      int slot = slots.seek(from, heads[row], tails[row]);
      while (slots.tail(slot) < 0 && !isKey(~slots.tail(slot), keys, row)) {
        slot = slots.seek(slots.after(slot), heads[row], tails[row]);
      }
      return slot;
    }

    private boolean isKey(int offset, BytesVector keys, int row) {
      int length = keys.lengths[row];
      if (Varints.read(longKeys, offset) != length) {
        return false;
      }
      int own = offset + Varints.size(length);
      int start = keys.starts[row];
      int last = length - Long.BYTES;
      long difference = Words.longAt(longKeys, own + last) ^ Words.longAt(keys.bytes, start + last);
      for (int at = 0; at < last; at += Long.BYTES) {
        difference |= Words.longAt(longKeys, own + at) ^ Words.longAt(keys.bytes, start + at);
      }
      return difference == 0;
    }
  }

  // With more than eight bytes, the last word may overlap the one before it. The slots mix the
  // result.
  static long hash(byte[] bytes, int offset, int length) {
    int last = offset + length - Long.BYTES;
    long hash = length * GOLDEN;
    for (int at = offset; at < last; at += Long.BYTES) {
      hash = (hash ^ Words.longAt(bytes, at)) * GOLDEN;
      hash ^= hash >>> Integer.SIZE;
    }
    return hash * GOLDEN + Words.longAt(bytes, last);
  }

  @Override
  public int size() {
    return slots.size();
  }

  @Override
  public long memory() {
    return slots.memory() + longKeyBytes;
  }
}
