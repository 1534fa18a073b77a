package dev.tagjoin.internal.data.join;

import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.data.table.Columns;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Names the result's columns and finds those that the user selects. */
final class ResultColumns {
  /** The source of the column that names a row's sources. */
  static final int INDICATOR = -1;

  private static final String INDICATOR_NAME = "_source";

  /** A column of the result, and where it comes from. */
  record Column(String name, int source, int index) {}

  private final List<TableLayout> tables;
  private final List<Column> usual = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** {@code tables} are those whose columns the result can have. */
  ResultColumns(List<TableLayout> tables, boolean keepKeys) {
    this.tables = tables;
    for (int source = 0; source < tables.size(); source++) {
      TableLayout table = tables.get(source);
      List<Integer> dropped = source == 0 || keepKeys ? List.of() : table.keyColumns();
      Set<String> earlier = Set.copyOf(names);
      names.addAll(
          IntStream.range(0, table.columns().size())
              .filter(i -> !dropped.contains(i))
              .mapToObj(table.columns()::get)
              .toList());
      for (int index = 0; index < table.columns().size(); index++) {
        String name = table.columns().get(index);
        if (!dropped.contains(index)) {
          usual.add(
              new Column(
                  earlier.contains(name) && !name.isEmpty() ? unused(name + "_right") : name,
                  source,
                  index));
        }
      }
    }
  }

  private String unused(String wanted) {
    String name = wanted;
    for (int number = 2; !names.add(name); number++) {
      name = wanted + number;
    }
    return name;
  }

  /** The selected columns, or all if none is; the indicator comes last unless it is selected. */
  List<Column> select(List<String> selected, boolean indicator) {
    List<Column> known = new ArrayList<>(usual);
    if (indicator) {
      known.add(new Column(unused(INDICATOR_NAME), INDICATOR, 0));
    }
    if (selected.isEmpty()) {
      return known;
    }
    List<Column> columns =
        new ArrayList<>(selected.stream().map(column -> find(column, known)).toList());
    if (indicator && columns.stream().noneMatch(column -> column.source() == INDICATOR)) {
      columns.add(known.get(known.size() - 1));
    }
    return columns;
  }

  private Column find(String column, List<Column> known) {
    List<String> knownNames = known.stream().map(Column::name).toList();
    if (ColumnNames.named(knownNames, column).isEmpty() && ColumnNames.number(column) < 0) {
      // A dropped key column is still there for the asking, and so is "right.name".
      for (int source = 0; source < tables.size(); source++) {
        TableLayout table = tables.get(source);
        String prefix = table.name() + ".";
        if (column.startsWith(prefix) || !ColumnNames.named(table.columns(), column).isEmpty()) {
          int index =
              table.find(column.startsWith(prefix) ? column.substring(prefix.length()) : column);
          Column own = new Column(table.columns().get(index), source, index);
          return known.stream()
              .filter(other -> other.source() == own.source() && other.index() == index)
              .findFirst()
              .orElse(own);
        }
      }
    }
    return known.get(Columns.find(knownNames, column, "the result"));
  }
}
