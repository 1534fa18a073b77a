package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * What some rows of a source say about all of it.
 *
 * @param storedBytes the exact size of the input
 * @param rows an estimate of the rows that can match
 * @param size estimates for one such row and its key
 * @param keys how often each key was seen
 * @param seen the sum of those counts
 * @param spans for each key, where its rows lie on the join's axis
 * @param intervals whether the rows have an end
 */
public record Sample(
    long storedBytes,
    long rows,
    RowSize size,
    Map<ByteKey, Integer> keys,
    long seen,
    Map<ByteKey, List<Span>> spans,
    boolean intervals) {
  private static final long MAX_BYTES = 16 << 20;

  /** The bytes of a row: on average in a shuffle and in a lookup's columns, and at most. */
  record RowSize(double shipped, double inColumns, long largest) {}

  /** A row's first and last point, {@linkplain Ordinals#abbreviate abbreviated}. */
  record Span(long start, long end) {}

  /** Leads the rows that are read to the sample. */
  interface Route {
    SourceScan.Visitor to(SourceScan.Visitor sample) throws IOException;
  }

  /** Reads about {@code wanted} rows, from so many places all over the input. */
  static Sample take(
      KeyedInput input,
      Listing listing,
      int wanted,
      int places,
      boolean hasAxis,
      Route route,
      TaskContext context)
      throws IOException, InterruptedException {
    List<Chunk> windows = listing.windows(places);
    int count = Math.min(places, windows.size());
    SourceScan scan = new SourceScan(input, context, () -> {});
    SampleCollector collector = new SampleCollector(hasAxis);
    SourceScan.Visitor visitor = route.to(collector);
    for (int i = 0; i < count; i++) {
      collector.startWindow(wanted / count, MAX_BYTES / count);
      try {
        scan.read(windows.get((int) ((long) i * windows.size() / count)), wanted / count, visitor);
      } catch (BadRow | BadRowException unreadable) {
        // A window may start anywhere, so only the job can say that the input is bad.
        LoggerFactory.getLogger(Sample.class).debug("Left a window out of the sample", unreadable);
      }
    }
    long stored = listing.size();
    return collector.toSample(stored, Math.max(1, stored / (double) Math.max(1, scan.consumed())));
  }

  /**
   * Estimates a step's result before it has rows: as many as its largest source has, and as wide as
   * all together.
   */
  static Sample ofResult(List<Sample> sources) {
    long rows = sources.stream().mapToLong(Sample::rows).max().orElse(0);
    double bytes = sources.stream().mapToDouble(source -> source.size.shipped).sum();
    return new Sample(
        (long) (rows * bytes), rows, new RowSize(bytes, bytes, 0), Map.of(), 0, Map.of(), false);
  }

  /** Estimates the bytes that the source adds to a shuffle. */
  long shippedBytes() {
    return (long) (rows * size.shipped);
  }

  /** Estimates the bytes that the source takes as the build side of a shuffle. */
  long buildBytes() {
    return shippedBytes() + rows * KeyIndex.ROW_BYTES;
  }

  /** Estimates the bytes that the source takes in a lookup of this join. */
  long lookupBytes(JoinSpec join) {
    return (long) (rows * (size.inColumns + Lookup.indexBytesPerRow(join)));
  }

  /** Estimates how many rows have this key. */
  double rowsOf(ByteKey key) {
    return keys.getOrDefault(key, 0) * (rows / (double) Math.max(1, seen));
  }
}
