package dev.tagjoin.internal.binding.columns;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.base.batch.Layout;
import dev.tagjoin.internal.base.keys.KeyStyle;
import dev.tagjoin.internal.base.rows.NoOutput;
import dev.tagjoin.internal.base.rows.ResultFormat;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.base.spec.Tuning;
import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.base.wording.Settings;
import dev.tagjoin.internal.definition.Arguments;
import dev.tagjoin.internal.scan.ColumnTest;
import dev.tagjoin.internal.scan.Filter;
import dev.tagjoin.internal.scan.InputTable;
import dev.tagjoin.internal.scan.TableListing;
import dev.tagjoin.internal.types.Casts;
import dev.tagjoin.internal.types.CommonType;
import dev.tagjoin.internal.types.Form;
import dev.tagjoin.internal.types.Operand;
import dev.tagjoin.internal.types.Type;
import dev.tagjoin.internal.types.ValueRule;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code apply}: a full join of a table with its changes, in which the changes are held. So
 * each key's changes reach one {@link ChangeWriter} one after another, each beside the table's row.
 */
final class ChangeFeed {
  // Below this share of the table, the changes are likely to run as a lookup.
  private static final int SMALL_SHARE = 4;

  private final InputTable table;
  private final InputTable changes;
  private final Projection projection;
  private final Set<Integer> columnsRead = new LinkedHashSet<>();
  private final ChangeRules rules;
  private final @Nullable Carried rowId;

  ChangeFeed(
      Settings settings,
      TableStep step,
      List<InputTable> tables,
      CommonTypes commonTypes,
      Expressions expressions)
      throws IOException {
    table = tables.get(0);
    changes = tables.get(1);
    projection = expressions.projection();
    Arguments.require(
        !table.isEmpty() || table.snapshot() != null,
        "The table is empty, so its columns are not known. Give it a header, or a file without rows.");
    List<ChangeRules.Column> columns = columns(step, settings.has(Setting.KEEP_ON_NULL));
    List<Carried> order = new ArrayList<>();
    List<ChangeRules.RowOrder> rowOrder = new ArrayList<>();
    for (String name :
        changes.isEmpty() ? List.<String>of() : settings.list(Setting.ORDER_BY, String.class)) {
      ResultColumn.Origin own = new ResultColumn.Origin(1, changes.find(name));
      List<ResultColumn.Origin> twins =
          ColumnNames.named(table.columns(), changes.columns().get(own.index())).stream()
              .limit(1)
              .map(index -> new ResultColumn.Origin(0, index))
              .toList();
      CommonType common =
          commonTypes.ofAxis(
              Lists.asList(own, twins.toArray(ResultColumn.Origin[]::new)),
              step.matching.readsTimes());
      order.add(
          computed(
              own.index(),
              Layout.BYTES,
              true,
              values ->
                  new Expression.Matched(values, new ValueRule(commonTypes.operand(own), common))));
      twins.forEach(
          twin ->
              rowOrder.add(
                  new ChangeRules.RowOrder(
                      projection.carry(new Carried.Value(twin), 0),
                      new ValueRule(commonTypes.operand(twin), common))));
    }
    Arguments.require(
        rowOrder.isEmpty() || rowOrder.size() == order.size(),
        "The table has only some of the columns of "
            + Setting.ORDER_BY
            + ", so it cannot tell which changes are older than its rows. It needs all or none.");
    KeyStyle style = step.matching.style();
    rules =
        new ChangeRules(
            columns,
            order,
            rowOrder,
            deleteFlag(settings.get(Setting.DELETE_WHERE, Filter.class)),
            projection.carry(
                new Carried.Key(1, style == KeyStyle.WHOLE ? Layout.WHOLE : Layout.BYTES), 0),
            style,
            settings.has(Setting.KEEP_ON_NULL));
    rowId =
        table.rowIds().isEmpty()
            ? null
            : projection.carry(new Carried.Value(0, table.rowIds().getAsInt()), 0);
    expressions.presence(0, 0);
    expressions.presence(1, 0);
  }

  private List<ChangeRules.Column> columns(TableStep step, boolean keepsOnNull) {
    List<Integer> keys = step.matchedColumns(0);
    List<Integer> others =
        IntStream.range(0, changes.shown())
            .boxed()
            .filter(index -> !step.matchedColumns(1).contains(index))
            .toList();
    List<String> names = table.columns().subList(0, table.shown());
    Iterator<Integer> twins =
        ColumnNames.pair(
                IntStream.range(0, names.size())
                    .filter(index -> !keys.contains(index))
                    .mapToObj(names::get)
                    .toList(),
                others.stream().map(changes.columns()::get).toList())
            .stream()
            .map(place -> place < 0 ? place : others.get(place))
            .iterator();
    List<ChangeRules.Column> columns = new ArrayList<>();
    List<String> lacking = new ArrayList<>();
    for (int index = 0; index < names.size(); index++) {
      int twin =
          keys.contains(index) ? step.matchedColumns(1).get(keys.indexOf(index)) : twins.next();
      if (twin < 0) {
        lacking.add(names.get(index));
      }
      columns.add(
          new ChangeRules.Column(
              projection.carry(new Carried.Value(0, index), 0),
              twin < 0 ? null : asInTable(twin, index, keepsOnNull),
              keys.contains(index)));
    }
    Arguments.require(
        lacking.isEmpty() || keepsOnNull || changes.isEmpty(),
        "The changes lack the table's "
            + (lacking.size() == 1 ? "column " : "columns ")
            + Display.list(lacking)
            + ". To keep the old values there, use "
            + Setting.KEEP_ON_NULL
            + ".");
    return columns;
  }

