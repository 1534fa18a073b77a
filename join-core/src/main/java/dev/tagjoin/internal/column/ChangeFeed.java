package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.fold.ChangeRules;
import dev.tagjoin.internal.operator.fold.FoldOperator;
import dev.tagjoin.internal.operator.fold.TextField;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TextAsJson;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds a {@link FoldOperator}: pairs the changes' columns with the table's, and casts their
 * values.
 */
final class ChangeFeed implements OperatorBinding {

  private final InputTable table;
  private final InputTable changes;
  private final Projection projection;
  private final Set<Integer> columnsRead = new LinkedHashSet<>();
  private final ChangeColumns pairs;
  private final int keyOfChanges;
  private final boolean keepsOnNull;
  private final boolean setsValues;
  private final ChangeRules rules;
  private final @Nullable Carried rowId;
  private boolean isInPlace;

  /** Returns the table and the changes as they must be read for this sink. */
  static List<InputTable> prepare(LogicalPlan plan, List<InputTable> opened, TableTarget target)
      throws IOException {
    InputTable changes = opened.get(1);
    plan.steps()
        .get(0)
        .options()
        .list(Setting.DELETE_WHERE, Filter.class)
        .forEach(test -> test.requireNoColumnOf(changes, Setting.DELETE_WHERE));
    return List.of(
        InPlace.prepare(plan, opened.get(0), changes, target).withSources(), changes.withSources());
  }

  ChangeFeed(TableStep step, CommonTypes commonTypes, Expressions expressions) throws IOException {
    Settings settings = step.node.options();
    table = commonTypes.tables().get(0);
    changes = commonTypes.tables().get(1);
    projection = expressions.projection();
    Arguments.require(
        !table.isEmpty() || table.snapshot() != null,
        "The table is empty, so its columns are not known. Give it a header, or a file without rows.");
    keepsOnNull = settings.has(Setting.KEEP_ON_NULL);
    keyOfChanges = step.matchedColumns(1).get(0);
    pairs = new ChangeColumns(table, changes, step);
    Deletes deletes = new Deletes(changes, settings.get(Setting.DELETE_WHERE, Filter.class));
    List<Carried> order = new ArrayList<>();
    List<ChangeRules.RowOrder> rowOrder = new ArrayList<>();
    for (String name :
        changes.isEmpty() ? List.<String>of() : settings.list(Setting.ORDER_BY, String.class)) {
      List<ResultColumn.Origin> origins = orderedBy(name);
      CommonType common = new ChangeOrder(commonTypes).of(origins, step.matching.readsTimes());
      List<ValueRule> own =
          origins.stream()
              .map(origin -> new ValueRule(commonTypes.operand(origin), common))
              .toList();
      order.add(
          computed(
              origins.get(0).index(),
              Layout.BYTES,
              true,
              values -> new Expression.Matched(values, own.get(0))));
      if (origins.size() > 1) {
        rowOrder.add(new ChangeRules.RowOrder(inTable(origins.get(1).index()), own.get(1)));
      }
    }
    Arguments.require(
        rowOrder.isEmpty() || rowOrder.size() == order.size(),
        "The table has only some of the columns of %s, so it cannot tell which changes are"
            + " older than its rows. It needs all or none.",
        Setting.ORDER_BY);
    Carried deleteFlag =
        deletes.column() >= 0
            ? computed(deletes.column(), Layout.WHOLE, false, values -> deletes.flag())
            : deletes.passAll() ? expressions.presence(1, 0) : null;
    Set<Integer> marks = Set.copyOf(columnsRead);
    List<ChangeRules.Column> columns = columns();
    setsValues = deletes.column() < 0 ? !deletes.passAll() && hasRows() : deletes.leaveAny();
    deletes.requireMeant(unread(), table, !pairs.shared().isEmpty());
    if (setsValues) {
      pairs.requireEnough(marks, unread(), keepsOnNull);
    }
    rules = new ChangeRules(columns, List.copyOf(order), rowOrder, deleteFlag, keepsOnNull);
    rowId = table.rowIds().isEmpty() ? null : inTable(table.rowIds().getAsInt());
  }

