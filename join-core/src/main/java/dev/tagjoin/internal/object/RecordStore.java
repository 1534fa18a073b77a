package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.RowType;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input as batches, and makes the user's records of their rows. A batch's last column is
 * null just where the source is absent from a joined row.
 */
public interface RecordStore<T> extends Serializable {
  RowType rowType();

  /** Opens a chunk. {@code onRow} is run for each row that the user's code reads. */
  BatchReader read(Chunk chunk, TaskContext context, Runnable onRow)
      throws IOException, InterruptedException;

  /** Estimates the most memory that a reader of this input needs. */
  default long readMemory(Listing input) {
    return 0;
  }

  /** Starts one thread's work on batches. */
  View<T> view(Use use);

  /** Returns the records' schema as an object of this class, or null if there is none. */
  default @Nullable Object schema(Class<?> type) {
    return null;
  }

  /** Returns how its unmatched rows are written: by default, as each record's text in a line. */
  default ResultTarget unmatched() {
    return (context, part) -> {
      View<T> records = view(Use.RESULT);
      return LineSink.ofRows(
              new byte[0],
              (batch, row, line) -> {
                if (row == 0) {
                  records.show(batch, 0);
                }
                line.write(Display.plain(String.valueOf(records.get(row))).getBytes(UTF_8));
              })
          .open(context, part);
    };
  }

  /** What the records are for. */
  enum Use {
    /** Filters and extractors get them, which usually read few of a record's values. */
    KEYS,
    RESULT,
    /** The result gets them, and the user lets one object serve several rows. */
    SHARED_RESULT
  }

  /** Shows the rows of batches as records. A record stays valid after its batch has gone. */
  interface View<T> {
    /** Turns to a batch in which the source's columns start at {@code firstColumn}. */
    void show(Batch batch, int firstColumn);

    /** Makes the record of a row in which the source is present. */
    T get(int row) throws Exception;

    /** Makes the record of one row as a shuffle stores it, without building a batch. */
    T ofStored(Slice row) throws Exception;
  }
}
