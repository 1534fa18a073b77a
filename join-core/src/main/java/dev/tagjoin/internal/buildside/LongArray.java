package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.storage.Spills;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** Zeroed longs: on the heap, or in a mapped scratch file where they are too many for it. */
public final class LongArray {
  private static final int SEGMENT_BITS = 27;
  private static final int SEGMENT = 1 << SEGMENT_BITS;
  // A process may have only so many mappings, and they go only with a collection.
  private static final int SMALLEST_MAPPING = 1 << 16;

  private final long @Nullable [] heap;
  private final LongBuffer[] segments;

  /** Makes arrays. */
  public interface Maker {
    LongArray make(int length) throws IOException;
  }

  private LongArray(long @Nullable [] heap, LongBuffer... segments) {
    this.heap = heap;
    this.segments = segments;
  }

  public static LongArray onHeap(int length) {
    return new LongArray(new long[length]);
  }

  /** Makes arrays on the heap only where the arrays of a {@link Ranking} would fit a budget. */
  public static Maker within(long budget, Spills spills) {
    return length ->
        (long) length * Ranking.ROW_BYTES <= Math.max(budget, SMALLEST_MAPPING)
            ? onHeap(length)
            : mapped(length, spills);
  }

  private static LongArray mapped(int length, Spills spills) throws IOException {
    FileChannel file = spills.create();
    LongBuffer[] segments = new LongBuffer[(length >> SEGMENT_BITS) + 1];
    for (int i = 0; i < segments.length; i++) {
      long start = (long) i * SEGMENT;
      segments[i] =
          file.map(
                  FileChannel.MapMode.READ_WRITE,
                  start * Long.BYTES,
                  Math.min(SEGMENT, length - start) * Long.BYTES)
              .order(ByteOrder.nativeOrder())
              .asLongBuffer();
    }
    spills.release(file);
    return new LongArray(null, segments);
  }

  public long get(int index) {
    return heap != null ? heap[index] : segments[index >> SEGMENT_BITS].get(index & (SEGMENT - 1));
  }

  public void set(int index, long value) {
    if (heap != null) {
      heap[index] = value;
    } else {
      segments[index >> SEGMENT_BITS].put(index & (SEGMENT - 1), value);
    }
  }
}
