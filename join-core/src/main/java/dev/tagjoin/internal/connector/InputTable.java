package dev.tagjoin.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A table whose files have been looked at. */
public final class InputTable {
  private static final int FIRST_ROWS = 100;

  private final TableQuery query;
  private final TableProvider.Listed listed;
  private final TableScanner scanner;
  private final TableSchema schema;
  private final List<String> names;

  InputTable(TableQuery query, TableProvider.Listed listed, TableScanner scanner) {
    this(query, listed, scanner, scanner.columns().size());
  }

  /** Only the first {@code named} columns can be found by a user's words. */
  private InputTable(
      TableQuery query, TableProvider.Listed listed, TableScanner scanner, int named) {
    this.query = query;
    this.listed = listed;
    this.scanner = scanner;
    schema = scanner.schema();
    names = schema.names().subList(0, named);
  }

  /** The table with other readers of the same files and columns. */
  public InputTable withFiles(UnaryOperator<TableFile> change) {
    List<TablePart> parts =
        listing().parts().stream()
            .map(
                part ->
                    new TablePart(change.apply(part.file()), part.positions(), part.constants()))
            .toList();
    return new InputTable(
        query,
        listed.with(new TableListing(listing().paths(), parts, null, listing().skipped())),
        scanner,
        names.size());
  }

