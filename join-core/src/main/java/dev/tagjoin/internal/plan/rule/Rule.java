package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.plan.LogicalPlan;
import java.util.List;

/** Rewrites a plan into one that gives the same rows with less work. */
public interface Rule {
  LogicalPlan apply(LogicalPlan plan);

  /** Applies the rules that tell each scan what is wanted of it, before any table is listed. */
  static LogicalPlan pushDown(LogicalPlan plan) {
    return new PushColumns().apply(new PushFilters().apply(plan));
  }

  /** Applies the rules that choose how to run, once the tables' sizes are known. */
  static LogicalPlan optimize(LogicalPlan pushedDown, TableSizes sizes) {
    LogicalPlan plan = pushedDown;
    for (Rule rule :
        List.of(new SkipByKey(sizes), new CheckKeysApart(sizes), new GuessSingleKeys())) {
      plan = rule.apply(plan);
    }
    return plan;
  }
}
