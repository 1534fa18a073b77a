package dev.tagjoin.internal.connector;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the one schema that all parts of a table fit, and the columns for which there is none. */
final class SchemaMerger {
  private final boolean unionByName;
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, Integer> byFoldedName = new HashMap<>();
  // For each schema that a part has, the table's column of each of its own.
  private final Map<TableSchema, List<Integer>> places = new HashMap<>();
  private @Nullable TableFile first;
  private final Map<Integer, BadRow> conflicts = new HashMap<>();

  SchemaMerger(boolean unionByName) {
    this.unionByName = unionByName;
  }

  void add(TableFile file) throws BadRow {
    if (places.containsKey(file.schema())) {
      return;
    }
    List<Integer> own = new ArrayList<>();
    boolean inOrder = first != null && folded(file).equals(folded(first));
    int known = columns.size();
    for (Column column : file.schema().columns()) {
      Integer place =
          first == null ? null : inOrder ? Integer.valueOf(own.size()) : find(column.name(), known);
      own.add(place == null ? append(column) : widen(place, column, file));
    }
    Set<Integer> present = Set.copyOf(own);
    if (first != null
        && (present.size() < own.size() || own.size() != known || columns.size() != known)) {
      BadRow differs =
          file.file()
              .damaged(
                  "its header differs from that of "
                      + first.file().shown()
                      + ".\n  here:  "
                      + Display.list(file.schema().names())
                      + "\n  there: "
                      + Display.list(first.schema().names())
                      + "\n"
                      + "Give all parts the same columns, leave this one out, or fill the missing"
                      + " ones with null: "
                      + Setting.UNION_BY_NAME
                      + ".",
                  null);
      if (present.size() < own.size()) {
        throw differs;
      }
      IntStream.range(0, columns.size())
          .filter(place -> !unionByName && (place >= known || !present.contains(place)))
          .forEach(place -> conflicts.putIfAbsent(place, differs));
    }
    first = first == null ? file : first;
    places.put(file.schema(), own);
  }

  private static List<String> folded(TableFile file) {
    return file.schema().names().stream().map(ColumnNames::fold).toList();
  }

  private @Nullable Integer find(String name, int known) {
    Integer place =
        byName.containsKey(name) ? byName.get(name) : byFoldedName.get(ColumnNames.fold(name));
    return place == null || place >= known ? null : place;
  }

  private int append(Column column) {
    byName.putIfAbsent(column.name(), columns.size());
    byFoldedName.putIfAbsent(ColumnNames.fold(column.name()), columns.size());
    columns.add(column);
    return columns.size() - 1;
  }

  private int widen(int place, Column column, TableFile file) {
    Column known = columns.get(place);
    Type common = Widening.common(known.type(), column.type());
    if (common == null) {
      conflicts.putIfAbsent(
          place,
          file.file()
              .damaged(
                  "its column "
                      + Display.quoted(column.name())
                      + " is "
                      + Display.plain(column.type().toString())
                      + ", but earlier parts have "
                      + Display.plain(known.type().toString())
                      + ", and no type holds both.",
                  null));
      return place;
    }
    columns.set(place, new Column(known.name(), common, known.nullable() || column.nullable()));
    return place;
  }

  /** For each column on which the parts disagree, the error for a join that reads it. */
  Map<Integer, BadRow> conflicts() {
    return conflicts;
  }

  /** A column that a part lacks can be null. */
  List<Column> columns() {
    int[] holders = new int[columns.size()];
    places.values().forEach(own -> own.forEach(place -> holders[place]++));
    return IntStream.range(0, columns.size())
        .mapToObj(
            place ->
                holders[place] == places.size()
                    ? columns.get(place)
                    : new Column(columns.get(place).name(), columns.get(place).type(), true))
        .toList();
  }

  /** For each of so many columns, its index in parts of this schema, or -1. */
  List<Integer> positions(TableSchema part, int width) {
    int[] positions = new int[width];
    Arrays.fill(positions, -1);
    List<Integer> own = requireNonNull(places.get(part));
    for (int position = 0; position < own.size(); position++) {
      positions[own.get(position)] = position;
    }
    return Ints.asList(positions);
  }
}
