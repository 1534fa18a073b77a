package dev.tagjoin.internal.column;

import com.google.common.collect.Streams;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.feed.Feeds;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.ScanColumn;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.connector.write.TimePartition;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.StructFields;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Pairs a table's columns with those of its changes, and refuses changes that leave too much open.
 */
final class ChangeColumns {
  private final InputTable table;
  private final InputTable changes;
  private final Settings settings;
  private final List<Integer> keys;
  private final List<Integer> bounds;
  private final Map<Integer, TimePartition> periods;
  private final Set<Integer> ignored;
  private final List<Integer> twins;

  ChangeColumns(InputTable table, InputTable changes, Node.Keyed step, SinkOptions sink) {
    periods = PeriodColumns.namedBy(sink.partitionBy(), table);
    this.table = table;
    this.changes = changes;
    settings = step.options();
    keys = table.options().keys().stream().map(table::find).toList();
    bounds = boundsOf(table, step);
    Arguments.require(
        Collections.disjoint(keys, bounds),
        "The key of a history is that of a row, without the bounds of its versions.");
    ignored = ignoredIn(changes, settings);
    twins = new ArrayList<>(Collections.nCopies(table.shown(), -1));
    Map<Integer, String> names = namesInTable(table, changes, settings);
    List<Integer> keysOfChanges = changes.options().keys().stream().map(changes::find).toList();
    keysOfChanges.forEach(names::remove);
    List<Integer> others = List.copyOf(names.keySet());
    Iterator<Integer> places =
        ColumnNames.pair(
                values().stream().map(table.columns()::get).toList(), List.copyOf(names.values()))
            .iterator();
    for (int column = 0; column < table.shown(); column++) {
      if (isKey(column)) {
        twins.set(column, keysOfChanges.get(keys.indexOf(column)));
      } else if (isValue(column)) {
        int place = places.next();
        twins.set(column, place < 0 ? place : others.get(place));
      }
    }
    settings.map(Setting.PAIR, String.class).keySet().forEach(table::find);
  }

  /** Returns the names of a version's start and end. */
  static List<String> boundNames(Settings settings) {
    return settings.has(Setting.VALID)
        ? settings.list(Setting.VALID, String.class)
        : List.of("valid_from", "valid_to");
  }

  /** Returns the columns of a version's start and end, or none unless the table is a history. */
  static List<Integer> boundsOf(InputTable table, Node.Keyed step) {
    if (step.operation() != Operation.HISTORY || table.columns().isEmpty()) {
      return List.of();
    }
    for (String name : boundNames(step.options())) {
      Arguments.require(
          Columns.has(table.columns().subList(0, table.shown()), name),
          "The table has no column %q for the bounds of its versions. Name its own with %s, or"
              + " start a new history with %s.",
          name,
          Setting.VALID.to("FROM,TO"),
          Setting.CREATE);
    }
    return boundNames(step.options()).stream().map(table::find).toList();
  }

  /** Returns, for each column of the changes that is not left out, what the table would call it. */
  static Map<Integer, String> namesInTable(
      InputTable table, InputTable changes, Settings settings) {
    Map<Integer, String> given = new TreeMap<>();
    BiConsumer<String, String> pair =
        (own, theirs) ->
            Arguments.require(
                given.put(
                        changes.find(theirs),
                        Columns.has(table.columns(), own)
                            ? table.columns().get(table.find(own))
                            : own)
                    == null,
                "%s pairs %q twice, or it is a part of the key.",
                Setting.PAIR,
                theirs);
    Streams.forEachPair(
        table.options().keys().stream(),
        changes.options().keys().stream(),
        (own, theirs) ->
            given.put(
                changes.find(theirs),
                Columns.has(table.columns(), own)
                    ? table.columns().get(table.find(own))
                    : ColumnNames.fold(own).equals(ColumnNames.fold(theirs))
                        ? changes.columns().get(changes.find(theirs))
                        : own));
    settings
        .map(Setting.PAIR, String.class)
        .forEach(
            (own, theirs) -> {
              if (!mayLack(changes, theirs)) {
                pair.accept(own, theirs);
              }
            });
    List<String> taken = List.copyOf(given.values());
    Set<Integer> ignored = ignoredIn(changes, settings);
    for (int column : changes.shownColumns()) {
      String name = changes.columns().get(column);
      if (!ignored.contains(column) && ColumnNames.named(taken, name).isEmpty()) {
        given.putIfAbsent(column, name);
      }
    }
    return given;
  }

  private static Set<Integer> ignoredIn(InputTable changes, Settings settings) {
    return settings.list(Setting.IGNORE, String.class).stream()
        .filter(name -> !mayLack(changes, name))
        .map(changes::find)
        .collect(Collectors.toSet());
  }

