package dev.tagjoin;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.column.TableBinding;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.operator.join.Yield;
import dev.tagjoin.internal.plan.Axis;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;

/**
 * Joins tables into another, passing values through as bytes. The result has the left's columns,
 * then each other table's without its key columns; a clashing name gets {@code _right}. Reports
 * call the tables {@code left}, {@code right}, {@code input3} and so on.
 *
 * <p>{@link #then} makes it a chain. What concerns keys and matching, {@link #keepKeys} and {@link
 * #suffix} belong to the step that was added last.
 */
public final class TableJoin extends JoinSettings<TableJoin>
    implements PairSettings<TableJoin>, ConditionSettings<TableJoin> {
  private final TableSteps steps = new TableSteps();

  private TableJoin(JoinType type, List<Table> inputs) {
    steps.add(type, inputs);
  }

  /** Starts a join. Three or more tables can be joined on one key as inner, left or full. */
  public static TableJoin of(JoinType type, Table left, Table right, Table... more) {
    Arguments.require(
        more.length == 0 || EnumSet.of(JoinType.INNER, JoinType.LEFT, JoinType.FULL).contains(type),
        "Three or more inputs are joined as inner, left or full, not as %s.\n%s",
        Display.name(type),
        TableBinding.ONE_TABLE);
    return new TableJoin(type, List.copyOf(Lists.asList(left, right, more)));
  }

  /** Starts a comparison of two tables. */
  public static TableDiff diff(Table before, Table after) {
    return new TableDiff(before, after);
  }

  /** Starts a run that pairs the rows of two tables one to one. */
  public static TableMatch match(Table left, Table right) {
    return new TableMatch(left, right);
  }

  /** Starts a run that writes a table after a feed of changes. */
  public static TableApply apply(Table table, Table changes) {
    return new TableApply(table, changes);
  }

  /** Starts a run that adds a feed of changes, or a whole table, to the versions of each key. */
  public static TableHistory history(Table versions, Table changes) {
    return new TableHistory(versions, changes);
  }

  /** Adds a step that joins the result so far, by these of its columns, with a table by its key. */
  public TableJoin then(JoinType type, Table right, String... leftKey) {
    steps.add(type, List.of(right)).settings().replace(Setting.THEN, List.of(leftKey));
    return this;
  }

  private TableJoin flagOfStep(Setting setting) {
    step().settings().flag(setting);
    return this;
  }

  private TableJoin flag(Setting setting) {
    projection.flag(setting);
    return this;
  }

  /**
   * Adds a column {@code _source}: {@code both}, or the names of the tables that the row came from.
   */
  public TableJoin indicator() {
    return flag(Setting.INDICATOR);
  }

  /**
   * Compares the columns that both sides have, beside the key; in a chain, those of the last step.
   * A last column {@code _changed} names those that differ in a matched row, joined by {@code +}.
   */
  public TableJoin compare() {
    return flag(Setting.COMPARE);
  }

  /** With {@link #compare}, leaves out the matched rows that agree. */
  public TableJoin changedOnly() {
    return flag(Setting.CHANGED_ONLY);
  }

  /**
   * Makes one column of those of the same name, with the right's value wherever there is a right
   * row. A full join is then an upsert.
   */
  public TableJoin merge() {
    return flag(Setting.MERGE);
  }

  /**
   * Gives each left row the one right row of its key that is closest in these columns, which hold
   * numbers or times. An empty time matches nothing. The tables need no key.
   */
  public TableJoin asOf(String leftColumn, String rightColumn, Direction choice) {
    return along(
        new Search.AsOf(choice, null, false),
        Setting.AS_OF,
        new Axis(List.of(leftColumn), List.of(rightColumn), Axis.Kind.VALUES));
  }

  /**
   * Sets the farthest that an as-of partner may be, inclusive, for numbers. Dates and times take a
   * {@link Duration}. The default is no limit.
   */
  public TableJoin tolerance(BigDecimal distance) {
    step().tolerance(Distance.of(distance));
    return this;
  }

  /** Sets the tolerance for times. It is refused for numbers, whose unit is not known. */
  public TableJoin tolerance(Duration distance) {
    step().tolerance(Distance.of(distance));
    return this;
  }

  /** Says that an equal time does not count in an as-of join. */
  public TableJoin strict() {
    return flagOfStep(Setting.STRICT);
  }

  /**
   * Makes rows partners if the left's point lies in the right's interval. The values are numbers or
   * times, and the tables need no key.
   */
  public TableJoin between(String point, String low, String high) {
    return along(
        Search.Among.OVERLAPPING,
        Setting.BETWEEN,
        new Axis(List.of(point), List.of(low, high), Axis.Kind.VALUES));
  }

  /** Makes rows partners if the left's IP address lies in the right's CIDR block. */
  public TableJoin inNetwork(String address, String network) {
    return along(
        Search.Among.OVERLAPPING,
        Setting.BETWEEN,
        new Axis(List.of(address), List.of(network, network), Axis.Kind.NETWORKS));
  }

  /**
   * Makes rows partners if their intervals share a point. The values are numbers or times, and the
   * tables need no key.
   */
  public TableJoin overlaps(String leftLow, String leftHigh, String rightLow, String rightHigh) {
    return along(
        Search.Among.OVERLAPPING,
        Setting.OVERLAPS,
        new Axis(List.of(leftLow, leftHigh), List.of(rightLow, rightHigh), Axis.Kind.VALUES));
  }

  private TableJoin along(Search search, Setting setting, Axis axis) {
    Arguments.require(step().own().size() <= 2, setting + " takes exactly two inputs.");
    step().search(search);
    step().settings().once(setting, axis);
    return this;
  }

  /** Says which bounds belong to an interval. The default is both. */
  public TableJoin closed(Closed bounds) {
    step().settings().once(Setting.CLOSED, bounds);
    return this;
  }

  /** Makes an empty or null bound mean no limit. By default its row matches nothing. */
  public TableJoin openEnds() {
    return flagOfStep(Setting.OPEN_ENDS);
  }

  @Override
  public TableJoin primary(Table... first) {
    steps.primary(first);
    return this;
  }

  @Override
  public TableJoin writeTo(TableSink target) {
    steps.writeTo(given.once("writeTo", target));
    return this;
  }

  @Override
  StepBuilder<List<Table>> step() {
    return steps.last();
  }

  @Override
  LogicalPlan plan() {
    LogicalPlan plan = steps.plan(this, Operation.JOIN, Settings.NONE);
    Settings result = plan.projection();
    for (Setting setting :
        List.of(
            Setting.CHANGED_ONLY,
            Setting.PAIR,
            Setting.IGNORE,
            Setting.WITHIN,
            Setting.TRIM_VALUES,
            Setting.IGNORE_VALUE_CASE)) {
      Arguments.require(
          !result.has(setting) || result.has(Setting.COMPARE),
          setting + " needs " + Setting.COMPARE + ".");
    }
    Node.Keyed first = plan.steps().get(0);
    for (Criterion test : first.tests()) {
      Arguments.require(first.inputs().size() == 2, test.setting() + " takes exactly two inputs.");
    }
    if (plan.steps().stream().noneMatch(step -> Yield.of(step.type()) == Yield.COMBINATIONS)) {
      String remedy =
          " nothing in a semi or anti join, whose rows are all left rows. Use "
              + Setting.TYPE.to("left")
              + ".";
      Arguments.require(!result.has(Setting.INDICATOR), Setting.INDICATOR + " says" + remedy);
      Arguments.require(!result.has(Setting.MERGE), Setting.MERGE + " does" + remedy);
    }
    return plan;
  }
}
