package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the records of recent rows, so that a row that is met again is not decoded again. Where
 * most rows miss it, it pauses.
 */
public final class RecordCache {
  // A bucket of a packed join has fewer rows than this.
  private static final int SLOTS = 1 << 14;
  private static final int MAX_BYTES = 2 << 20;
  private static final int PAUSE = 64 * SLOTS;
  private final RecordStore<?> store;
  private final @Nullable Entry[] entries = new Entry[SLOTS];
  private long bytes;
  // Rises with hits and falls with misses. Below zero, it counts the rows that go past the cache.
  private int credit = SLOTS;

  private record Entry(Slice row, Object record) {}

  public RecordCache(RecordStore<?> store) {
    this.store = store;
  }

  public Object decode(Slice row) throws Exception {
    if (credit < 0) {
      credit = credit == -1 ? SLOTS : credit + 1;
      return store.decode(row);
    }
    int slot = (int) row.hash() & (SLOTS - 1);
    Entry known = entries[slot];
    if (known != null && row.compareTo(known.row) == 0) {
      credit = Math.min(SLOTS, credit + 1);
      return known.record;
    }
    credit = credit == 0 ? -PAUSE : credit - 1;
    Object record = store.decode(row);
    bytes += row.length - (known == null ? 0 : known.row.length);
    if (bytes > MAX_BYTES) {
      Arrays.fill(entries, null);
      bytes = row.length;
    }
    entries[slot] = new Entry(Slice.of(row.copy()), record);
    return record;
  }
}
