package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;

/** Moves a filter into the scan below it, which can then leave out partitions and row groups. */
record PushFilters() implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.rewrite(
        node ->
            node instanceof Node.Where where && where.input() instanceof Node.Scan scan
                ? scan.withFilters(where.tests())
                : node);
  }
}
