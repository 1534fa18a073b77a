package dev.tagjoin.internal.connector.write;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.TextRun;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a target gives the tasks. It is shipped to them, so it holds no secret. */
public interface PartWriters extends Serializable {
  /** Returns the columns of the batches that it takes. */
  TableSchema schema();

  /**
   * Opens the writer of one attempt at a task.
   *
   * @param part a file of its own in the folder of {@link Destination#begin}, without a suffix
   */
  BatchWriter create(Path part, TaskContext context) throws IOException;

  /** Returns what a writer needs however little memory it is given. */
  default long leastMemory() {
    return 0;
  }

  /** Returns how it spells cells, if it can take {@link TextRun}s; otherwise null. */
  default @Nullable RowEncoding encoding() {
    return null;
  }

  /**
   * Returns writers that take a vector for each run, of so many columns. It needs an {@link
   * #encoding}.
   */
  default PartWriters ofRuns(List<Integer> widths) {
    throw new UnsupportedOperationException();
  }
}
