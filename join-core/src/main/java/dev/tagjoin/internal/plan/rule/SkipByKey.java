package dev.tagjoin.internal.plan.rule;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.option.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Lets one table of the first step leave out the files and row groups that have none of a small
 * table's keys. It does so only where no result, check or side output depends on the rows without a
 * partner.
 */
record SkipByKey(TableSizes sizes) implements Rule {
  private static final long MAX_SMALL_BYTES = 32 << 20;

  // For a smaller table, or one that is not so many times larger than the other, reading the
  // other's keys first would cost more than it could save.
  private static final long MIN_LARGE_BYTES = 1 << 20;
  private static final int MIN_RATIO = 8;

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    List<Node.Keyed> steps = plan.steps();
    List<Node.Scan> first =
        steps.isEmpty() || showsLoneRows(plan) ? List.of() : steps.get(0).scans();
    for (int side = 0; side < first.size(); side++) {
      Node.Scan large = first.get(side);
      List<Node.KeyLimit> limits = limitsOf(large, side, steps);
      if (!limits.isEmpty()) {
        return plan.rewrite(node -> node.equals(large) ? large.withKeyLimits(limits) : node);
      }
    }
    return plan;
  }

  private static boolean showsLoneRows(LogicalPlan plan) {
    return plan.settings().has(Setting.REJECTS)
        || (plan.maxBadRows() != 0 && plan.maxBadRows() != Checks.NO_LIMIT)
        || plan.settings().has(Setting.UNMATCHED)
        || plan.projection().has(Setting.COMPARE);
  }

  /**
   * Follows the table's rows up the chain, for as long as leaving one out changes no other row's
   * result.
   */
  private List<Node.KeyLimit> limitsOf(Node.Scan large, int side, List<Node.Keyed> steps) {
    List<Node.KeyLimit> limits = new ArrayList<>();
    for (int index = 0;
        index < steps.size() && !isChecked(steps.get(index).inputs().get(side));
        index++) {
      Node.Keyed step = steps.get(index);
      List<String> columns =
          index == 0 ? large.key() : step.settings().list(Setting.THEN, String.class);
      for (int other = 0; other < step.inputs().size(); other++) {
        boolean dropsLoneRows =
            step.required().get(other) && !(side == 0 && step.type() == JoinType.ANTI);
        if (other != side && dropsLoneRows) {
          limits.addAll(
              limitsBy(
                  step.inputs().get(other).first(Node.Scan.class).orElseThrow(), large, columns));
        }
      }
      if (side != 0 || !treatsLeftRowsSingly(step)) {
        break;
      }
    }
    return List.copyOf(limits);
  }

  private static boolean isChecked(Node input) {
    return input.first(Node.Unique.class).isPresent() || input.first(Node.AtMost.class).isPresent();
  }

  /** Returns whether leaving out a left row changes nothing but that row's own results. */
  private static boolean treatsLeftRowsSingly(Node.Keyed step) {
    boolean countsPartners =
        step.search().hasAxis() && step.inputs().stream().anyMatch(SkipByKey::isChecked);
    return step.required().get(0) && !countsPartners;
  }

  private List<Node.KeyLimit> limitsBy(Node.Scan small, Node.Scan large, List<String> columns) {
    return IntStream.range(0, columns.size() == small.key().size() ? columns.size() : 0)
        .filter(part -> isWorthIt(small, large, columns.get(part)))
        .mapToObj(part -> new Node.KeyLimit(columns.get(part), small.name(), part))
        .toList();
  }

  private boolean isWorthIt(Node.Scan small, Node.Scan large, String column) {
    long smallBytes = sizes.bytes(small);
    long largeBytes = sizes.bytes(large);
    return smallBytes <= MAX_SMALL_BYTES
        && (sizes.isPartitionedBy(large, column)
            ? smallBytes <= Math.max(largeBytes, MIN_LARGE_BYTES)
            : largeBytes >= Math.max(MIN_LARGE_BYTES, MIN_RATIO * smallBytes));
  }
}