  /** Returns the changes' column of this name, followed by the table's if it has one. */
  private List<ResultColumn.Origin> orderedBy(String name) {
    int own = changes.find(name);
    return Stream.concat(
            Stream.of(new ResultColumn.Origin(1, own)),
            ColumnNames.named(table.columns(), changes.columns().get(own)).stream()
                .limit(1)
                .map(index -> new ResultColumn.Origin(0, index)))
        .toList();
  }

  private Carried inTable(int column) {
    return projection.carry(new Carried.Value(0, column), 0);
  }

  private List<ChangeRules.Column> columns() throws IOException {
    List<ChangeRules.Column> columns = new ArrayList<>();
    for (int index = 0; index < table.shown(); index++) {
      int twin = pairs.twin(index);
      Type type = table.schema().type(index);
      OptionalInt source = table.source(index);
      boolean namesFolders =
          table.snapshot() == null
              && table.partitionColumns().contains(index)
              && type.equals(Type.TEXT);
      if (source.isPresent()) {
        Type guessed = table.listing().parts().get(0).stored().schema().type(index);
        columns.add(
            new ChangeRules.Column(
                inTable(source.getAsInt()),
                twin < 0 ? null : asJson(twin, guessed),
                pairs.isKey(index),
                Type.JSON,
                table.columns().get(index),
                null));
      }
      if (table.hasSpellings()) {
        columns.add(asField(index, twin, namesFolders));
      }
      if ((source.isEmpty() && !table.hasSpellings()) || namesFolders) {
        columns.add(
            new ChangeRules.Column(
                inTable(index),
                twin < 0 ? null : namesFolders ? inFolders(twin, index) : asInTable(twin, type),
                pairs.isKey(index),
                type.isNested() ? type : Type.STRING,
                null,
                null));
      }
    }
    return columns;
  }

  private ChangeRules.Column asField(int index, int twin, boolean namesFolders) throws IOException {
    boolean isCopied = twin >= 0 && staysText() && changes.schema().type(twin).equals(Type.TEXT);
    return new ChangeRules.Column(
        inTable(table.spelling(index)),
        twin < 0 ? null : namesFolders ? inFolders(twin, index) : asInTable(twin, Type.TEXT),
        pairs.isKey(index),
        Type.STRING,
        null,
        TextField.of(table, namesFolders, isCopied, keepsOnNull));
  }

  @Override
  public boolean staysText() {
    return table.hasSpellings()
        ? TextField.readAlike(table, changes)
        : table.typing() == Typing.NONE;
  }

  /**
   * Returns the hidden column that has a JSON column's values as written, which no guessed type has
   * altered. Any other column is its own.
   */
  private int asWritten(int column) {
    columnsRead.add(column);
    boolean isOwn =
        changes.partitionColumns().contains(column)
            || changes.schema().type(column).equals(Type.NULL);
    return isOwn ? column : changes.source(column).orElse(column);
  }

  /**
   * Returns the values of a column of the changes, with the spellings that stand for null in a
   * type.
   */
  private Operand operand(int column, Type type) {
    Operand from = changes.operand(asWritten(column));
    List<String> tokens = changes.operand(column).nullTokens();
    boolean isText = from.type().equals(Type.TEXT);
    if (isText && type.equals(Type.TEXT)) {
      // From text to text, "" counts as null where a null keeps the old value. A feed that quotes
      // every field would otherwise blank those values.
      return from.withNullTokens(
          keepsOnNull
              ? Stream.concat(tokens.stream(), Stream.of("")).toList()
              : table.hasSpellings() && !staysText() ? tokens : List.of());
    }
    // The spellings of null apply to all delimited text. They apply to a typed string only if it
    // becomes a number or a time, or if a null keeps the old value.
    return from.withNullTokens(
        isText || keepsOnNull || Form.of(type).isOrdinal() ? tokens : List.of());
  }

  private Carried asJson(int column, Type guessed) {
    Operand from = operand(column, guessed);
    return cast(
        column, from, from.type().equals(Type.TEXT) ? TextAsJson.typeFor(guessed) : Type.JSON);
  }

