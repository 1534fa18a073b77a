package dev.tagjoin.internal.step;

import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Strategy;
import java.util.List;

/**
 * The user's wishes about how a join runs; 0 leaves a number to the planner.
 *
 * @param primary the sources that arrive first
 * @param hotKeys keys to spread, as their stored bytes
 */
public record Tuning(
    Strategy strategy,
    List<Integer> primary,
    Bloom pruning,
    boolean findHotKeys,
    List<byte[]> hotKeys,
    int reducers,
    long splitSize,
    long memory) {
  public Tuning with(Strategy other) {
    return new Tuning(other, primary, pruning, findHotKeys, hotKeys, reducers, splitSize, memory);
  }
}
