package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the records of recent rows, so that a row that is met again is not decoded again. Where
 * most rows miss it, it pauses.
 */
final class RecordCache<T> {
  // A bucket of a packed join has fewer rows than this.
  private static final int SLOTS = 1 << 14;
  private static final int MAX_BYTES = 2 << 20;
  private static final int PAUSE = 64 * SLOTS;
  private final ByteStore<T> store;
  private final List<@Nullable Entry<T>> entries =
      new ArrayList<>(Collections.nCopies(SLOTS, null));
  private long bytes;
  // Rises with hits and falls with misses. Below zero, it counts the rows that go past the cache.
  private int credit = SLOTS;

  private record Entry<T>(Slice row, T record) {}

  RecordCache(ByteStore<T> store) {
    this.store = store;
  }

  T decode(Slice row) throws Exception {
    if (credit < 0) {
      credit = credit == -1 ? SLOTS : credit + 1;
      return store.decode(row);
    }
    int slot = (int) row.hash() & (SLOTS - 1);
    Entry<T> known = entries.get(slot);
    if (known != null && row.compareTo(known.row) == 0) {
      credit = Math.min(SLOTS, credit + 1);
      return known.record;
    }
    credit = credit == 0 ? -PAUSE : credit - 1;
    T record = store.decode(row);
    bytes += row.length - (known == null ? 0 : known.row.length);
    if (bytes > MAX_BYTES) {
      Collections.fill(entries, null);
      bytes = row.length;
    }
    entries.set(slot, new Entry<>(Slice.of(row.copy()), record));
    return record;
  }
}
