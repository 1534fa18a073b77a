package dev.tagjoin.internal.operator.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.RowType;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Makes the result so far the left side of a chain's next step. Each task has its own copy. */
public interface ChainLink extends Serializable {
  /** Returns the vectors of the result so far. */
  RowType resultType();

  /** Returns the vectors that this step and later ones still need. */
  RowType rowType();

  /** Gives a task's copy its settings, once, before it is opened. */
  default void configure(Configuration conf) {}

  Keyer open();

  /** Returns the output of the rows that find no partner in the step. */
  ResultTarget unmatched();

  /** Gives batches their keys, in one thread. */
  interface Keyer {
    /**
     * Returns the rows that have a usable key, and adds the others to {@code bad}.
     *
     * @param onRow as for {@link SourceReader#next}
     */
    KeyedBatch apply(Batch soFar, Collection<BadRow> bad, Runnable onRow);
  }

  /** Returns a bad row that has no place in any file. */
  static BadRow bad(String shown, String reason, @Nullable Throwable cause) {
    return new BadRow(SoFar.INSTANCE, 0, shown.getBytes(UTF_8), reason, cause);
  }

  /** Stands for the place of such a row. */
  enum SoFar implements Chunk {
    INSTANCE;

    @Override
    public long size() {
      return 0;
    }

    @Override
    public String file() {
      return "the result so far";
    }

    @Override
    public String describe(long position, Configuration conf) {
      return "one row";
    }

    @Override
    public List<String> hosts(Configuration conf) {
      return List.of();
    }
  }
}
