package dev.tagjoin;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.JoinReport;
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
