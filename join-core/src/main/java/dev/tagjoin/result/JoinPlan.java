package dev.tagjoin.result;

import dev.tagjoin.option.Strategy;
import java.util.List;

/**
 * How a join runs, and why. {@code toString} gives it as text. Later releases may add methods, so
 * do not implement this interface.
 */
public interface JoinPlan {
  /** Returns the strategy, never {@link Strategy#AUTO}. */
  Strategy strategy();

  /**
   * Returns the names of the sources in the order they arrive. The last streams; others are held.
   */
  List<String> arrivalOrder();

  /** Returns the number of reducers, which is 0 for a broadcast. */
  int reducers();

  /** Returns whether a Bloom filter prunes the streamed source. */
  boolean usesBloom();

  /** Returns the keys that are spread over several reducers. */
  List<String> spreadKeys();

  /** Returns one sentence for each decision. */
  List<String> reasons();

  /** Returns the number of Hadoop jobs, those that build a Bloom filter included. */
  default int jobs() {
    return usesBloom() ? 2 : 1;
  }
}
