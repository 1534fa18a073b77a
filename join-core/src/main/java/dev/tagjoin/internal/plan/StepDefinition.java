package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.step.Bounds;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.JoinType;

/**
 * What the user said about one step of a join.
 *
 * @param own what only its kind of join knows of it
 */
public record StepDefinition<B>(JoinType type, B own, Settings settings) {
  public boolean has(Setting setting) {
    return settings.has(setting);
  }

  public MatchRule.Yield yields() {
    return MatchRule.Yield.of(type);
  }

  /** The search with its settings. It refuses those that do not fit it. */
  public MatchRule.Search search() {
    MatchRule.Search search =
        settings.get(Setting.SEARCH, MatchRule.Search.class, MatchRule.Among.ALL);
    Arguments.require(
        search == MatchRule.Among.OVERLAPPING || !(has(Setting.CLOSED) || has(Setting.OPEN_ENDS)),
        (has(Setting.OPEN_ENDS) ? Setting.OPEN_ENDS : Setting.CLOSED)
            + " needs "
            + Setting.BETWEEN
            + " or "
            + Setting.OVERLAPS
            + ".");
    Distance tolerance = settings.get(Setting.TOLERANCE, Distance.class);
    if (search instanceof MatchRule.AsOf asOf) {
      return new MatchRule.AsOf(
          asOf.direction(), tolerance == null ? null : tolerance.amount(), has(Setting.STRICT));
    }
    Arguments.require(
        tolerance == null && !has(Setting.STRICT),
        (has(Setting.STRICT) ? Setting.STRICT : Setting.TOLERANCE)
            + " needs "
            + Setting.AS_OF
            + ".");
    return search;
  }

  public Bounds bounds() {
    return new Bounds(
        settings.get(Setting.CLOSED, Closed.class, Closed.BOTH), has(Setting.OPEN_ENDS));
  }
}
