package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.SchemaGrowth;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeInference;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a table the columns and the types that its changes need, or makes it of their columns. */
final class ChangeGrowth {
  private final LogicalPlan plan;
  private final Settings settings;
  private final InputTable table;
  private final InputTable changes;
  private final TableTarget target;
  private final Typing typing;
  private final List<String> leftOut = new ArrayList<>();

  ChangeGrowth(LogicalPlan plan, InputTable table, InputTable changes, TableTarget target) {
    this.plan = plan;
    this.table = table;
    this.changes = changes;
    this.target = target;
    settings = plan.steps().get(0).options();
    typing = typingOf(target, table, changes.format());
  }

  /**
   * Returns what a result keeps of types. A table without files leaves its format to the changes.
   */
  static Typing typingOf(TableTarget target, InputTable table, @Nullable FileFormat ofChanges) {
    return target.typing(
        target
            .options()
            .chooseFormat(table.isEmpty() && ofChanges != null ? ofChanges : table.format()));
  }

  /** Returns the table as it is after it has grown, or as it is if it need not. */
  InputTable grow() throws IOException {
    List<Column> stored = table.scanner().stored().columns();
    List<Column> columns = new ArrayList<>(stored);
    Map<Integer, String> names = ChangeColumns.namesInTable(table, changes, settings);
    List<Integer> own = List.copyOf(names.keySet());
    List<Integer> partners =
        ColumnNames.pair(List.copyOf(names.values()), table.scanner().stored().names());
    Map<Integer, Type> untyped = new HashMap<>();
    for (int index = 0; index < own.size(); index++) {
      int column = own.get(index);
      int twin = partners.get(index);
      if (twin < 0) {
        addColumn(column, requireNonNull(names.get(column)), columns);
      } else if (table.typing() == Typing.DECLARED && !table.partitionColumns().contains(twin)) {
        if (isUntyped(column)) {
          untyped.put(column, stored.get(twin).type());
        } else {
          widen(columns, twin, changes.schema().type(column));
        }
      }
    }
    NeededTypes.of(changes, untyped, plan.maxBadRows() == 0)
        .forEach((column, type) -> widen(columns, partners.get(own.indexOf(column)), type));
    if (plan.steps().get(0).operation() == Operation.HISTORY && table.isMissing()) {
      Type type = typing == Typing.NONE ? Type.TEXT : typeOfTime();
      ChangeColumns.boundNames(settings).forEach(name -> columns.add(new Column(name, type, true)));
    }
    List<String> notes =
        leftOut.isEmpty()
            ? List.of()
            : List.of(
                Message.of(
                    "The changes have only nulls in %s, so no type is known, and the table does not"
                        + " get such a column yet. %s adds it once it has a value.",
                    Display.list(leftOut), Setting.MERGE_SCHEMA));
    return (columns.equals(stored) ? table : table.grownTo(columns)).noting(notes);
  }

  private boolean isUntyped(int column) {
    Operand values = changes.operand(column);
    return values.origin() != Operand.Origin.STATED || values.type().equals(Type.JSON);
  }

  private void widen(List<Column> columns, int column, Type added) {
    Column old = columns.get(column);
    columns.set(column, old.withType(SchemaGrowth.of(old.type(), added, target::canWiden)));
  }

  private void addColumn(int column, String name, List<Column> columns) throws IOException {
    boolean isKey = changes.options().keys().stream().anyMatch(key -> changes.find(key) == column);
    if (!isKey && (isMark(column, name) || isBound(name))) {
      return;
    }
    Type type =
        switch (typing) {
          case NONE ->
              table.typing() == Typing.NONE
                  ? Type.TEXT
                  : changes.typing() == Typing.GUESSED ? Type.JSON : ownType(column);
          case GUESSED -> Type.JSON;
          case DECLARED ->
              ColumnValues.hasType(changes, column) ? changes.resultType(column) : Type.NULL;
        };
    Arguments.require(
        !isKey || !type.equals(Type.NULL),
        "The table does not exist, and no change tells the types of its columns.");
    if (type.equals(Type.NULL)) {
      leftOut.add(name);
    } else {
      // A key keeps the type by which it is matched.
      columns.add(
          new Column(name, isKey && typing != Typing.DECLARED ? ownType(column) : type, true));
    }
  }

  private Type ownType(int column) {
    Type own = changes.schema().type(column);
    return own.equals(Type.NULL) ? Type.TEXT : own;
  }

  /** Returns whether a column only orders or marks the changes, and the user has not paired it. */
  private boolean isMark(int column, String name) {
    Filter deletes = Deletes.testOf(changes, settings.get(Setting.DELETE_WHERE, Filter.class));
    return !settings.map(Setting.PAIR, String.class).containsKey(name)
        && Stream.concat(
                settings.list(Setting.ORDER_BY, String.class).stream(),
                Stream.ofNullable(deletes).map(Filter::column))
            .anyMatch(mark -> Columns.has(changes.columns(), mark) && changes.find(mark) == column);
  }

  private boolean isBound(String name) {
    return plan.steps().get(0).operation() == Operation.HISTORY
        && !ColumnNames.named(ChangeColumns.boundNames(settings), name).isEmpty();
  }

  /** Returns the type of a new table's bounds, which holds the times of its first changes. */
  private Type typeOfTime() throws IOException {
    String at = settings.get(Setting.AT, String.class);
    List<String> order = settings.list(Setting.ORDER_BY, String.class);
    if (at != null) {
      return typeOfTimes(List.of(at), Operand.of("", Type.TEXT));
    }
    FeedMarks feed = changes.feed();
    int column = order.isEmpty() ? requireNonNull(feed).time() : changes.find(order.get(0));
    if (column < 0) {
      return Type.TEXT;
    }
    Operand own = changes.operand(column);
    return own.isUntyped() ? typeOfTimes(changes.firstValues(column), own) : own.type();
  }

  private static Type typeOfTimes(List<String> values, Operand column) {
    Arguments.require(
        !values.isEmpty(), "The table does not exist, and no change tells the type of its times.");
    if (column.dateFormat() == null && values.stream().allMatch(column::suggestsNumbers)) {
      return values.stream().allMatch(value -> Longs.tryParse(value) != null)
          ? Type.LONG
          : Type.DOUBLE;
    }
    return TypeInference.ofTimes(values, column).orElse(TypeNames.anyTimestamp(true));
  }
}
