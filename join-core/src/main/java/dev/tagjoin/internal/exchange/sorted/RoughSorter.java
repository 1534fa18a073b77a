package dev.tagjoin.internal.exchange.sorted;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.mapreduce.MapContext;

/**
 * Hands a mapper's records to Hadoop by reducer and key. Hadoop's sort follows a pointer for each
 * comparison, so it spends most of its time on cache misses unless neighbours in the order are
 * neighbours in its buffer. The result never depends on this order.
 */
public final class RoughSorter {
  private static final int MAX_CAPACITY = 1 << 26;
  private static final int MAX_SORTED_BYTES = 64;
  private static final int REDUCER_BYTES = 2;

  private final MapContext<?, ?, TaggedKey, Payload> context;
  private final int capacity;
  // Each starts with its counted sort bytes: the low end of the reducer's number, then the key.
  private final ByteBuilder records;
  private final TaggedKey key = new TaggedKey();
  private final Payload payload = new Payload();
  private final Slice view = new Slice();
  // Four of a record's sort bytes, above its offset.
  private long[] entries = {};
  private int count;

  public RoughSorter(Sizes sizes, MapContext<?, ?, TaggedKey, Payload> context) {
    this.context = context;
    capacity = (int) Longs.min(sizes.memory(), sizes.sortBuffer(), MAX_CAPACITY);
    records = new ByteBuilder(capacity);
  }

  /** Adds a record. An empty sort part means that it has none. */
  public void add(Slice joinKey, int tag, Slice sortPart, Slice row, int reducer)
      throws IOException, InterruptedException {
    int size = 5 * Varints.MAX_SIZE + joinKey.length + sortPart.length + row.length;
    if ((long) records.length() + size > capacity || (long) count * 2 * Long.BYTES > capacity) {
      flush();
    }
    entries = Longs.ensureCapacity(entries, count + 1, count);
    entries[count++] = records.length();
    records.writeVarint(REDUCER_BYTES + joinKey.length);
    records.write(reducer >> Byte.SIZE);
    records.write(reducer);
    records.write(joinKey);
    records.write(tag);
    records.writeCounted(sortPart);
    records.writeCounted(row);
  }

  public void flush() throws IOException, InterruptedException {
    sortAndEmit(0, count, 0);
    records.clear();
    count = 0;
  }

  // The records agree in their first sort bytes. Loading the next ones also fetches them into the
  // cache.
  private void sortAndEmit(int from, int to, int agreed) throws IOException, InterruptedException {
    if (to - from < 2 || agreed == MAX_SORTED_BYTES || !loadSortBytes(from, to, agreed)) {
      for (int i = from; i < to; i++) {
        emit((int) entries[i]);
      }
      return;
    }
    Arrays.sort(entries, from, to);
    for (int start = from, end = from; start < to; start = end) {
      while (end < to && entries[end] >> Integer.SIZE == entries[start] >> Integer.SIZE) {
        end++;
      }
      sortAndEmit(start, end, agreed + Integer.BYTES);
    }
  }

  // Returns false if no record has any left.
  private boolean loadSortBytes(int from, int to, int agreed) {
    byte[] bytes = records.array();
    int longest = 0;
    for (int i = from; i < to; i++) {
      int offset = (int) entries[i];
      view.setCounted(bytes, offset);
      longest = Math.max(longest, view.length);
      int next = (int) Words.head(bytes, view.offset + agreed, Math.max(0, view.length - agreed));
      entries[i] = (long) (Integer.reverseBytes(next) ^ Integer.MIN_VALUE) << Integer.SIZE | offset;
    }
    return longest > agreed;
  }

  private void emit(int offset) throws IOException, InterruptedException {
    byte[] bytes = records.array();
    int at = view.setCounted(bytes, offset);
    key.set(bytes, view.offset + REDUCER_BYTES, view.length - REDUCER_BYTES, bytes[at]);
    at = view.setCounted(bytes, at + 1);
    if (view.length > 0) {
      key.setSortPart(bytes, view.offset, view.length);
    }
    view.setCounted(bytes, at);
    context.write(key, payload.set(bytes, view.offset, view.length));
  }
}
