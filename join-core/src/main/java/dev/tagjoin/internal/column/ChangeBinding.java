package dev.tagjoin.internal.column;

import static dev.tagjoin.internal.operator.fold.RowLayout.CHANGES;
import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.connector.write.TimePartition;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.fold.ChangeRules;
import dev.tagjoin.internal.operator.fold.RowLayout;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds what every operator of changes needs: it pairs the changes' columns with the table's, casts
 * their values, and tells the deletes. A subclass adds their order.
 */
abstract class ChangeBinding implements OperatorBinding {
  final Settings settings;
  final InputTable table;
  final InputTable changes;
  final ChangeColumns pairs;
  final TableVectors vectors;
  final CommonTypes commonTypes;
  private final TableStep step;
  private final Expressions expressions;
  private final boolean keepsLacking;
  private boolean setsValues;
  private boolean isInPlace;

  ChangeBinding(
      LogicalPlan plan, TableStep step, CommonTypes commonTypes, Expressions expressions) {
    this.step = step;
    this.commonTypes = commonTypes;
    this.expressions = expressions;
    settings = step.node.options();
    table = commonTypes.tables().get(TABLE);
    changes = commonTypes.tables().get(CHANGES);
    SinkOptions sink = requireNonNull(plan.write().table());
    keepsLacking = sink.mergesSchema();
    pairs = new ChangeColumns(table, changes, step.node, sink);
    vectors =
        new TableVectors(
            commonTypes.tables(),
            pairs,
            expressions.projection(),
            settings.has(Setting.KEEP_ON_NULL));
  }

  /** Returns the changes' columns that the user orders them by. */
  final List<Integer> orderColumns() {
    // A Debezium feed without events has only its key, whose type is that of nulls.
    return changes.isEmpty()
            || (changes.feed() != null
                && changes.schema().type(pairs.keyOfChanges()).equals(Type.NULL))
        ? List.of()
        : settings.list(Setting.ORDER_BY, String.class).stream().map(changes::find).toList();
  }

  /**
   * Returns a rule for each of some columns, so that all are ordered in one type. The first is a
   * column of the changes.
   */
  final List<ValueRule> orderRules(List<ResultColumn.Origin> origins) throws IOException {
    CommonType common = new OrderTypes(commonTypes).of(origins, step.matching.readsTimes());
    return origins.stream().map(own -> new ValueRule(commonTypes.operand(own), common)).toList();
  }

  /** Returns a column of the changes as a part of their order. */
  final Expression orderPart(int column, ValueRule rule) {
    return vectors.named(
        CHANGES, column, new Expression.Matched(vectors.read(CHANGES, column), rule), true);
  }

  /** Returns the parts of the order that the feed itself, or the input, gives its changes. */
  final List<Expression> ownOrder() {
    FeedMarks feed = changes.feed();
    List<Expression> parts = new ArrayList<>();
    if (feed != null && feed.position() >= 0) {
      parts.add(vectors.read(CHANGES, feed.position()));
    }
    if (settings.has(Setting.ORDER_BY_INPUT) || (feed != null && feed.position() < 0)) {
      Arguments.require(
          changes.snapshot() == null,
          "The changes are a table whose rows have no order. Name the columns that order them"
              + " with %s.",
          Setting.ORDER_BY);
      parts.add(vectors.read(CHANGES, TableRows.PLACE));
    }
    return parts;
  }

  /** Returns what the error for changes that tie advises. */
  final String tieAdvice() {
    if (settings.has(Setting.AT)) {
      return "A whole table must have one row for each key. Remove the others, or add a column to the key.";
    }
    if (changes.feed() != null) {
      return "They have one position in the log. If their files are in order, add "
          + Setting.ORDER_BY_INPUT
          + ".";
    }
    return Message.of(
        settings.list(Setting.ORDER_BY, String.class).isEmpty()
            ? "Name the columns that order them with %s, or take the order of the input with %s."
            : "Add a column that parts them to %s, or let the order of the input do so with %s.",
        Setting.ORDER_BY,
        Setting.ORDER_BY_INPUT);
  }

  /**
   * Returns the rules, and refuses changes that leave too much open. The order must have been bound
   * before, so that its columns do not count as unused.
   */
  final ChangeRules bindRules() throws IOException {
    FeedMarks feed = changes.feed();
    Deletes deletes = new Deletes(changes, settings.get(Setting.DELETE_WHERE, Filter.class));
    Carried deleteFlag = deletes.passAll() ? expressions.presence(CHANGES, 0) : null;
    if (deletes.column() >= 0) {
      vectors.read(CHANGES, deletes.column());
      deleteFlag =
          vectors.computed(
              CHANGES,
              vectors.named(CHANGES, deletes.column(), deletes.flag(), false),
              Layout.WHOLE);
    }
    Set<Integer> marks = Set.copyOf(vectors.columnsRead(CHANGES));
    List<ChangeRules.Column> columns = new ArrayList<>();
    for (TableVectors.Holder holder : vectors.holders()) {
      int twin = pairs.twin(holder.column());
      columns.add(
          vectors.column(
              holder, twin < 0 ? ownValues(holder) : vectors.from(holder, CHANGES, twin), twin));
    }
    setsValues = deletes.column() < 0 ? !deletes.passAll() && hasRows() : deletes.leaveAny();
    deletes.requireMeant(unread(), table, !pairs.shared().isEmpty());
    pairs.requireAllUsed(unread());
    boolean keepsOnNull = settings.has(Setting.KEEP_ON_NULL);
    if (setsValues) {
      pairs.requireEnough(marks, unread(), keepsOnNull, keepsLacking);
    }
    Carried gaps =
        feed == null || feed.gaps() < 0
            ? null
            : expressions.projection().carry(new Carried.Value(CHANGES, feed.gaps()), 0);
    table.rowIds().ifPresent(vectors::inTable);
    return new ChangeRules(columns, deleteFlag, gaps, keepsOnNull, keepsLacking);
  }

