package dev.tagjoin;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.column.TableRequest;
import dev.tagjoin.internal.connector.Filter;
import dev.tagjoin.internal.connector.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.Axis;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.internal.plan.StepDefinition;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Joins tables into another, passing values through as bytes. The result has the left's columns,
 * then each other table's without its key columns; a clashing name gets {@code _right}. Reports
 * call the tables {@code left}, {@code right}, {@code input3} and so on.
 *
 * <p>{@link #then} makes it a chain. What concerns keys and matching, {@link #keepKeys} and {@link
 * #suffix} belong to the step that was added last.
 */
public final class TableJoin extends JoinSettings<TableJoin> {
  private final List<Table> tables = new ArrayList<>();
  private final List<StepBuilder<List<Table>>> steps = new ArrayList<>();
  private final Operation operation;
  private @Nullable TableSink sink;

  private TableJoin(Operation operation) {
    this.operation = operation;
  }

  /** Starts a join. Three or more tables can be joined on one key as inner, left or full. */
  public static TableJoin of(JoinType type, Table left, Table right, Table... more) {
    Arguments.require(
        more.length == 0 || EnumSet.of(JoinType.INNER, JoinType.LEFT, JoinType.FULL).contains(type),
        "Three or more inputs are joined as inner, left or full, not as "
            + Display.name(type)
            + ".\n"
            + TableRequest.ONE_TABLE);
    return new TableJoin(Operation.JOIN).add(type, List.copyOf(Lists.asList(left, right, more)));
  }

  /**
   * Starts a comparison of two tables. It writes the rows that differ, as a full join with {@link
   * #compare}, {@link #changedOnly} and {@link #indicator} does, and {@link JoinReport#comparison}
   * says whether the tables agree. Null keys match. Under a repeated key, equal rows cancel one for
   * one; if one row is left on each side they are a pair, and otherwise all are one-sided. Tables
   * without keys are compared by whole rows.
   */
  public static TableJoin diff(Table before, Table after) {
    TableJoin join = new TableJoin(Operation.DIFF).add(JoinType.FULL, List.of(before, after));
    return join.nullsMatch().compare().changedOnly().indicator();
  }

  /**
   * Starts a join that writes a table, in its columns and types, after each key's last change. A
   * change inserts or replaces its row, unless it passes {@link #deleteWhere}. Null keys match. A
   * repeated key in the table fails the run, as do two different last changes of a key. With {@link
   * #overwrite}, the sink may be the table itself.
   */
  public static TableJoin apply(Table table, Table changes) {
    return new TableJoin(Operation.APPLY).add(JoinType.FULL, List.of(table, changes)).nullsMatch();
  }

  /** Adds a step that joins the result so far, by these of its columns, with a table by its key. */
  public TableJoin then(JoinType type, Table right, String... leftKey) {
    add(type, List.of(right)).step().settings().replace(Setting.THEN, List.of(leftKey));
    return this;
  }

  private TableJoin add(JoinType type, List<Table> inputs) {
    for (Table table : inputs) {
      Arguments.require(
          tables.size() < JoinSpec.MAX_SOURCES,
          "A join has at most " + JoinSpec.MAX_SOURCES + " inputs. " + TableRequest.ONE_TABLE);
      Arguments.require(
          !tables.contains(table),
          "One Table is given twice, and it has only one key. For a self join, make another with"
              + " copy().");
      tables.add(table);
      table.freeze();
    }
    steps.add(new StepBuilder<>(type, inputs));
    return this;
  }

  @Override
  StepBuilder<List<Table>> step() {
    return steps.get(steps.size() - 1);
  }

  private TableJoin flagOfStep(Setting setting) {
    step().settings().flag(setting);
    return this;
  }

  private TableJoin flag(Setting setting) {
    settings.flag(setting);
    return this;
  }

  /** Ignores spaces around keys. */
  public TableJoin trim() {
    return flagOfStep(Setting.TRIM);
  }

  /** Ignores the case of keys, by Unicode's default case folding. */
  public TableJoin ignoreCase() {
    return flagOfStep(Setting.IGNORE_CASE);
  }

  /** Compares keys in Unicode's normal form NFKC. */
  public TableJoin normalize() {
    return flagOfStep(Setting.NORMALIZE);
  }

  /**
   * Sets how the key columns are read: one type for each, or one for all. By default text is read
   * as the type of the column that it is joined to.
   */
  public TableJoin keyTypes(KeyType... types) {
    step().settings().once(Setting.KEY_TYPES, List.of(types));
    return this;
  }

  /** Applies {@link Table#where} to each table that has the test's column. */
  public TableJoin where(String test) {
    settings.add(Setting.WHERE, Filter.parse(test, true));
    return this;
  }

  /**
   * Applies {@link Table#columnType} to each table that has the column and declares no type for it.
   */
  public TableJoin columnType(String column, String type) {
    settings.put(Setting.TYPES, column, TypeNames.parse(type), "types");
    return this;
  }

  /**
   * Sets the zone of times that have none, where they meet times that have one. The default is UTC.
   */
  public TableJoin timeZone(ZoneId id) {
    settings.once(Setting.TIME_ZONE, id);
    return this;
  }

  /**
   * Writes only these columns of the result, in this order; {@code left.*} and {@code right.*}
   * stand for all of a table's. The others are never carried.
   */
  public TableJoin select(String... columns) {
    settings.once(Setting.SELECT, List.of(columns));
    return this;
  }

  /** Gives a column of the result another name, after {@link #select}. */
  public TableJoin rename(String column, String name) {
    settings.put(Setting.RENAME, column, name, "names");
    return this;
  }

  /** Keeps every table's own key columns. By default they are merged into the left's. */
  public TableJoin keepKeys() {
    return flagOfStep(Setting.KEEP_KEYS);
  }

  /** Sets what is added to a right column's name that is taken. The default is {@code _right}. */
  public TableJoin suffix(String text) {
    Arguments.require(!text.isEmpty(), "A suffix cannot be empty.");
    step().settings().once(Setting.SUFFIX, text);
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

  /** In a comparison, pairs a left column with a right one of another name. */
  public TableJoin pair(String leftColumn, String rightColumn) {
    settings.put(Setting.PAIR, leftColumn, rightColumn, "partners");
    return this;
  }

  /** Leaves these columns of either side out of a comparison. */
  public TableJoin ignore(String... columns) {
    Arrays.stream(columns).forEach(column -> settings.add(Setting.IGNORE, column));
    return this;
  }

  /** Lets a pair of rows agree in a column of numbers if the values are at most this far apart. */
  public TableJoin within(String column, BigDecimal amount) {
    return within(column, Distance.of(amount));
  }

  /** Does the same for a column of times. */
  public TableJoin within(String column, Duration span) {
    return within(column, Distance.of(span));
  }

  private TableJoin within(String column, Distance distance) {
    Arguments.require(distance.amount().signum() >= 0, Setting.WITHIN + " cannot be negative.");
    settings.put(Setting.WITHIN, column, distance, "amounts");
    return this;
  }

  /** Does the same as {@link #within(String, BigDecimal)} for a share of the left value's size. */
  public TableJoin withinPercent(String column, BigDecimal percent) {
    return within(column, new Distance(percent, Distance.Unit.PERCENT));
  }

  /**
   * In {@link #apply}, orders a key's changes by these columns of numbers, times or strings; a null
   * makes a bad row. If the table has them too, a change that is older than its row is dropped. The
   * order in a file never counts.
   */
  public TableJoin orderChangesBy(String... columns) {
    settings.once(Setting.ORDER_BY, List.of(columns));
    return this;
  }

  /**
   * In {@link #apply}, lets a change that passes this test remove its key. See {@link Table#where}
   * for the test.
   */
  public TableJoin deleteWhere(String test) {
    settings.once(Setting.DELETE_WHERE, Filter.parse(test, false));
    return this;
  }

  /**
   * In {@link #apply}, lets a null in a change keep the value before it, also in a struct's field.
   * The changes may then lack columns and fields.
   */
  public TableJoin keepOnNull() {
    return flag(Setting.KEEP_ON_NULL);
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
        new MatchRule.AsOf(choice, null, false),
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
        MatchRule.Among.OVERLAPPING,
        Setting.BETWEEN,
        new Axis(List.of(point), List.of(low, high), Axis.Kind.VALUES));
  }

  /** Makes rows partners if the left's IP address lies in the right's CIDR block. */
  public TableJoin inNetwork(String address, String network) {
    return along(
        MatchRule.Among.OVERLAPPING,
        Setting.BETWEEN,
        new Axis(List.of(address), List.of(network, network), Axis.Kind.NETWORKS));
  }

  /**
   * Makes rows partners if their intervals share a point. The values are numbers or times, and the
   * tables need no key.
   */
  public TableJoin overlaps(String leftLow, String leftHigh, String rightLow, String rightHigh) {
    return along(
        MatchRule.Among.OVERLAPPING,
        Setting.OVERLAPS,
        new Axis(List.of(leftLow, leftHigh), List.of(rightLow, rightHigh), Axis.Kind.VALUES));
  }

  private TableJoin along(MatchRule.Search search, Setting setting, Axis axis) {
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

  /**
   * Names the tables that arrive first, in this order. The others follow from the smallest to the
   * largest. All but the last are held. In a chain's later step, any earlier table stands for the
   * result so far.
   */
  public TableJoin primary(Table... first) {
    Arguments.require(
        tables.containsAll(List.of(first)), "A primary table must be one of the join's.");
    step().primary(List.of(first), step().own(), steps.size() - 1);
    return this;
  }

  /** Sets where the result goes. */
  public TableJoin writeTo(TableSink target) {
    sink = given.once("writeTo", target);
    return this;
  }

  @Override
  @Nullable Path outputToRead() {
    WriteMode mode = settings.peek().get(Setting.WRITE_MODE, WriteMode.class, WriteMode.CREATE);
    return sink != null
            && (mode.keepsRows() || (operation == Operation.APPLY && mode != WriteMode.CREATE))
        ? sink.options().path()
        : null;
  }

  @Override
  boolean canStartAgain() {
    return true;
  }

  @Override
  TableJoin self() {
    return this;
  }

  @Override
  Request request(RunContext run) throws IOException {
    Arguments.require(sink != null, "The join has no output. Call writeTo(...).");
    List<StepDefinition<List<TableOptions>>> defined =
        steps.stream()
            .map(
                step ->
                    new StepDefinition<>(
                        step.type(),
                        step.own().stream().map(Table::options).toList(),
                        step.settings().build()))
            .toList();
    return TableRequest.make(define(operation, defined), requireNonNull(sink).options(), run);
  }
}
