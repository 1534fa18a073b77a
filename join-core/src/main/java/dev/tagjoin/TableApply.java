package dev.tagjoin;

import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.SettingsBuilder;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.internal.step.Uniqueness;
import dev.tagjoin.option.JoinType;
import java.util.List;

/**
 * Writes a table, in its columns and types, after each key's last change; {@link TableJoin#apply}
 * starts one. A change inserts or replaces its row, unless it passes {@link #deleteWhere}.
 *
 * <p>Null keys match. A repeated key in the table fails the run, as do two different last changes
 * of a key. With {@link #overwrite}, the sink may be the table itself.
 */
public final class TableApply extends RunSettings<TableApply> implements TableSettings<TableApply> {
  static final Uniqueness ONE_ROW_A_KEY =
      new Uniqueness(
          ", so a change could not tell which one it means.\nRemove the repeated rows, or add a column to the key.");

  private final TableSteps steps = new TableSteps();
  private final SettingsBuilder options = new SettingsBuilder();

  TableApply(Table table, Table changes) {
    steps.add(JoinType.FULL, List.of(table, changes)).settings().flag(Setting.NULLS_MATCH);
  }

  /**
   * Orders a key's changes by these columns of numbers, times or strings; a null makes a bad row.
   * If the table has them too, a change that is older than its row is dropped. The order in a file
   * never counts.
   */
  public TableApply orderChangesBy(String... columns) {
    options.once(Setting.ORDER_BY, List.of(columns));
    return this;
  }

  /** Lets a change that passes this test remove its key. See {@link Table#where} for the test. */
  public TableApply deleteWhere(String test) {
    options.once(Setting.DELETE_WHERE, Filter.parse(test, false));
    return this;
  }

  /**
   * Lets a null in a change keep the value before it, also in a struct's field. The changes may
   * then lack columns and fields.
   */
  public TableApply keepOnNull() {
    options.flag(Setting.KEEP_ON_NULL);
    return this;
  }

  @Override
  public TableApply writeTo(TableSink target) {
    steps.writeTo(given.once("writeTo", target));
    return this;
  }

  @Override
  StepBuilder<List<Table>> step() {
    return steps.last();
  }

  @Override
  LogicalPlan plan() {
    return steps.plan(this, Operation.FOLD, options.build());
  }
}
