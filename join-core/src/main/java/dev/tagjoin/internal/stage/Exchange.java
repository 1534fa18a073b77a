package dev.tagjoin.internal.stage;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Strategy;
import java.io.Serializable;
import java.util.List;

/**
 * How the rows of a step are brought together by key.
 *
 * @param arrival the sources in the order they reach the operator
 * @param hasProbeSide whether the last source streams past the others, or is held as they are
 * @param filterWords the longs of the Bloom filter that prunes the last source; 0 for none
 */
public record Exchange(
    Strategy strategy,
    List<Integer> arrival,
    boolean hasProbeSide,
    Sizes sizes,
    HotKeys hotKeys,
    int filterWords)
    implements Serializable {

  /** Stands for the probe side where all sources are held. */
  public static final int NO_SOURCE = -1;

  public int last() {
    return arrival.get(arrival.size() - 1);
  }

  public int probeSource() {
    return hasProbeSide ? last() : NO_SOURCE;
  }

  public boolean shuffles() {
    return shuffles(strategy);
  }

  public static boolean shuffles(Strategy strategy) {
    return strategy == Strategy.SORTED || strategy == Strategy.PACKED;
  }

  public List<Integer> buildSources() {
    return hasProbeSide ? arrival.subList(0, arrival.size() - 1) : arrival;
  }

  /** Returns the reducer of a key that is not spread, and of a spread key's shard 0. */
  public int homeReducer(long hash) {
    return Words.place(hash, sizes.buckets()) % sizes.reducers();
  }
}
