package dev.tagjoin.internal.base.spec;

import java.util.List;
import java.util.function.Function;

/**
 * What the user said about one step of any kind of join.
 *
 * @param uniqueLeft whether a key that repeats in the left side fails the join
 * @param hotKeys each as its parts
 */
public record StepOptions(
    boolean nullsMatch,
    boolean uniqueLeft,
    Checks checks,
    List<List<Object>> hotKeys,
    Tuning tuning) {
  /** The tuning with the hot keys as their stored bytes. */
  public Tuning tuning(Function<List<Object>, byte[]> encoder) {
    return new Tuning(
        tuning.strategy(),
        tuning.primary(),
        tuning.pruning(),
        tuning.findHotKeys(),
        hotKeys.stream().map(encoder).toList(),
        tuning.reducers(),
        tuning.splitSize(),
        tuning.memory());
  }
}