  private Carried asInTable(int column, Type type) {
    Operand from = operand(column, type);
    Arguments.require(
        Casts.isPossible(from.type(), type),
        "The column %q is %t in the changes, which the table's %t cannot hold. Read one as"
            + " another type with %s.",
        from.name(),
        from.type().toString(),
        type.toString(),
        Setting.TYPES);
    return cast(column, from, type);
  }

  private Carried cast(int column, Operand from, Type type) {
    return from.type().equals(type) && from.nullTokens().isEmpty()
        ? projection.carry(new Carried.Value(1, asWritten(column)), 0)
        : computed(
            asWritten(column),
            type.layout(),
            false,
            values -> new Expression.Cast(values, from, type, true));
  }

  private Carried inFolders(int column, int partition) throws IOException {
    Operand from = operand(column, table.typing() == Typing.NONE ? Type.TEXT : Type.STRING);
    // The join took the keys 7 and 007 for two, so they must not end in one folder.
    boolean isExact =
        table.resultType(partition).equals(Type.STRING)
            || (pairs.isKey(partition) && changes.operand(column).isUntyped());
    FolderValues folders = FolderValues.of(from, table.folderValues(partition), isExact);
    return computed(
        asWritten(column),
        Layout.BYTES,
        false,
        values -> new Expression.InFolders(values, folders));
  }

  private Carried computed(
      int column, Layout layout, boolean refusesNull, UnaryOperator<Expression> function) {
    columnsRead.add(column);
    Expression values = function.apply(new Expression.Read(new Carried.Value(1, column)));
    return projection.carry(
        new Carried.Computed(
            1,
            new Expression.Named(
                values, "in " + Display.quoted(changes.operand(column).name()) + ", ", refusesNull),
            layout),
        0);
  }

  @Override
  public Set<Integer> columnsRead(int side) {
    return side == FoldOperator.CHANGES ? columnsRead : Set.of();
  }

  @Override
  public Map<Integer, Column> keepForm(LogicalPlan plan, TableTarget target) throws IOException {
    isInPlace = InPlace.holds(plan, table, target);
    return isInPlace
        ? target.keepFormOf(table, changedColumns(), !setsValues && !hasRows())
        : Map.of();
  }

  @Override
  public Projection.Part written(Projection all) {
    return all.ofInput(FoldOperator.TABLE);
  }

  /** Returns the changes' columns of which nothing is read, not even a field. */
  private List<Integer> unread() {
    Set<Integer> read =
        columnsRead.stream()
            .map(column -> changes.scanner().columns().get(column).stored())
            .collect(Collectors.toSet());
    changes.scanner().filters().forEach(filter -> read.add(filter.getKey()));
    return IntStream.range(0, changes.shown())
        .filter(column -> !read.contains(column))
        .boxed()
        .toList();
  }

  /** Returns the table's columns that may get new values. */
  private Set<String> changedColumns() {
    return IntStream.range(0, table.shown())
        .filter(column -> setsValues && pairs.twin(column) >= 0)
        .mapToObj(table.columns()::get)
        .collect(Collectors.toSet());
  }

  private boolean hasRows() throws IOException {
    return !changes.isEmpty() && ColumnSurvey.any(changes, keyOfChanges, () -> cell -> true);
  }

  @Override
  public List<ResultColumn> result(List<ResultColumn> chosen, TableTarget target)
      throws IOException {
    for (ResultColumn column : chosen) {
      Arguments.require(
          column.own().index() < table.shown(),
          "apply writes whole columns, and %q is a field of one.",
          column.name());
    }
    if (table.wholeRow().isEmpty()) {
      return chosen;
    }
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
  public List<String> unusedColumns() {
    return IntStream.range(0, changes.shown())
        .filter(index -> !columnsRead.contains(index) && !changes.isEmpty())
        .mapToObj(changes.columns()::get)
        .toList();
  }

  @Override
  public Operator operator(TableStep step, TableOutput rows) {
    Carried wholeRow = new Carried.Value(0, table.wholeRow().orElse(-1));
    return new FoldOperator(
        rules,
        List.copyOf(projection.after(0).vectors()),
        rows.files().encoding(),
        rowId,
        rows.input().vectors().contains(wholeRow) ? wholeRow : null);
  }
}
