package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a {@link RowReader} in batches, each of one source. */
final class RowBatcher implements SourceReader {
  // A sample takes a few rows from many places, so batches start small.
  private static final int FIRST_RECORDS = 128;

  private final RowReader reader;
  private final KeyedBatchBuilder[] builders;
  private final long[] filtered;
  private final InputRow row = new InputRow();
  private int limit = FIRST_RECORDS;
  private int records;
  // The next source to hand over; or the number of sources, while rows are being collected.
  private int next;
  private int owner;
  private boolean ended;

  RowBatcher(RowReader reader, int sources) {
    this.reader = reader;
    builders = new KeyedBatchBuilder[sources];
    Arrays.setAll(builders, source -> new KeyedBatchBuilder());
    filtered = new long[sources];
    next = sources;
  }

  @Override
  public @Nullable KeyedBatch next(Runnable onRow) throws IOException, InterruptedException {
    if (next == builders.length) {
      if (ended) {
        return null;
      }
      collect(onRow);
      next = 0;
    }
    owner = next++;
    KeyedBatch batch = builders[owner].build();
    batch.records = records;
    records = 0;
    return batch;
  }

  // After a bad row it goes on where it was, with the rows that it has.
  private void collect(Runnable onRow) throws IOException, InterruptedException {
    if (records == 0) {
      Arrays.stream(builders).forEach(KeyedBatchBuilder::clear);
    }
    for (boolean full = false; !full && !ended && records < limit; records++) {
      onRow.run();
      RowReader.Step step;
      try {
        step = reader.next(row);
      } finally {
        owner = row.owner;
      }
      if (step == RowReader.Step.ROW) {
        builders[owner].add(row);
        full = builders[owner].isFull();
      }
      filtered[owner] += step == RowReader.Step.FILTERED ? 1 : 0;
      ended = step == RowReader.Step.END;
    }
    limit = Math.min(Batch.MAX_ROWS, 2 * limit);
  }

  @Override
  public int owner() {
    return owner;
  }

  @Override
  public long consumed() throws IOException, InterruptedException {
    return reader.consumed();
  }

  @Override
  public long passedOver(PassedOver kind, int source) {
    return (source == 0 ? reader.passedOver(kind) : 0)
        + (kind == PassedOver.RULED_OUT ? filtered[source] : 0);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