  private Carried asInTable(int column, int tableColumn, boolean keepsOnNull) {
    Type type = table.schema().type(tableColumn);
    // A token stands for null where text becomes a number or a time, and where a null has a meaning
    // of its own.
    Operand from = changes.operand(column);
    boolean isText = from.type().kind() == Type.Kind.TEXT;
    if (keepsOnNull && isText && type.kind() == Type.Kind.TEXT) {
      from = from.withNullTokens(Stream.concat(from.nullTokens().stream(), Stream.of("")).toList());
    } else if (!keepsOnNull
        && !Form.of(type).isOrdinal()
        && !(isText && type.kind() != Type.Kind.TEXT)) {
      from = from.withNullTokens(List.of());
    }
    Arguments.require(
        Casts.isPossible(from.type(), type),
        "The column "
            + Display.quoted(from.name())
            + " is "
            + Display.plain(from.type().toString())
            + " in the changes, which the table's "
            + Display.plain(type.toString())
            + " cannot hold. Read one as another type with "
            + Setting.TYPES
            + ".");
    if (from.type().equals(type) && from.nullTokens().isEmpty()) {
      columnsRead.add(column);
      return projection.carry(new Carried.Value(1, column), 0);
    }
    Operand source = from;
    return computed(
        column, type.layout(), false, values -> new Expression.Cast(values, source, type));
  }

  private @Nullable Carried deleteFlag(@Nullable Filter test) {
    if (test == null || changes.isEmpty()) {
      return null;
    }
    int column = changes.find(test.column());
    // Made here once, so that a value of the wrong type is refused before the job.
    new ColumnTest(test, changes.operand(column)).passes(null);
    return computed(
        column,
        Layout.WHOLE,
        false,
        values -> new Expression.Test(new Carried.Value(1, column), test, changes.operand(column)));
  }

  private Carried computed(
      int column, Layout layout, boolean refusesNull, UnaryOperator<Expression> function) {
    columnsRead.add(column);
    Expression values = function.apply(new Expression.Read(new Carried.Value(1, column)));
    return projection.carry(
        new Carried.Computed(
            1,
            new Expression.Named(
                values, "in " + Display.quoted(changes.columns().get(column)) + ", ", refusesNull),
            layout),
        0);
  }

  /** Those of the changes. */
  Set<Integer> columnsRead() {
    return columnsRead;
  }

  List<String> unusedColumns() {
    return IntStream.range(0, changes.shown())
        .filter(index -> !columnsRead.contains(index) && !changes.isEmpty())
        .mapToObj(changes.columns()::get)
        .toList();
  }

  /**
   * A step that reads the table's keys alone, and fails if one repeats. No mapper of a lookup could
   * see that. Null where the join is likely to shuffle, and can check them on the way.
   */
  Request.@Nullable Step keyCheck(Request.Step step) {
    Tuning tuning = step.tuning();
    boolean isSmall =
        changes.listing().size() * SMALL_SHARE <= table.listing().size() && tuning.reducers() == 0;
    if (tuning.strategy() != Strategy.BROADCAST
        && !(tuning.strategy() == Strategy.AUTO && isSmall)) {
      return null;
    }
    JoinSpec join = step.join();
    TableRows all = (TableRows) join.sources().get(0).format();
    TableRows keys =
        new TableRows(
            all.table(),
            new Projection.Part(projection, 0, 0, 0),
            all.matched(),
            all.otherColumns(),
            all.form(),
            NoOutput.INSTANCE);
    List<SourceSpec> sources =
        List.of(
            new SourceSpec(join.name(0), keys, true, true, false),
            new SourceSpec(join.name(1), keys, true, false, false));
    Request.Input nothing =
        new Request.Input(
            join.name(1), List.of(), List.of(), new TableListing(List.of(), List.of()));
    return new Request.Step(
        new JoinSpec(
            sources, JoinType.INNER, join.rule(), join.keyStyle(), join.checks(), null, ""),
        List.of(step.inputs().get(0), nothing),
        step.leftKey(),
        new Tuning(
            Strategy.AUTO,
            List.of(0),
            Bloom.OFF,
            false,
            List.of(),
            0,
            tuning.splitSize(),
            tuning.memory()),
        List.of());
  }

  /**
   * The step with the changes held and never dealt out. It checks the table's keys unless {@link
   * #keyCheck} does.
   */
  Request.Step finish(Request.Step step, boolean keysAreChecked) {
    JoinSpec join = step.join();
    Tuning tuning = step.tuning();
    return new Request.Step(
        new JoinSpec(
            List.of(join.sources().get(0).withUnique(!keysAreChecked), join.sources().get(1)),
            join.type(),
            join.rule(),
            join.keyStyle(),
            join.checks(),
            null,
            join.label()),
        step.inputs(),
        step.leftKey(),
        new Tuning(
            tuning.strategy(),
            List.of(1),
            tuning.pruning(),
            false,
            List.of(),
            tuning.reducers(),
            tuning.splitSize(),
            tuning.memory()),
        step.settings());
  }

  /** The output of the join, which hands the table's next rows to this one. */
  ResultFormat output(TableOutput rows) {
    return new ChangeWriter.Format(rules, projection.after(0), rows, rowId);
  }
}
