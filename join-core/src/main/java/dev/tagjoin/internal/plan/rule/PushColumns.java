package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells each scan the names that the nodes above it use, so that it can offer those that are fields
 * of its columns. Unused columns need no rule: the binding asks only for those that it needs.
 */
record PushColumns() implements Rule {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    List<String> mentioned = new ArrayList<>(plan.projection().list(Setting.SELECT, String.class));
    Map<String, List<String>> required = new HashMap<>();
    for (Node.Keyed step : plan.steps()) {
      mentioned.addAll(step.options().list(Setting.ORDER_BY, String.class));
      mentioned.addAll(step.options().map(Setting.PAIR, String.class).values());
      step.options()
          .list(Setting.DELETE_WHERE, Filter.class)
          .forEach(test -> mentioned.add(test.column()));
      mentioned.addAll(step.settings().list(Setting.THEN, String.class));
      mentioned.addAll(step.pairedColumns(0));
      step.scans().forEach(scan -> required.put(scan.name(), step.pairedColumns(required.size())));
    }
    return plan.rewrite(
        node ->
            node instanceof Node.Scan scan
                ? scan.withColumns(required.getOrDefault(scan.name(), List.of()), mentioned)
                : node);
  }
}
