package dev.tagjoin.internal.stage;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Strategy;
import java.io.Serializable;
import java.util.List;

/**
 * How a join runs.
 *
 * @param arrival the sources in the order they reach the matcher; the last one streams
 * @param filterWords the longs of the Bloom filter; 0 for none
 */
public record Exchange(
    Strategy strategy, List<Integer> arrival, Sizes sizes, HotKeys hotKeys, int filterWords)
    implements Serializable {

  public int streamed() {
    return arrival.get(arrival.size() - 1);
  }

  public boolean shuffles() {
    return shuffles(strategy);
  }

  public static boolean shuffles(Strategy strategy) {
    return strategy == Strategy.SORTED || strategy == Strategy.PACKED;
  }

  public List<Integer> held() {
    return arrival.subList(0, arrival.size() - 1);
  }

  /** The reducer of a key that is not spread, and of a spread key's shard 0. */
  public int homeReducer(long hash) {
    return Words.place(hash, sizes.buckets()) % sizes.reducers();
  }
}
