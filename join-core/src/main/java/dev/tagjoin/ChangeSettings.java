package dev.tagjoin;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.SettingsBuilder;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.option.Feed;
import dev.tagjoin.option.JoinType;
import java.util.Arrays;
import java.util.List;

/**
 * The settings of a run that brings changes into a table: {@link TableApply} and {@link
 * TableHistory}. Columns are paired by name, and values are cast exactly to the table's types. Null
 * keys match. With {@link #overwrite}, the sink may be the table itself, and with {@link
 * TableSink#mergeSchema} the table grows to hold the changes.
 *
 * @param <S> the builder that the setters return
 */
public abstract sealed class ChangeSettings<S extends ChangeSettings<S>> extends RunSettings<S>
    implements TableSettings<S> permits TableApply, TableHistory {
  final SettingsBuilder options = new SettingsBuilder();
  private final TableSteps steps = new TableSteps();

  ChangeSettings(Table table, Table changes) {
    steps.add(JoinType.FULL, List.of(table, changes)).settings().flag(Setting.NULLS_MATCH);
  }

  /** Says that the changes are a feed of this kind, which tells its own order and deletes. */
  public final S feed(Feed kind) {
    options.once(Setting.FEED, kind);
    return self();
  }

  /**
   * Orders a key's changes by these columns of numbers, times or strings; a null makes a bad row.
   * In a history, the first is each change's time. Otherwise, if the table has them too, a change
   * that is older than its row is dropped.
   */
  public final S orderChangesBy(String... columns) {
    options.once(Setting.ORDER_BY, List.of(columns));
    return self();
  }

  /**
   * Orders changes that nothing else parts by their file's name, and then by their place in it. By
   * default that order never counts.
   */
  public final S orderChangesByInput() {
    options.flag(Setting.ORDER_BY_INPUT);
    return self();
  }

  /** Makes a delete of each change that passes this test. See {@link Table#where} for the test. */
  public final S deleteWhere(String test) {
    options.once(Setting.DELETE_WHERE, Filter.parse(test, Setting.DELETE_WHERE));
    return self();
  }

  /**
   * Lets a null in a change keep the value before it, also in a struct's field. The changes may
   * then lack columns and fields.
   */
  public final S keepOnNull() {
    options.flag(Setting.KEEP_ON_NULL);
    return self();
  }

  /**
   * Lets a table that does not exist be empty, and have the columns of the changes. Columns that
   * only order or mark the changes are left out.
   */
  public final S create() {
    options.flag(Setting.CREATE);
    return self();
  }

  /** Pairs a column of the table with one of the changes that has another name. */
  public final S pair(String tableColumn, String changesColumn) {
    options.put(Setting.PAIR, tableColumn, changesColumn, "partners");
    return self();
  }

  /** Leaves these columns of the changes out. */
  public final S ignore(String... columns) {
    Arrays.stream(columns).forEach(column -> options.add(Setting.IGNORE, column));
    return self();
  }

  @Override
  public final S writeTo(TableSink target) {
    steps.writeTo(given.once("writeTo", target));
    return self();
  }

  @Override
  final StepBuilder<List<Table>> step() {
    return steps.last();
  }

  /** Returns the plan of an operation with these settings of its own. */
  final LogicalPlan plan(Operation operation, Settings own) {
    Arguments.require(
        !own.has(Setting.FEED) || !own.has(Setting.DELETE_WHERE),
        "With %s the changes tell their own deletes. Leave out %s.",
        Setting.FEED,
        Setting.DELETE_WHERE);
    return steps.plan(this, operation, own);
  }
}
