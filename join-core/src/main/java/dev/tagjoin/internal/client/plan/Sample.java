package dev.tagjoin.internal.client.plan;

import dev.tagjoin.internal.base.bytes.ByteKey;
import dev.tagjoin.internal.base.keys.Ordinals;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.task.ClientScan;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.slf4j.LoggerFactory;

/**
 * What some rows of a source say about all of it.
 *
 * @param storedBytes the exact size of the input
 * @param rows an estimate of the rows that can match
 * @param rowBytes an estimate of the bytes of one such row and its key
 * @param keys how often each key was seen
 * @param seen the sum of those counts
 * @param starts for each key, where its rows start on the join's axis, {@linkplain
 *     Ordinals#abbreviate abbreviated}
 * @param intervals whether the rows have an end
 */
public record Sample(
    long storedBytes,
    long rows,
    double rowBytes,
    Map<ByteKey, Integer> keys,
    long seen,
    Map<ByteKey, List<Long>> starts,
    boolean intervals,
    int largestRow) {
  private static final int WINDOWS = 64;
  private static final long MAX_BYTES = 16 << 20;

  /** Leads the rows that are read to the sample. */
  interface Route {
    ClientScan.Visitor to(ClientScan.Visitor sample) throws IOException;
  }

  /** Reads about {@code wanted} rows from all over the input. */
  static Sample take(
      RowFormat format,
      Listing listing,
      int wanted,
      boolean hasAxis,
      Route route,
      TaskAttemptContext context)
      throws IOException, InterruptedException {
    // Ranges come out only as even as the places that a sorted input was seen at.
    int places = hasAxis ? 4 * WINDOWS : WINDOWS;
    List<Chunk> windows = listing.windows(places);
    int count = Math.min(places, windows.size());
    ClientScan scan = new ClientScan(format, context);
    Collector collector = new Collector(hasAxis);
    ClientScan.Visitor visitor = route.to(collector);
    for (int i = 0; i < count; i++) {
      collector.byteLimit = collector.bytes + MAX_BYTES / count;
      try {
        scan.read(windows.get((int) ((long) i * windows.size() / count)), wanted / count, visitor);
      } catch (BadRow | BadRowException unreadable) {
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
        collector.starts,
        collector.intervals,
        collector.largestRow);
  }

  /**
   * A guess at a step's result, for want of its rows: as many as its largest source has, and as
   * wide as all together.
   */
  static Sample ofResult(List<Sample> sources) {
    long rows = sources.stream().mapToLong(Sample::rows).max().orElse(0);
    double rowBytes = sources.stream().mapToDouble(Sample::rowBytes).sum();
    return new Sample((long) (rows * rowBytes), rows, rowBytes, Map.of(), 0, Map.of(), false, 0);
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
    private final Map<ByteKey, List<Long>> starts = new HashMap<>();
    private final boolean hasAxis;
    private boolean intervals;
    private int largestRow;
    private long seen;
    private long bytes;
    private long byteLimit;

    Collector(boolean hasAxis) {
      this.hasAxis = hasAxis;
    }

    @Override
    public boolean visit(InputRow row) {
      if (!row.nullKey) {
        seen++;
        largestRow = Math.max(largestRow, row.value.length);
        bytes +=
            (hasAxis ? 2 * FRAMING : FRAMING)
                + row.key.length
                + row.value.length
                + row.order.length
                + row.end.length;
        ByteKey key = new ByteKey(row.key);
        keys.merge(key, 1, Integer::sum);
        if (hasAxis) {
          starts
              .computeIfAbsent(key, unused -> new ArrayList<>())
              .add(Ordinals.abbreviate(row.order));
          intervals = row.end.length > 0;
        }
      }
      return bytes < byteLimit;
    }
  }
}