  /**
   * Returns whether the changes lack a column and that is no error, since they are empty or have
   * only the fields that their rows mention.
   */
  private static boolean mayLack(InputTable changes, String name) {
    return !Columns.has(changes.columns(), name)
        && (changes.isEmpty() || changes.feed() != null || changes.typing() == Typing.GUESSED);
  }

  /** Returns the table's columns of a version's start and end, or none unless it is a history. */
  List<Integer> bounds() {
    return bounds;
  }

  /** Returns the changes' first column of the key. */
  int keyOfChanges() {
    return changes.find(changes.options().keys().get(0));
  }

  boolean isIgnored(int columnOfChanges) {
    return ignored.contains(columnOfChanges);
  }

  /** Returns the table's column, or a field of one, that is the partner of one of the changes. */
  Optional<Integer> inTable(int columnOfChanges) {
    return twins.contains(columnOfChanges)
        ? Optional.of(twins.indexOf(columnOfChanges))
        : ColumnNames.named(table.columns(), changes.columns().get(columnOfChanges)).stream()
            .filter(column -> column >= table.shown())
            .findFirst();
  }

  boolean isKey(int column) {
    return keys.contains(column);
  }

  /** Returns the changes' column for one of the table, or -1 if they have none. */
  int twin(int column) {
    return twins.get(column);
  }

  /** Returns the table's {@link PeriodColumns}, by their indexes. */
  Map<Integer, TimePartition> periods() {
    return periods;
  }

  private boolean isValue(int column) {
    return !isKey(column) && !bounds.contains(column) && !periods.containsKey(column);
  }

  /** Returns the table's columns beside its key, its bounds and its periods. */
  List<Integer> values() {
    return IntStream.range(0, table.shown()).filter(this::isValue).boxed().toList();
  }

  /** Returns the table's columns beside its key that the changes have too. */
  List<Integer> shared() {
    return values().stream().filter(column -> twin(column) >= 0).toList();
  }

  /**
   * Refuses a feed that has a value for which the table has no place, or deletes that nothing
   * tells.
   */
  void requireAllUsed(List<Integer> unused) throws IOException {
    FeedMarks feed = changes.feed();
    List<String> lost =
        unused.stream()
            .filter(column -> !changes.schema().type(column).equals(Type.NULL))
            .map(changes.columns()::get)
            .toList();
    Arguments.require(
        feed == null || !feed.hasOnlyRow() || lost.isEmpty(),
        "The events have %s, which the table lacks. Add %s with %s, or leave %s out with %s.",
        (lost.size() == 1 ? "the field " : "the fields ") + Display.list(lost),
        lost.size() == 1 ? "it" : "them",
        Setting.MERGE_SCHEMA,
        lost.size() == 1 ? "it" : "them",
        Setting.IGNORE.to(String.join(",", lost)));
    if (feed == null && !settings.has(Setting.DELETE_WHERE)) {
      Feeds.refuseFlatDeletes(
          changes,
          column -> !ignored.contains(column) && (!twins.contains(column) || table.hasGrown()));
    }
  }

  /**
   * Checks changes of which some are no deletes.
   *
   * @param marks the changes' columns that order them or mark deletes
   * @param unused their columns that nothing reads
   */
  void requireEnough(
      Set<Integer> marks, List<Integer> unused, boolean keepsOnNull, boolean keepsLacking)
      throws IOException {
    List<Integer> lacking = values().stream().filter(column -> twin(column) < 0).toList();
    List<String> names = lacking.stream().map(table.columns()::get).toList();
    for (int column : lacking) {
      PeriodColumns.requireNamed(
          table, column, source -> twin(source) >= 0 || bounds.contains(source));
    }
    if (!lacking.isEmpty()) {
      refuseEnvelopes(names, marks, unused);
      Arguments.require(
          keepsOnNull || keepsLacking || changes.wholeRow().isPresent(),
          "The changes lack the table's %s%s%s",
          names.size() == 1 ? "column " : "columns ",
          Display.list(names),
          changes.feed() == null
              ? keepThem()
              : ". To keep the old values there, use " + Setting.MERGE_SCHEMA + ".");
    }
    for (int column : keepsOnNull || keepsLacking ? List.<Integer>of() : lacking) {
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
            "The changes have the table's columns inside %q, as in Debezium's envelopes." + " %s",
            changes.columns().get(own.stored()), Feeds.adviceOnDebezium());
      }
    }
    Arguments.require(
        changes.feed() != null
            || shared().stream()
                .anyMatch(column -> unused.isEmpty() || !marks.contains(twin(column))),
        "Beside the key, the changes have none of the table's columns, and not all of them"
            + " are deletes.\n  table:   %s\n  changes: %s\nGive them the table's columns,"
            + " or tell the deletes with %s.",
        Display.list(table.columns().subList(0, table.shown())),
        Display.list(changes.shownColumns().stream().map(changes.columns()::get).toList()),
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