  /** Returns what a change gives a vector for which it has no column, or null for nothing. */
  abstract @Nullable Carried ownValues(TableVectors.Holder holder) throws IOException;

  /** Returns the operator's vectors, once all have been asked for. */
  final RowLayout layout(TableOutput rows) {
    Carried wholeRow = new Carried.Value(TABLE, table.wholeRow().orElse(-1));
    return new RowLayout(
        List.copyOf(expressions.projection().ofInput(TABLE).vectors()),
        List.copyOf(expressions.projection().ofInput(CHANGES).vectors()),
        rows.files().encoding(),
        table.rowIds().isEmpty() ? null : new Carried.Value(TABLE, table.rowIds().getAsInt()),
        rows.input().vectors().contains(wholeRow) ? wholeRow : null);
  }

  @Override
  public final boolean staysText() {
    return vectors.staysText();
  }

  @Override
  public final Set<Integer> columnsRead(int side) {
    return vectors.columnsRead(side);
  }

  @Override
  public final Map<Integer, Column> keepForm(LogicalPlan plan, TableTarget target)
      throws IOException {
    isInPlace = InPlace.holds(plan, table, target);
    boolean keepsRows = !setsValues && !settings.has(Setting.AT) && !hasRows();
    return isInPlace ? target.keepFormOf(table, changedColumns(), keepsRows) : Map.of();
  }

  @Override
  public final Projection.Part written(Projection all) {
    return all.ofInput(TABLE);
  }

  /** Returns the changes' columns of which nothing is read, not even a field. */
  private List<Integer> unread() {
    Set<Integer> read =
        vectors.columnsRead(CHANGES).stream()
            .filter(column -> column != TableRows.PLACE)
            .flatMap(column -> Stream.concat(changes.scanner().storedIn(column), Stream.of(column)))
            .collect(Collectors.toSet());
    changes.scanner().filters().stream().flatMap(changes.scanner()::testedBy).forEach(read::add);
    return changes.shownColumns().stream()
        .filter(column -> !read.contains(column) && !pairs.isIgnored(column))
        .toList();
  }

  /** Returns the table's columns that may get new values. */
  private Set<String> changedColumns() {
    return IntStream.range(0, table.shown())
        .filter(
            column -> (setsValues && pairs.twin(column) >= 0) || pairs.bounds().contains(column))
        .mapToObj(table.columns()::get)
        .collect(Collectors.toSet());
  }

  private boolean hasRows() throws IOException {
    return !changes.isEmpty()
        && ColumnSurvey.any(changes, pairs.keyOfChanges(), () -> cell -> true);
  }

  @Override
  public final List<ResultColumn> result(List<ResultColumn> chosen, TableTarget target)
      throws IOException {
    for (ResultColumn column : chosen) {
      Arguments.require(
          column.own().index() < table.shown(),
          "Changes are applied to whole columns, and %q is a field of one.",
          column.name());
    }
    ResultColumns own = new ResultColumns(List.of(table));
    List<ResultColumn> columns = new ArrayList<>();
    for (ResultColumn column : table.wholeRow().isEmpty() ? chosen : ofJson(chosen, target)) {
      TimePartition periods = pairs.periods().get(column.own().index());
      columns.add(
          periods == null
              ? column
              : own.of(TABLE, periods.source()).periods(periods).named(column.name()));
    }
    return columns;
  }

  private List<ResultColumn> ofJson(List<ResultColumn> chosen, TableTarget target)
      throws IOException {
    SinkOptions sink = target.options();
    Typing typing = target.typing(sink.chooseFormat(table.format()));
    JsonTableResult json = new JsonTableResult(table, changes, pairs);
    if (typing == Typing.GUESSED && json.takesWholeRows(chosen, sink, isInPlace)) {
      return json.wholeRows(chosen);
    }
    List<ResultColumn> columns = new ArrayList<>();
    for (ResultColumn column : chosen) {
      columns.add(json.fromSource(column, typing == Typing.DECLARED));
    }
    return columns;
  }

  @Override
  public final List<String> unusedColumns() {
    Set<Integer> used = new HashSet<>(vectors.columnsRead(CHANGES));
    vectors.columnsRead(CHANGES).stream()
        .filter(column -> column != TableRows.PLACE && changes.isAdded(column))
        .flatMap(changes.scanner()::storedIn)
        .forEach(used::add);
    return changes.shownColumns().stream()
        .filter(index -> !used.contains(index) && !changes.isEmpty())
        .map(changes.columns()::get)
        .toList();
  }
}
