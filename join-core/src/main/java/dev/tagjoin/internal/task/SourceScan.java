package dev.tagjoin.internal.task;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.tally.SourceTally;
import java.io.IOException;
import java.util.List;

/** Reads a source on the client. Bad rows that may be skipped are left for the tasks to count. */
public final class SourceScan {
  private final TaskContext context;
  private final KeyedInput input;
  private final Runnable onRow;
  private long consumed;
  private final SourceTally counts = new SourceTally();

  /** Takes rows until it returns false. */
  public interface Visitor {
    boolean visit(KeyedBatch batch) throws IOException, InterruptedException;
  }

  /** {@code onRow} is as for {@link SourceReader#next}. */
  public SourceScan(KeyedInput original, TaskContext context, Runnable onRow) throws IOException {
    this.onRow = onRow;
    this.context = context;
    input = Shipping.copy(original, KeyedInput.class, context.getConfiguration());
    input.configure(context.getConfiguration());
  }

  /**
   * Visits the batches that hold a chunk's first {@code maxRecords}; false if the visitor stopped
   * it.
   */
  public boolean read(Chunk chunk, long maxRecords, Visitor visitor)
      throws IOException, InterruptedException {
    boolean wanted = true;
    boolean ended = false;
    try (SourceReader reader = input.read(List.of(input), chunk, context)) {
      for (long records = 0; wanted && records < maxRecords && !ended; ) {
        try {
          KeyedBatch batch = reader.next(onRow);
          ended = batch == null;
          if (batch != null) {
            records += batch.records;
            counts.read += batch.size();
            counts.nullKey += batch.nullKeyCount;
            wanted = batch.size() == 0 || visitor.visit(batch);
          }
        } catch (BadRow bad) {
          if (bad.content() == null) {
            throw bad;
          }
          records++;
          counts.rejected++;
        }
      }
      counts.addPassedOver(reader, 0);
      consumed += ended ? chunk.size() : reader.consumed();
    }
    return wanted;
  }

  /** Returns what has been seen so far. Bad rows count as rejected, and not as read. */
  public SourceTally counts() {
    return counts;
  }

  /** Returns the stored bytes read so far. */
  public long consumed() {
    return consumed;
  }
}
