package dev.tagjoin.internal.client.plan;

import dev.tagjoin.internal.base.bytes.ByteKey;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.task.ClientScan;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What some rows of a source say about all of it.
 *
 * @param storedBytes the exact size of the input
 * @param rows an estimate of the rows that can match
 * @param rowBytes an estimate of the bytes of one such row and its key
 * @param keys how often each key was seen
 * @param seen the sum of those counts
 * @param order the sort key of some row, or null
 */
public record Sample(
    long storedBytes,
    long rows,
    double rowBytes,
    Map<ByteKey, Integer> keys,
    long seen,
    @Nullable ByteKey order) {
  private static final int WINDOWS = 64;
  private static final long MAX_BYTES = 16 << 20;

  /** Reads about {@code wanted} rows from all over the input. */
  static Sample take(RowFormat format, Listing listing, int wanted, TaskAttemptContext context)
      throws IOException, InterruptedException {
    List<Chunk> windows = listing.windows(WINDOWS);
    int count = Math.min(WINDOWS, windows.size());
    ClientScan scan = new ClientScan(format, context);
    Collector collector = new Collector();
    for (int i = 0; i < count; i++) {
      collector.byteLimit = collector.bytes + MAX_BYTES / count;
      try {
        scan.read(
            windows.get((int) ((long) i * windows.size() / count)), wanted / count, collector);
      } catch (BadRow unreadable) {
        // A window may start anywhere, so only the job can say that the input is bad.
        LoggerFactory.getLogger(Sample.class).debug("Left a window out of the sample", unreadable);
      }
    }
    double scale = Math.max(1, listing.size() / (double) Math.max(1, scan.consumed()));
    return new Sample(
        listing.size(),
        Math.round(collector.seen * scale),
        collector.bytes / (double) Math.max(1, collector.seen),
        collector.keys,
        collector.seen,
        collector.order);
  }

  /** About what the source adds to a shuffle. */
  long shippedBytes() {
    return (long) (rows * rowBytes);
  }

  /** About what it takes in a hash table. */
  long heldBytes() {
    return shippedBytes() + rows * HashIndex.ROW_OVERHEAD;
  }

  /** About how many rows have this key. */
  double rowsOf(ByteKey key) {
    return keys.getOrDefault(key, 0) * (rows / (double) Math.max(1, seen));
  }

  private static final class Collector implements ClientScan.Visitor {
    private static final int FRAMING = 3;

    private final Map<ByteKey, Integer> keys = new HashMap<>();
    private @Nullable ByteKey order;
    private long seen;
    private long bytes;
    private long byteLimit;

    @Override
    public boolean visit(InputRow row) {
      if (!row.nullKey) {
        seen++;
        bytes += FRAMING + row.key.length + row.value.length + row.order.length;
        keys.merge(new ByteKey(row.key), 1, Integer::sum);
        order = order == null && row.order.length > 0 ? new ByteKey(row.order) : order;
      }
      return bytes < byteLimit;
    }
  }
}
