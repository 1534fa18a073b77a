package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures all batches of a sample, and keeps the keys of some rows at the start of each window.
 */
final class SampleCollector implements SourceScan.Visitor {
  private static final int FRAMING = 3;
  private static final int SMALL_DICTIONARY = 1 << 14;

  private final boolean hasAxis;
  private final Map<ByteKey, Integer> keys = new HashMap<>();
  private final Map<ByteKey, List<Sample.Span>> spans = new HashMap<>();
  private final Envelope envelope = new Envelope();
  private final Slice view = new Slice();
  private @Nullable BatchRows rows;
  private boolean intervals;
  private long largestRow;
  private long measured;
  private long keyed;
  private long seen;
  private long shipped;
  private long inColumns;
  private long seenLimit;
  private long byteLimit;

  SampleCollector(boolean hasAxis) {
    this.hasAxis = hasAxis;
  }

  void startWindow(int wantedKeys, long wantedBytes) {
    seenLimit = seen + wantedKeys;
    byteLimit = shipped + wantedBytes;
  }

  @Override
  public boolean visit(KeyedBatch batch) {
    rows = rows == null ? new BatchRows(batch.rows.columns.length) : rows;
    largestRow = Math.max(largestRow, rows.show(batch).largestRow());
    measured += batch.size();
    keyed += batch.size() - batch.nullKeyCount;
    shipped +=
        (long) batch.size() * (hasAxis ? 2 * FRAMING : FRAMING)
            - (batch.rows.columns.length == 1 ? batch.size() : 0);
    Stream.concat(Arrays.stream(batch.rows.columns), Stream.of(batch.keys, batch.order, batch.end))
        .filter(Objects::nonNull)
        .forEach(vector -> measure(vector, batch.size()));
    // Rows that an earlier job wrote are often sorted within each batch, so the first of them would
    // put all cuts at the low end of an axis.
    int stride =
        hasAxis
            ? (int) Math.max(1, (batch.size() - batch.nullKeyCount) / Math.max(1, seenLimit - seen))
            : 1;
    for (int row = 0; row < batch.size() && seen < seenLimit; row += stride) {
      if (!batch.hasNullKey(row)) {
        keep(rows, row);
      }
    }
    return shipped < byteLimit;
  }

  private void measure(Vector vector, int count) {
    long bytes = 0;
    int widest = 0;
    for (int row = 0; row < count; row++) {
      int length = vector.cell(row, view) == null ? 0 : view.length;
      bytes += length;
      widest = Math.max(widest, length);
    }
    shipped += bytes + count;
    // A lookup keeps small dictionaries.
    boolean staysCoded =
        vector instanceof DictionaryVector coded && coded.dictionarySize < SMALL_DICTIONARY;
    inColumns +=
        vector.layout() != Layout.BYTES
            ? (long) widest * count
            : staysCoded ? (long) Short.BYTES * count : bytes + (long) Integer.BYTES * count;
  }

  private void keep(BatchRows from, int row) {
    seen++;
    ByteKey key = new ByteKey(from.key(row, view));
    keys.merge(key, 1, Integer::sum);
    if (hasAxis) {
      from.open(row, 0, envelope);
      spans
          .computeIfAbsent(key, unused -> new ArrayList<>())
          .add(
              new Sample.Span(
                  Ordinals.abbreviate(envelope.order), Ordinals.abbreviate(envelope.end)));
      intervals = from.batch().end != null && from.batch().end.lengths[row] > 0;
    }
  }

  /** {@code scale} is the whole input against the part that was read. */
  Sample toSample(long storedBytes, double scale) {
    double count = (double) Math.max(1, measured);
    return new Sample(
        storedBytes,
        Math.round(keyed * scale),
        new Sample.RowSize(shipped / count, inColumns / count, largestRow),
        keys,
        seen,
        spans,
        intervals);
  }
}
