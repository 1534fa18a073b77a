package dev.tagjoin.internal.base.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.base.bytes.Slice;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Makes the result so far the left side of a chain's next step. Such a row is an array with a row
 * for each input, null where one is absent. Each task has its own copy.
 */
public interface Link extends Serializable {
  /** The number of inputs before the step. */
  int inputs();

  /** Called once on each copy, before it reads. */
  default void configure(Configuration conf) {}

  /**
   * Sets all of {@code into} but its value.
   *
   * @throws BadRow if the row has no usable key
   */
  void read(@Nullable Slice[] rows, InputRow into) throws BadRow;

  /** What the steps from this one on still need of an input's row. It holds until the next call. */
  default Slice stillNeeded(int input, Slice row) {
    return row;
  }

  /** How the rows are written that find no partner in the step. */
  ResultFormat unmatched();

  /** A bad row that has no place in any file. */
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
