package dev.tagjoin;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.internal.step.DifferenceLimit;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.JoinReport;
import java.math.BigDecimal;
import java.util.List;

/**
 * Compares two tables; {@link TableJoin#diff} starts one. It writes the rows that differ, as a full
 * join with {@link TableJoin#compare}, {@link TableJoin#changedOnly} and {@link
 * TableJoin#indicator} does, and {@link JoinReport#comparison} says whether the tables agree.
 *
 * <p>Null keys match. Under a repeated key, equal rows cancel one for one; if one row is left on
 * each side they are a pair, and otherwise all are one-sided. Tables without keys are compared by
 * whole rows.
 */
public final class TableDiff extends MatchSettings<TableDiff> implements PairSettings<TableDiff> {
  private final TableSteps steps = new TableSteps();

  TableDiff(Table before, Table after) {
    steps.add(JoinType.FULL, List.of(before, after)).settings().flag(Setting.NULLS_MATCH);
    List.of(Setting.COMPARE, Setting.CHANGED_ONLY, Setting.INDICATOR).forEach(projection::flag);
  }

  /**
   * Lets so many rows be added, removed or changed. {@link Comparison#isWithinLimit} tells whether
   * that holds; the tables still do not agree.
   */
  public TableDiff maxDifferences(long rows) {
    Arguments.atLeast(0, rows, Setting.MAX_DIFFERENCES);
    projection.once(Setting.MAX_DIFFERENCES, new DifferenceLimit(BigDecimal.valueOf(rows), false));
    return this;
  }

  /** Sets {@link #maxDifferences} as a share, from 0 to 100, of the larger table's rows. */
  public TableDiff maxDifferencesPercent(BigDecimal percent) {
    Arguments.require(
        percent.signum() >= 0 && percent.compareTo(BigDecimal.valueOf(100)) <= 0,
        "%s takes a share from 0%% to 100%%, not %s%%.",
        Setting.MAX_DIFFERENCES,
        percent);
    projection.once(Setting.MAX_DIFFERENCES, new DifferenceLimit(percent, true));
    return this;
  }

  @Override
  public TableDiff primary(Table... first) {
    steps.primary(first);
    return this;
  }

  @Override
  public TableDiff writeTo(TableSink target) {
    steps.writeTo(given.once("writeTo", target));
    return this;
  }

  @Override
  StepBuilder<List<Table>> step() {
    return steps.last();
  }

  @Override
  LogicalPlan plan() {
    return steps.plan(this, Operation.COMPARE, Settings.NONE);
  }
}
