package dev.tagjoin.internal.column;

import static dev.tagjoin.internal.message.ColumnNames.caseless;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Names the columns of the result as it grows step by step, and finds those that the user names.
 */
final class ResultColumns {
  private final List<InputTable> tables;
  // The inputs whose rows the result can have.
  private final List<Integer> present = new ArrayList<>(List.of(0));
  private final List<ResultColumn> columns;
  // The names that are taken, without their case.
  private final Set<String> names = new HashSet<>();

  /** Starts with the first table's columns. */
  ResultColumns(List<InputTable> tables) {
    this.tables = tables;
    columns = new ArrayList<>(shownIn(0));
    columns.forEach(column -> names.add(caseless(column.name())));
  }

  List<ResultColumn> shownIn(int input) {
    return tables.get(input).shownColumns().stream().map(index -> of(input, index)).toList();
  }

  ResultColumn of(int input, int index) {
    return ResultColumn.of(tables.get(input).schema().columns().get(index), input, index);
  }

  List<ResultColumn> all() {
    return List.copyOf(columns);
  }

  /** Adds a right input's columns. The keys are those of the two sides, in the same order. */
  void join(
      int input,
      Node.Keyed step,
      List<ResultColumn> leftKeys,
      List<ResultColumn> rightKeys,
      boolean merge) {
    present.add(input);
    boolean leftOptional = !JoinOperator.isRequired(step.type(), 0);
    List<ResultColumn> added = new ArrayList<>(shownIn(input));
    if (!step.has(Setting.KEEP_KEYS)) {
      added.removeAll(rightKeys);
    }
    Map<String, ResultColumn> namesakes =
        merge
            ? byFoldedName(added.stream().filter(column -> !rightKeys.contains(column)))
            : Map.of();
    List<ResultColumn.Origin> keys = leftKeys.stream().map(ResultColumn::own).toList();
    Set<ResultColumn> merged = new HashSet<>();
    columns.replaceAll(
        column -> {
          int part = keys.indexOf(column.own());
          ResultColumn namesake = part < 0 ? namesakes.get(ColumnNames.fold(column.name())) : null;
          if (namesake != null && merged.add(namesake)) {
            return column.with(namesake, true);
          }
          return !leftOptional
              ? column
              : part >= 0 && !step.has(Setting.KEEP_KEYS)
                  ? column.with(rightKeys.get(part), false)
                  : column.orNull();
        });
    added.removeAll(merged);
    Set<String> earlier = Set.copyOf(names);
    added.forEach(column -> names.add(caseless(column.name())));
    for (ResultColumn column : added) {
      boolean clashes = earlier.contains(caseless(column.name())) && !column.name().isEmpty();
      ResultColumn named =
          clashes
              ? column.named(
                  unused(
                      column.name() + step.settings().get(Setting.SUFFIX, String.class, "_right")))
              : column;
      columns.add(JoinOperator.isRequired(step.type(), 1) ? named : named.orNull());
    }
  }

  /** Returns the first column of each name. */
  static Map<String, ResultColumn> byFoldedName(Stream<ResultColumn> columns) {
    Map<String, ResultColumn> byName = new HashMap<>();
    columns
        .filter(column -> !column.name().isEmpty())
        .forEach(column -> byName.putIfAbsent(ColumnNames.fold(column.name()), column));
    return byName;
  }

  private String unused(String wanted) {
    String name = wanted;
    for (int number = 2; !names.add(caseless(name)); number++) {
      name = wanted + number;
    }
    return name;
  }

  /** Adds a last column of text that the writer fills. */
  private void addComputed(String name, int input) {
    columns.add(ResultColumn.of(Column.text(unused(name)), input, 0));
  }

  /**
   * Returns the selected columns, or all if none is. The indicator comes last unless it is
   * selected.
   */
  private List<ResultColumn> select(List<String> selected) {
    if (selected.isEmpty()) {
      return all();
    }
    List<ResultColumn> chosen = new ArrayList<>();
    for (String name : selected) {
      int whole = Iterables.indexOf(tables, table -> name.equals(table.name() + ".*"));
      if (present.contains(whole) && !names.contains(caseless(name))) {
        columns.stream().filter(column -> column.own().input() == whole).forEach(chosen::add);
      } else {
        chosen.add(find(name, "the result"));
      }
    }
    columns.stream()
        .filter(
            column -> column.own().input() == ResultColumn.INDICATOR && !chosen.contains(column))
        .forEach(chosen::add);
    return chosen;
  }

  /**
   * Finds a column by its name or number. A dropped key can still be named, and so can
   * "right.name".
   */
  ResultColumn find(String name, String owner) {
    List<String> known = columns.stream().map(ResultColumn::name).toList();
    if (ColumnNames.named(known, name).isEmpty() && ColumnNames.number(name) < 0) {
      for (int input : present) {
        InputTable table = tables.get(input);
        String prefix = table.name() + ".";
        if (name.startsWith(prefix) || !ColumnNames.named(table.columns(), name).isEmpty()) {
          ResultColumn own =
              of(
                  input,
                  table.find(name.startsWith(prefix) ? name.substring(prefix.length()) : name));
          return columns.stream()
              .filter(column -> column.own().equals(own.own()))
              .findFirst()
              .orElse(own.orNull());
        }
      }
    }
    return columns.get(indexOf(name, columns, owner));
  }

  // A column that got a suffix for the sake of its case is still meant by its own spelling.
  private int indexOf(String name, List<ResultColumn> among, String owner) {
    List<String> known = among.stream().map(ResultColumn::name).toList();
    int spelledSo =
        Iterables.indexOf(
            among,
            column ->
                column.own().input() >= 0
                    && tables
                        .get(column.own().input())
                        .columns()
                        .get(column.own().index())
                        .equals(name));
    return spelledSo >= 0 && !known.contains(name) ? spelledSo : Columns.find(known, name, owner);
  }

  /**
   * Returns the result's columns, with those that the writer fills, as the user selects and names
   * them.
   */
  List<ResultColumn> finish(Settings settings, Operation operation) {
    if (settings.has(Setting.INDICATOR)) {
      addComputed("_source", ResultColumn.INDICATOR);
    }
    if (settings.has(Setting.COMPARE)) {
      addComputed("_changed", ResultColumn.CHANGES);
    }
    if (operation == Operation.MATCH) {
      columns.add(
          ResultColumn.of(new Column(unused("_rule"), Type.INT, true), ResultColumn.OUTCOME, 0));
      columns.add(
          ResultColumn.of(new Column(unused("_tie"), Type.BOOLEAN, true), ResultColumn.OUTCOME, 1));
    }
    List<ResultColumn> selected = select(settings.list(Setting.SELECT, String.class));
    List<ResultColumn> named = new ArrayList<>(selected);
    Map<String, String> renames = settings.map(Setting.RENAME, String.class);
    renames.forEach(
        (old, name) -> {
          int index = indexOf(old, selected, "the result");
          named.set(index, selected.get(index).named(name));
        });
    for (String name : renames.values()) {
      Arguments.require(
          named.stream().filter(column -> caseless(column.name()).equals(caseless(name))).count()
              <= 1,
          "%s would give the result two columns named %q.",
          Setting.RENAME,
          name);
    }
    return named;
  }

  /** Returns the index of a column that is to name folders. */
  static int indexOf(String name, List<ResultColumn> columns) {
    return Columns.findPartition(columns.stream().map(ResultColumn::name).toList(), name);
  }
}
