package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.BatchReader;
import dev.tagjoin.internal.connector.TableScanner;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of a table as rows of framed cells, the form in which objects travel.
 *
 * @param columns indexes in the table, in the rows' order
 */
public record FramedScan(TableScanner table, List<Integer> columns) implements Serializable {
  public RecordStore.Records open(Chunk chunk, Configuration conf) throws IOException {
    return new Rows(table.read(chunk, columns, conf), columns.size());
  }

  public List<Column> schema() {
    TableSchema all = table.schema();
    return columns.stream().map(all.columns()::get).toList();
  }

  private static final class Rows implements RecordStore.Records {
    private final BatchReader reader;
    private final Gather[] gathers;
    private final Vector[] vectors;
    private final ByteBuilder cells = new ByteBuilder();
    private int size;
    private int next;
    private long consumedBefore;
    private long consumedAfter;

    Rows(BatchReader reader, int width) {
      this.reader = reader;
      gathers = new Gather[width];
      Arrays.setAll(gathers, column -> new Gather());
      vectors = new Vector[width];
    }

    @Override
    public boolean next(Slice record) throws IOException {
      while (next == size) {
        if (!nextBatch()) {
          return false;
        }
      }
      int row = next++;
      cells.clear();
      for (Vector vector : vectors) {
        if (vector instanceof LongVector longs) {
          put(longs, row);
        } else {
          put((BytesVector) vector, row);
        }
      }
      cells.viewIn(record);
      return true;
    }

    private boolean nextBatch() throws IOException {
      Batch batch = reader.next();
      consumedBefore = consumedAfter;
      consumedAfter = reader.consumed();
      next = 0;
      size = batch == null ? 0 : batch.size;
      for (int column = 0; batch != null && size > 0 && column < vectors.length; column++) {
        vectors[column] = gathers[column].flat(batch.columns[column], size);
      }
      return batch != null;
    }

    private void put(LongVector longs, int row) {
      byte[] bytes = cells.reserve(1 + Long.BYTES);
      int at = cells.length();
      if (longs.isNull(row)) {
        cells.write(0);
        return;
      }
      int length = longs.sizeOfCell(longs.values[row]);
      bytes[at] = (byte) (length + 1);
      Words.putLong(bytes, at + 1, longs.values[row]);
      cells.setLength(at + 1 + length);
    }

    private void put(BytesVector ranges, int row) {
      int length = ranges.lengths[row];
      cells.writeVarint(length + 1);
      if (length > 0) {
        cells.write(ranges.bytes, ranges.starts[row], length);
      }
    }

    @Override
    public BadRow bad(String reason, @Nullable Throwable cause) {
      return reader.bad(next - 1, reason, cause);
    }

    // A sample stops inside a batch, and estimates the input's rows from the bytes so far.
    @Override
    public long consumed() {
      return size == 0
          ? consumedAfter
          : consumedBefore + (consumedAfter - consumedBefore) * next / size;
    }

    @Override
    public long passedOver(PassedOver kind) {
      return reader.passedOver(kind);
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
