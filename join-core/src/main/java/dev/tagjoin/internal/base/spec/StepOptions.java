package dev.tagjoin.internal.base.spec;

import dev.tagjoin.internal.base.wording.Mentions;
import dev.tagjoin.internal.base.wording.Setting;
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

  /** The settings for a report, with those of a search along an axis. */
  public Mentions mentions(MatchRule.Search search, Bounds bounds) {
    Mentions given =
        new Mentions()
            .flag(Setting.NULLS_MATCH, nullsMatch)
            .flag(Setting.MANY_TO_MANY, checks.manyToManyPlanned());
    if (search instanceof MatchRule.AsOf asOf) {
      given
          .value(Setting.DIRECTION, asOf.direction())
          .value(Setting.TOLERANCE, asOf.tolerance())
          .flag(Setting.STRICT, asOf.strict());
    } else if (search == MatchRule.Among.OVERLAPPING) {
      given.value(Setting.CLOSED, bounds.closed()).flag(Setting.OPEN_ENDS, bounds.openEnds());
    }
    return given;
  }
}
