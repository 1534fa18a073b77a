package dev.tagjoin.internal.engine.task;

import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.rows.RowReader;
import dev.tagjoin.internal.base.shipping.Shipping;
import dev.tagjoin.internal.engine.tally.SourceTally;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Reads a source on the client. Bad rows that may be skipped are left for the tasks to count. */
public final class ClientScan {
  private final TaskAttemptContext context;
  private final RowFormat format;
  private long consumed;
  private final SourceTally counts = new SourceTally();

  /** Takes rows until it returns false. */
  public interface Visitor {
    boolean visit(InputRow row) throws IOException, InterruptedException;
  }

  public ClientScan(RowFormat original, TaskAttemptContext context) throws IOException {
    this.context = context;
    // A copy, as a task would have, so that the user's objects stay untouched.
    format =
        Shipping.fromBytes(Shipping.toBytes(original), RowFormat.class, context.getConfiguration());
    format.configure(context.getConfiguration());
  }

  /** Visits the rows among a chunk's first {@code maxRecords}; false if the visitor stopped it. */
  public boolean read(Chunk chunk, long maxRecords, Visitor visitor)
      throws IOException, InterruptedException {
    boolean wanted = true;
    try (RowReader reader = format.open(chunk, context)) {
      InputRow row = new InputRow();
      RowReader.Step step = RowReader.Step.FOREIGN;
      for (long records = 0;
          wanted && records < maxRecords && step != RowReader.Step.END;
          records++) {
        try {
          step = reader.next(row);
          counts.filtered += step == RowReader.Step.FILTERED ? 1 : 0;
          counts.read += step == RowReader.Step.ROW ? 1 : 0;
          counts.nullKey += step == RowReader.Step.ROW && row.nullKey ? 1 : 0;
          wanted = step != RowReader.Step.ROW || visitor.visit(row);
        } catch (BadRow bad) {
          if (bad.content() == null) {
            throw bad;
          }
          counts.rejected++;
        }
      }
      counts.addPassedOver(reader);
      consumed += step == RowReader.Step.END ? chunk.size() : reader.consumed();
    }
    return wanted;
  }

  /** What has been seen so far. Bad rows count as rejected, and not as read. */
  public SourceTally counts() {
    return counts;
  }

  /** The stored bytes read so far. */
  public long consumed() {
    return consumed;
  }
}
