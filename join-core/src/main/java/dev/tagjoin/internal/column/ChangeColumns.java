package dev.tagjoin.internal.column;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.ScanColumn;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.StructFields;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Pairs a table's columns with those of its changes, and refuses changes that leave too much open.
 */
final class ChangeColumns {
  private final InputTable table;
  private final InputTable changes;
  private final List<Integer> keys;
  private final List<Integer> twins = new ArrayList<>();

  ChangeColumns(InputTable table, InputTable changes, TableStep step) {
    this.table = table;
    this.changes = changes;
    keys = step.matchedColumns(0);
    List<Integer> others =
        IntStream.range(0, changes.shown())
            .boxed()
            .filter(index -> !step.matchedColumns(1).contains(index))
            .toList();
    Iterator<Integer> places =
        ColumnNames.pair(
                values().stream().map(table.columns()::get).toList(),
                others.stream().map(changes.columns()::get).toList())
            .iterator();
    for (int index = 0; index < table.shown(); index++) {
      if (isKey(index)) {
        twins.add(step.matchedColumns(1).get(keys.indexOf(index)));
      } else {
        int place = places.next();
        twins.add(place < 0 ? place : others.get(place));
      }
    }
  }

  boolean isKey(int column) {
    return keys.contains(column);
  }

  /** Returns the changes' column for one of the table, or -1 if they have none. */
  int twin(int column) {
    return twins.get(column);
  }

  /** Returns the table's columns beside its key. */
  private List<Integer> values() {
    return IntStream.range(0, table.shown()).filter(column -> !isKey(column)).boxed().toList();
  }

  /** Returns the table's columns beside its key that the changes have too. */
  List<Integer> shared() {
    return values().stream().filter(column -> twin(column) >= 0).toList();
  }

  /**
   * Checks changes of which some are no deletes.
   *
   * @param marks the changes' columns that order them or mark deletes
   * @param unused their columns that nothing reads
   */
  void requireEnough(Set<Integer> marks, List<Integer> unused, boolean keepsOnNull)
      throws IOException {
    List<Integer> lacking = values().stream().filter(column -> twin(column) < 0).toList();
    List<String> names = lacking.stream().map(table.columns()::get).toList();
    if (!lacking.isEmpty()) {
      refuseEnvelopes(names, marks, unused);
      Arguments.require(
          keepsOnNull || changes.wholeRow().isPresent(),
          "The changes lack the table's %s%s%s",
          names.size() == 1 ? "column " : "columns ",
          Display.list(names),
          keepThem());
    }
    for (int column : keepsOnNull ? List.<Integer>of() : lacking) {
      requireMeantAsNull(column, unused.stream().map(changes.columns()::get).toList());
    }
    for (int column : shared()) {
      requireFields(column, keepsOnNull);
    }
  }

  private static String keepThem() {
    return ". To keep the old values there, use " + Setting.KEEP_ON_NULL + ".";
  }

  private void refuseEnvelopes(List<String> lacking, Set<Integer> marks, List<Integer> unused)
      throws IOException {
    for (int key : keys) {
      ScanColumn own = key < twins.size() ? changes.scanner().columns().get(twin(key)) : null;
      if (own != null
          && own.path() != null
          && fieldsOf(own.stored()).stream()
              .anyMatch(field -> !ColumnNames.named(lacking, field).isEmpty())) {
        throw Arguments.invalid(
            "The changes have the table's columns inside %q, as in Debezium's envelopes."
                + " Unwrap them first, so that each is a column of the changes.",
            changes.columns().get(own.stored()));
      }
    }
    Arguments.require(
        shared().stream().anyMatch(column -> unused.isEmpty() || !marks.contains(twin(column))),
        "Beside the key, the changes have none of the table's columns, and not all of them"
            + " are deletes.\n  table:   %s\n  changes: %s\nGive them the table's columns,"
            + " or tell the deletes with %s.",
        Display.list(table.columns().subList(0, table.shown())),
        Display.list(changes.columns().subList(0, changes.shown())),
        Setting.DELETE_WHERE);
  }

  private List<String> fieldsOf(int column) throws IOException {
    return changes.firstValues(column).stream()
        .flatMap(value -> JsonParts.members(value).keySet().stream())
        .distinct()
        .toList();
  }

  /**
   * Writers of JSON leave out nulls, so a field that no line has may be null. It is more likely
   * misspelled if an unused field resembles it, and left out of partial updates if the table has no
   * null in that column.
   */
  private void requireMeantAsNull(int column, List<String> unused) throws IOException {
    String name = table.columns().get(column);
    List<String> alike =
        unused.stream().filter(other -> Misspelling.isLikely(name, other)).toList();
    Arguments.require(
        alike.isEmpty() && ColumnSurvey.any(table, column, () -> Objects::isNull),
        "No change has the table's column %q%s the field as null in a change%s",
        name,
        unused.isEmpty()
            ? ". To clear it, write"
            : ", and the table lacks their "
                + Display.list(alike.isEmpty() ? unused : alike)
                + ". Mend the name, or write",
        keepThem());
  }

  private void requireFields(int column, boolean keepsOnNull) throws IOException {
    Type type = table.schema().type(column);
    Type own = changes.schema().type(twin(column));
    String name = table.columns().get(column);
    // No old value belongs to a field within a list or a map, so nothing could be kept there.
    Predicate<String> matters = path -> !keepsOnNull || path.contains(StructFields.ELEMENTS);
    List<String> needed =
        StructFields.lacking(type, name, path -> path.endsWith(".")).stream()
            .filter(matters)
            .toList();
    Set<String> given = new HashSet<>();
    StructFields.ofType(own, type, name, given);
    if (!needed.isEmpty() && changes.operand(twin(column)).isUntyped()) {
      ColumnSurvey.Probe probe =
          () ->
              (cell, found) -> {
                if (cell != null) {
                  StructFields.ofJson(CellText.of(own, cell), type, name, found);
                }
              };
      given.addAll(
          ColumnSurvey.find(changes, twin(column), probe, found -> found.containsAll(needed)));
    }
    List<String> lacking =
        StructFields.lacking(type, name, given::contains).stream().filter(matters).toList();
    Arguments.require(
        lacking.isEmpty(),
        "The changes lack the table's %s%s%s",
        lacking.size() == 1 ? "field " : "fields ",
        Display.list(lacking),
        lacking.stream().anyMatch(path -> path.contains(StructFields.ELEMENTS))
            ? ". A list or a map is replaced as a whole, so give its structs all their fields."
            : keepThem());
  }
}
