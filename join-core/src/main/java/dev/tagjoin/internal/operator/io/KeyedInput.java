package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.vector.RowType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;

/** How one source's input becomes batches. Each task has its own copy. */
public interface KeyedInput extends Serializable {
  /** Returns the vectors of its {@link KeyedBatch#rows}. */
  RowType rowType();

  /** Gives a task's copy its settings, once, before it reads. */
  default void configure(Configuration conf) {}

  /**
   * Opens a chunk for the given sources, of which this is the first. There are others only if they
   * {@linkplain #sharesFilesWith share its files}.
   */
  SourceReader read(List<KeyedInput> sources, Chunk chunk, TaskContext context)
      throws IOException, InterruptedException;

  /**
   * Returns whether one pass over the files can serve both sources, none of whose rows is the
   * other's.
   */
  default boolean sharesFilesWith(KeyedInput other) {
    return false;
  }

  /**
   * Returns the stored column that a part of the key is, if its values are matched just as they are
   * stored.
   */
  default OptionalInt storedKey(int part) {
    return OptionalInt.empty();
  }

  /**
   * Returns an input that has at least the same keys, and leaves the rows' other columns unread if
   * it can.
   */
  default KeyedInput keysOnly() {
    return this;
  }

  /** Estimates the most memory that a reader of this input needs. */
  default long readMemory(Listing input) {
    return 0;
  }

  /** Returns the output of the source's unmatched rows. */
  ResultTarget unmatched();
}
