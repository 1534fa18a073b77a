package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.JoinSpec;
import java.util.List;
import java.util.Map;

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
  /** The bytes of a row: on average in a shuffle and in a lookup's columns, and at most. */
  record RowSize(double shipped, double inColumns, long largest) {}

  /** A row's first and last point, {@linkplain Ordinals#abbreviate abbreviated}. */
  record Span(long start, long end) {}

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

  /**
   * Returns this sample of keys, with the rows' size that a glance has measured. The size is raised
   * if the input would else come out smaller than the glance found it, since a glance that met only
   * narrow rows has the total nearer to the truth than the size of a row.
   */
  Sample withSizeFrom(Sample glance) {
    double wider = Math.max(1, (double) glance.rows / (double) Math.max(1, rows));
    RowSize raised =
        new RowSize(
            wider * glance.size.shipped, wider * glance.size.inColumns, glance.size.largest);
    return new Sample(storedBytes, rows, raised, keys, seen, spans, intervals);
  }

  /** Returns the sample of what is left of the source if only a share of its rows is shuffled. */
  Sample prunedTo(double share) {
    return new Sample(storedBytes, (long) (rows * share), size, keys, seen, spans, intervals);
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