  /** The table with its files' {@linkplain TableFile#withSources sources}, if they have any. */
  public InputTable withSources() {
    TableFile first =
        listing().parts().isEmpty() ? null : listing().parts().get(0).file().withSources();
    if (first == null) {
      return this;
    }
    int inFiles = first.schema().size() / 2;
    int width = listed.schema().size();
    List<Column> stored = new ArrayList<>(listed.schema().columns());
    List<ScanColumn> columns = new ArrayList<>(scanner.columns());
    for (Column source : first.schema().columns().subList(inFiles, first.schema().size())) {
      Operand values =
          query
              .operand(source.name(), source.type(), Operand.Origin.JSON)
              .withNullTokens(List.of());
      columns.add(new ScanColumn(stored.size(), null, values, values));
      stored.add(source);
    }
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : listing().parts()) {
      int[] positions =
          IntStream.range(0, stored.size())
              .map(column -> column < width ? part.position(column) : column - width + inFiles)
              .toArray();
      parts.add(
          new TablePart(
              requireNonNull(part.file().withSources()), Ints.asList(positions), part.constants()));
    }
    return new InputTable(
        query,
        listed.with(new TableListing(listing().paths(), parts, null, listing().skipped())),
        new TableScanner(new TableSchema(stored), columns, scanner.filters()),
        names.size());
  }

  /** A table of delimited text with the {@linkplain #spelling spelling} of each column. */
  public InputTable withSpellings() {
    List<Column> stored = new ArrayList<>(listed.schema().columns());
    List<ScanColumn> columns = new ArrayList<>(scanner.columns());
    for (String name : listed.schema().names()) {
      Operand fields = Operand.of(name, Type.TEXT);
      columns.add(new ScanColumn(stored.size(), null, fields, fields));
      stored.add(new Column(name, Type.TEXT, true));
    }
    List<TablePart> parts =
        listing().parts().stream()
            .map(part -> part.withSpellings(listed.schema().names(), partitionColumns()))
            .toList();
    return new InputTable(
        query,
        listed.with(new TableListing(listing().paths(), parts, null, listing().skipped())),
        new TableScanner(new TableSchema(stored), columns, scanner.filters()),
        names.size());
  }

  public boolean hasSpellings() {
    return format() == FileFormat.CSV && schema.size() > names.size();
  }

  /**
   * The column that has this one's fields as they stand in the text, with their quotes. It is null
   * only where a row lacks the field.
   */
  public int spelling(int column) {
    return names.size() + column;
  }

  /**
   * The column that has each whole row as it is written, if the table {@linkplain #withSources has
   * one}.
   */
  public OptionalInt wholeRow() {
    return schema.size() > names.size() && !hasSpellings()
        ? OptionalInt.of(schema.size() - 1)
        : OptionalInt.empty();
  }

  /** The column that has this one's values as its files write them, unless it was given a type. */
  public OptionalInt source(int column) {
    boolean hasOne =
        !hasSpellings()
            && names.size() + column < schema.size() - 1
            && scanner.columns().get(column).isAsStored();
    return hasOne ? OptionalInt.of(names.size() + column) : OptionalInt.empty();
  }

  /** Whether the user gave a column its type. */
  public boolean isDeclared(int column) {
    return scanner.columns().get(column).isCast()
        ? operand(column).origin() == Operand.Origin.STATED
        : query.declaredType(names.get(column)) != null;
  }

  /** The different values of a partition's folders, without null. */
  public Set<String> folderValues(int column) {
    return listing().parts().stream()
        .map(part -> part.constants().get(column))
        .filter(Objects::nonNull)
        .map(value -> new String(value, UTF_8))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * A lake table with a last column of {@link RowIds}. Its columns that are not {@code needed} are
   * null, and cost nothing.
   */
  public InputTable withRowIds(Collection<Integer> needed) {
    int width = listed.schema().size();
    List<Integer> read = scanner.storedOf(needed);
    List<Integer> positions =
        IntStream.rangeClosed(0, width)
            .mapToObj(column -> column == width || read.contains(column) ? column : -1)
            .toList();
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : listing().parts()) {
      parts.add(
          new TablePart(part.file().withRowIds(RowIds.first(parts.size())), positions, Map.of()));
    }
    TableSchema stored =
        new TableSchema(
            Stream.concat(listed.schema().columns().stream(), Stream.of(RowIds.COLUMN)).toList());
    Operand ids = Operand.of(RowIds.COLUMN.name(), RowIds.COLUMN.type());
    return new InputTable(
        query,
        new TableProvider.Listed(
            listed.format(),
            stored,
            listed.shown(),
            new TableListing(listing().paths(), parts, listing().snapshot()),
            listed.partitionTypes(),
            listed.conflicts(),
            listed.notes(),
            listed.snapshot()),
        new TableScanner(
            stored,
            Stream.concat(
                    scanner.columns().stream(), Stream.of(new ScanColumn(width, null, ids, ids)))
                .toList(),
            scanner.filters()));
  }

  /** Looks at a table's files. */
  public static InputTable read(TableQuery query, RunContext run) throws IOException {
    return new FoundTable(query, run).open(run);
  }

  /** The same for a table on its own. */
  public static InputTable read(String name, TableOptions options, RunContext run)
      throws IOException {
    return read(new TableQuery(name, options, List.of(), TableQuery.Shared.NONE), run);
  }

  public String name() {
    return query.name();
  }

  public TableOptions options() {
    return query.options();
  }

  public TableQuery.Shared shared() {
    return query.shared();
  }

  public FileFormat format() {
    return listed.format();
  }

  public TableScanner scanner() {
    return scanner;
  }

  /** Null unless it is a lake table. */
  public TableProvider.@Nullable Snapshot snapshot() {
    return listed.snapshot();
  }

  /** Its column of {@link RowIds}, if it {@linkplain #withRowIds has one}. */
  public OptionalInt rowIds() {
    return snapshot() != null && listed.schema().size() > shown()
        ? OptionalInt.of(names.size() - 1)
        : OptionalInt.empty();
  }

  /** How many of the first columns it shows by default. The others are there only by name. */
  public int shown() {
    return listed.shown();
  }

  public TableListing listing() {
    return listed.listing();
  }

  public List<String> notes() {
    return listed.notes();
  }

  public TableSchema schema() {
    return schema;
  }

  public List<String> columns() {
    return names;
  }

  public Operand operand(int column) {
    return scanner.columns().get(column).operand();
  }

  /** The columns that folders name, in order. */
  public List<Integer> partitionColumns() {
    return listed.partitionTypes().keySet().stream().sorted().toList();
  }

  public boolean isEmpty() {
    return listing().parts().isEmpty() && listing().skipped().files() == 0;
  }

  /** The index of a column given by name or number. */
  public int find(String column) {
    return Columns.find(
        names,
        column,
        snapshot() != null
            ? Display.plain(Display.path(snapshot().location()))
            : listing().parts().isEmpty()
                ? name()
                : listing().parts().get(0).file().file().shown());
  }

  /** Null unless it is delimited text. */
  public @Nullable String delimiter() {
    return listing().parts().isEmpty() ? null : listing().parts().get(0).file().delimiter();
  }

  /** Fails if the parts disagree on one of these columns, or on one that a filter tests. */
  public void requireReadable(Collection<Integer> columns, Configuration conf) {
    for (int stored : scanner.storedOf(columns)) {
      BadRow conflict = listed.conflicts().get(stored);
      if (conflict != null) {
        throw conflict.toError(name(), "", conf);
      }
    }
  }

  /** A column's type in a typed result. A partition and a field of a JSON object get one there. */
  public Type resultType(int index, RunContext run) throws IOException {
    ScanColumn column = scanner.columns().get(index);
    if (column.isCast()) {
      return column.operand().type();
    }
    if (column.path() != null && !column.path().members().isEmpty()) {
      return ColumnCensus.ofJson(
          new TableScanner(scanner.stored(), scanner.columns(), List.of()), listing(), index, run);
    }
    return listed.partitionTypes().getOrDefault(index, column.operand().type());
  }

  /**
   * Copies of a column's cells in some of the first rows, without nulls and whatever the filters.
   */
  public List<Slice> firstCells(int column, Configuration conf) throws IOException {
    requireReadable(List.of(column), conf);
    TableScanner unfiltered = new TableScanner(scanner.stored(), scanner.columns(), List.of());
    List<Slice> cells = new ArrayList<>();
    Iterator<Chunk> windows = listing().windows(1).iterator();
    while (cells.isEmpty() && windows.hasNext()) {
      try (BatchReader reader = unfiltered.read(windows.next(), List.of(column), conf)) {
        addFirstCells(reader, cells);
      } catch (BadRow leftToTheJob) {
        return cells;
      }
    }
    return cells;
  }

  private static void addFirstCells(BatchReader reader, List<Slice> cells) throws IOException {
    for (int seen = 0; seen < FIRST_ROWS; ) {
      Batch batch = reader.nextSound();
      if (batch == null) {
        return;
      }
      for (int row = 0; row < batch.size && seen < FIRST_ROWS; row++, seen++) {
        Slice cell = batch.columns[0].cell(row, new Slice());
        if (cell != null && cell.length > 0) {
          cells.add(Slice.of(cell.copy()));
        }
      }
    }
  }

  /** The text of those cells, without spaces around it. */
  public List<String> firstValues(int column, Configuration conf) throws IOException {
    return firstCells(column, conf).stream()
        .map(cell -> CellText.of(schema.type(column), cell).strip())
        .toList();
  }

  /** Mentions of how it is read, with the types and filters that the join gives all its tables. */
  public List<String> mentions() {
    return options()
        .settings()
        .with(Setting.TIME_ZONE, shared().zone())
        .withAll(
            Setting.TYPES,
            scanner.columns().stream()
                .filter(
                    column -> column.isCast() && column.operand().origin() == Operand.Origin.STATED)
                .map(
                    column -> column.operand().name() + "=" + TypeNames.of(column.operand().type()))
                .toList())
        .withAll(Setting.WHERE, scanner.filters().stream().map(Map.Entry::getValue).toList())
        .mentions();
  }

  /** The table without the files, and the row groups, that these rule out. */
  public InputTable skipping(List<Map.Entry<Integer, KeyFilter>> keys) {
    TableScanner skipping =
        new TableScanner(scanner.stored(), scanner.columns(), scanner.filters(), keys);
    TableScanner byKeys = new TableScanner(scanner.stored(), scanner.columns(), List.of(), keys);
    List<TablePart> parts = new ArrayList<>();
    Listing.Skipped skipped = listing().skipped();
    for (TablePart part : listing().parts()) {
      Scan.RangeTest ranges = byKeys.rangeTest(part);
      boolean mayMatch =
          keys.stream()
              .mapToInt(key -> part.position(scanner.columns().get(key.getKey()).stored()))
              .allMatch(position -> position < 0 || part.file().mayHold(position, ranges));
      if (mayMatch) {
        parts.add(part);
      } else {
        skipped = skipped.plus(part.file().file().size());
      }
    }
    return new InputTable(
        query,
        listed.with(new TableListing(listing().paths(), parts, listing().snapshot(), skipped)),
        skipping);
  }

  /** Whether its files may tell the bounds of a column without its rows being read. */
  public boolean hasStatistics() {
    return listed.snapshot() != null
        || listing().parts().stream().anyMatch(part -> part.file().hasStatistics());
  }
}
