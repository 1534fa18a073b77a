package dev.tagjoin.internal.connector.orc;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.connector.format.ReadFailures;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TimeZone;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/**
 * Reads the row groups of a chunk. A stripe's groups count as spread evenly over its bytes, so that
 * one large stripe can be split and sampled.
 */
final class OrcReader implements BatchReader {
  /** About the most that the vectors of a batch take. */
  static final int BATCH_BYTES = 2 << 20;

  private final OrcFooter file;
  private final FileRange range;
  private final TableSchema schema;
  private final Scan scan;
  private final int batchRows;
  private final Batch batch;
  private final List<ColumnReader> columns = new ArrayList<>();
  private final BitSet groups = new BitSet();
  private @Nullable StripeReader stripe;
  private int nextStripe;
  private long stripeStart;
  private long stripeRows;
  private long groupRows;
  // These two count from the stripe's first row. The rows between them are all wanted.
  private long row;
  private long runEnd;
  private long rowsRead;
  private long ruledOut;

  OrcReader(OrcFooter file, FileRange range, TableSchema schema, Scan scan) {
    this.file = file;
    this.range = range;
    this.schema = schema;
    this.scan = scan;
    long rowBytes = scan.columns().stream().mapToLong(file::bytesPerRow).sum();
    batchRows = (int) Math.min(Batch.MAX_ROWS, BATCH_BYTES / (rowBytes + 1) + 1);
    batch = new Batch(scan.columns().size());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    try {
      while (row == runEnd && !startRun()) {
        if (nextStripe == file.content().getStripesCount()) {
          return null;
        }
        startStripe(file.content().getStripes(nextStripe++));
      }
      batch.size = (int) Math.min(batchRows, runEnd - row);
      for (int index = 0; index < columns.size(); index++) {
        batch.columns[index] = columns.get(index).read(batch.size);
      }
    } catch (IOException | RuntimeException e) {
      throw ReadFailures.of(OrcFormat.NAME, range, rowsRead + 1, e);
    }
    row += batch.size;
    rowsRead += batch.size;
    return batch;
  }

  private void startStripe(OrcProto.StripeInformation place) throws IOException {
    stripeStart += stripeRows;
    stripeRows = place.getNumberOfRows();
    row = 0;
    runEnd = 0;
    stripe = null;
    columns.clear();
    int count = file.rowGroupsOf(place);
    groupRows = count == 1 ? stripeRows : file.content().getRowIndexStride();
    groups.set(firstGroupAt(range.start(), place, count), firstGroupAt(range.end(), place, count));
    if (groups.isEmpty()) {
      return;
    }
    int width =
        scan.columns().stream().mapToInt(column -> file.endOf(column) - file.idOf(column)).sum();
    stripe = new StripeReader(file, place, width);
    if (file.hasTrustedStatistics() && scan.ranges() != Scan.RangeTest.ANY) {
      for (int column : scan.columns()) {
        ruleOut(column, stripe);
      }
    }
    for (int index = 0; index < batch.columns.length && !groups.isEmpty(); index++) {
      int column = scan.columns().get(index);
      columns.add(stripe.open(file.idOf(column), schema.type(column)));
    }
  }

  /** The first group that starts at this offset or after it, or {@code count}. */
  private static int firstGroupAt(long offset, OrcProto.StripeInformation stripe, int count) {
    long length = Math.max(1, OrcFooter.lengthOf(stripe));
    long inside = Longs.constrainToRange(offset - stripe.getOffset(), 0, length);
    return (int) LongMath.divide(Math.multiplyExact(inside, count), length, RoundingMode.CEILING);
  }

  private void ruleOut(int column, StripeReader streams) throws IOException {
    OrcProto.RowIndex index = streams.index(file.idOf(column));
    OrcProto.Type.Kind stored = file.type(file.idOf(column)).getKind();
    RowGroupFilter filter = new RowGroupFilter(scan.ranges(), column, schema.type(column));
    TimeZone zone = streams.zone();
    for (int group = 0; group < index.getEntryCount(); group++) {
      if (groups.get(group)
          && !filter.mayHold(stored, index.getEntry(group).getStatistics(), zone)) {
        groups.clear(group);
        ruledOut += Math.min(groupRows, stripeRows - group * groupRows);
      }
    }
  }

  /** Moves to the stripe's next run of wanted groups, if it has one with rows. */
  private boolean startRun() throws IOException {
    int first = groups.nextSetBit(0);
    if (stripe == null || first < 0) {
      return false;
    }
    int end = groups.nextClearBit(first);
    groups.clear(first, end);
    if (first > 0) {
      stripe.seek(first);
    }
    row = first * groupRows;
    runEnd = Math.min(stripeRows, end * groupRows);
    return row < runEnd;
  }

  @Override
  public long position() {
    return stripeStart + row - batch.size;
  }

  @Override
  public BadRow bad(int index, String reason, @Nullable Throwable cause) {
    return new BadRow(range, rowsRead - batch.size + index + 1, null, reason, cause);
  }

  @Override
  public long consumed() {
    double share = (rowsRead + ruledOut) / (double) Math.max(1, file.content().getNumberOfRows());
    return (long) Math.ceil(share * range.input().size());
  }

  @Override
  public long passedOver(PassedOver kind) {
    return kind == PassedOver.RULED_OUT ? ruledOut : 0;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
