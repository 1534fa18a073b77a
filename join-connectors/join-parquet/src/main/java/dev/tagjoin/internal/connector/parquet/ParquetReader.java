package dev.tagjoin.internal.connector.parquet;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a chunk, row group by row group. */
final class ParquetReader implements BatchReader {
  private final FileRange range;
  private final Scan scan;
  private final FSDataInputStream in;
  private final FileCursor metadata;
  private final Footer footer;
  private final GroupFilter filter;
  private final ColumnReaders columns;
  private final Batch batch;

  private int group = -1;

  /** The group's rows from this one up to {@link #endRow} are not yet decoded. */
  private long nextRow;

  private long endRow;

  /** The chunk's rows before the current batch, with those that were ruled out. */
  private long rowsBefore;

  private long ruledOut;

  ParquetReader(
      FileRange range, @Nullable Footer known, Scan scan, FSDataInputStream in, Configuration conf)
      throws IOException {
    this.range = range;
    this.scan = scan;
    this.in = in;
    metadata = Footer.cursor(range.input(), in);
    footer = known == null ? Footer.read(range.input(), metadata) : known;
    filter = new GroupFilter(footer, scan);
    List<Field> fields = scan.columns().stream().map(footer.fields::get).toList();
    columns = new ColumnReaders(fields, footer, range.input(), in, scan.memory(), conf);
    batch = new Batch(fields.size());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    rowsBefore += batch.size;
    batch.size = 0;
    try {
      while (nextRow == endRow) {
        if (group + 1 == footer.groups() || footer.groupBounds[group + 1] >= range.end()) {
          return null;
        }
        group++;
        openGroup();
      }
      columns.read(endRow - nextRow, batch);
    } catch (IOException | RuntimeException e) {
      throw Faults.explain(range.input(), e);
    }
    nextRow += batch.size;
    return batch;
  }

  private void openGroup() throws IOException {
    nextRow = rowAt(range.start());
    endRow = rowAt(range.end());
    if (nextRow == endRow) {
      return;
    }
    RowGroup stored = footer.group(group, metadata);
    if (filter.mayHold(stored)) {
      columns.open(stored, nextRow, endRow);
    } else {
      ruledOut += endRow - nextRow;
      rowsBefore += endRow - nextRow;
      nextRow = endRow;
    }
  }

  private long rowAt(long offset) {
    double share = (double) (offset - footer.groupBounds[group]) / groupSize();
    return share >= 1 ? groupRows() : (long) (Math.max(0, share) * (double) groupRows());
  }

  private long groupRows() {
    return footer.firstRows[group + 1] - footer.firstRows[group];
  }

  private double groupSize() {
    return (double) (footer.groupBounds[group + 1] - footer.groupBounds[group]);
  }

  @Override
  public long position() {
    return group < 0 ? 0 : footer.firstRows[group] + nextRow - batch.size;
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    ByteBuilder text = new ByteBuilder();
    for (int i = 0; i < batch.columns.length; i++) {
      Slice cell = batch.columns[i].cell(row, new Slice());
      if (cell != null) {
        CellText.write(footer.fields.get(scan.columns().get(i)).type(), cell, text);
      }
      text.write('\t');
    }
    byte[] content = Arrays.copyOf(text.array(), Math.max(0, text.length() - 1));
    return new BadRow(range, rowsBefore + row + 1, content, reason, cause);
  }

  @Override
  public long consumed() {
    if (group < 0) {
      return 0;
    }
    double share = groupRows() == 0 ? 1 : (double) nextRow / (double) groupRows();
    long offset = footer.groupBounds[group] + (long) Math.ceil(share * groupSize());
    return Longs.constrainToRange(offset - range.start(), 0, range.size());
  }

  @Override
  public long passedOver(PassedOver kind) {
    return kind == PassedOver.RULED_OUT ? ruledOut : 0;
  }

  @Override
  public void close() throws IOException {
    try (in) {
      columns.close();
    }
  }
}
