package dev.tagjoin.internal.connector.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table as one run reads it: its connector's contents, with the fields, types and filters that
 * the join asks for. It may end in hidden columns, which no word of the user can name.
 */
public final class InputTable {
  private final TableQuery query;
  private final TableContents contents;
  private final TableScanner scanner;
  private final RunContext run;
  private final TableSchema schema;
  private final List<String> names;
  private final @Nullable FeedMarks feed;
  private final boolean hasGrown;

  InputTable(TableQuery query, TableContents contents, TableScanner scanner, RunContext run) {
    this(query, contents, scanner, run, null, false);
  }

  private InputTable(
      TableQuery query,
      TableContents contents,
      TableScanner scanner,
      RunContext run,
      @Nullable FeedMarks feed,
      boolean hasGrown) {
    this.feed = feed;
    this.hasGrown = hasGrown;
    this.query = query;
    this.contents = contents;
    this.scanner = scanner;
    this.run = run;
    schema = scanner.schema();
    names = schema.names();
  }

  private InputTable(InputTable original, TableListing listing, TableScanner scanner) {
    this.scanner = scanner;
    query = original.query;
    contents = original.contents.with(scanner.stored(), listing);
    run = original.run;
    schema = scanner.schema();
    names = original.names;
    feed = original.feed;
    hasGrown = original.hasGrown;
  }

  /**
   * Returns a table that does not exist. What the query says of its columns waits until it grows.
   */
  public static InputTable missing(TableQuery query, RunContext run) {
    TableContents none = TableContents.MISSING;
    return new InputTable(query, none, new TableScanner(none.schema(), List.of(), List.of()), run);
  }

  /**
   * Returns whether it does not exist yet, though it may have got the columns that it will have.
   */
  public boolean isMissing() {
    return contents.format() == null
        && snapshot() == null
        && listing().paths().isEmpty()
        && isEmpty();
  }

  /** Returns the table with further notes for the user. */
  public InputTable noting(List<String> more) {
    return new InputTable(query, contents.noting(more), scanner, run, feed, hasGrown);
  }

  /** Returns the table as a feed of changes, some of whose columns tell what each row means. */
  public InputTable asFeed(FeedMarks marks) {
    return new InputTable(query, contents, scanner, run, marks, hasGrown);
  }

  /** Returns what the table tells of its own changes, or null unless it is a feed. */
  public @Nullable FeedMarks feed() {
    return feed;
  }

  /**
   * Returns the table with wider types, and with further columns that are null in all its rows. It
   * must have no hidden column yet.
   */
  public InputTable grownTo(List<Column> columns) throws IOException {
    int width = contents.schema().size();
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : listing().parts()) {
      int[] positions = new int[columns.size()];
      Arrays.setAll(positions, column -> column < width ? part.position(column) : -1);
      parts.add(new TablePart(part.stored(), Ints.asList(positions), part.constants()));
    }
    TableContents grown = contents.grownTo(columns, listing().with(parts));
    return new InputTable(
        query, grown, new TableInspector(query, grown).inspect(run).scanner, run, feed, true);
  }

  /** Returns whether its parts lack a column of the table, or store one in a narrower type. */
  public boolean hasGrown() {
    return hasGrown;
  }

  /** Returns the table with other parts, which store these hidden columns after the table's own. */
  public InputTable with(List<TablePart> parts, List<Column> hidden) {
    List<Column> stored = new ArrayList<>(scanner.stored().columns());
    List<ScanColumn> columns = new ArrayList<>(scanner.columns());
    for (Column column : hidden) {
      Operand values =
          typing() == Typing.GUESSED
              ? query
                  .operand(column.name(), column.type(), Operand.Origin.JSON)
                  .withLocale(options().text().locale())
                  .withNullTokens(List.of())
              : Operand.of(column.name(), column.type());
      columns.add(new ScanColumn(stored.size(), null, values, values));
      stored.add(column);
    }
    return new InputTable(
        this,
        listing().with(parts),
        new TableScanner(new TableSchema(stored), columns, scanner.filters()));
  }

  /**
   * Returns a table of JSON with each {@link #source} and a {@link #wholeRow}; any other as it is.
   */
  public InputTable withSources() {
    if (typing() != Typing.GUESSED || listing().parts().isEmpty()) {
      return this;
    }
    int width = scanner.stored().size();
    StoredPart first = listing().parts().get(0).stored();
    int inFiles = first.schema().size();
    List<Column> sources = first.withSpellings().schema().columns().stream().skip(inFiles).toList();
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : listing().parts()) {
      int[] positions = new int[width + sources.size()];
      Arrays.setAll(
          positions, column -> column < width ? part.position(column) : column - width + inFiles);
      parts.add(
          new TablePart(part.stored().withSpellings(), Ints.asList(positions), part.constants()));
    }
    return with(parts, sources);
  }

  /**
   * Returns the table with {@link #rowIds}. Columns that are not {@code needed} are null, and cost
   * nothing.
   */
  public InputTable withRowIds(Collection<Integer> needed) {
    int width = scanner.stored().size();
    List<Integer> read = scanner.storedOf(needed);
    List<TablePart> parts = new ArrayList<>();
    for (TablePart part : listing().parts()) {
      int[] own = new int[width + 1];
      Arrays.setAll(own, column -> read.contains(column) ? part.position(column) : -1);
      own[width] = part.stored().schema().size();
      List<Integer> positions = Ints.asList(own);
      parts.add(
          new TablePart(part.stored().withRowIds(RowIds.first(parts.size())), positions, Map.of()));
    }
    return with(parts, List.of(RowIds.COLUMN));
  }

  /** Returns the table without the parts, and the row groups, that these keys rule out. */
  public InputTable skipping(List<Map.Entry<Integer, KeyFilter>> keys) {
    TableScanner skipping =
        new TableScanner(scanner.stored(), scanner.columns(), scanner.filters(), keys, false);
    List<TablePart> parts = new ArrayList<>();
    Listing.Skipped skipped = listing().skipped();
    for (TablePart part : listing().parts()) {
      TablePart narrowed = skipping.narrowed(part);
      if (narrowed != null) {
        parts.add(narrowed);
      } else {
        skipped = skipped.plus(listing().with(List.of(part)).size());
      }
    }
    return new InputTable(
        this, new TableListing(listing().paths(), parts, listing().snapshot(), skipped), skipping);
  }

  /** Returns whether {@link #skipping} can spare it reading some rows. */
  public boolean hasStatistics() {
    return listing().parts().stream().anyMatch(part -> part.stored().skipsRows());
  }

  /** The typing tells what the hidden columns are, since each kind of table can have one sort. */
  private boolean hides(Typing typing) {
    return typing() == typing && schema.size() > names.size();
  }

  private OptionalInt lastColumnIf(boolean isThere) {
    return isThere ? OptionalInt.of(schema.size() - 1) : OptionalInt.empty();
  }

  /** Returns whether each column of delimited text has a {@link #spelling}. */
  public boolean hasSpellings() {
    return hides(Typing.NONE);
  }

  /**
   * Returns the hidden column that has this one's fields as they stand in the text, with their
   * quotes. It is null only where a row lacks the field.
   */
  public int spelling(int column) {
    return names.size() + column;
  }

  /**
   * Returns the hidden column that has this one's JSON as it is written, unless it was given a
   * type.
   */
  public OptionalInt source(int column) {
    return hides(Typing.GUESSED)
            && spelling(column) < schema.size() - 1
            && scanner.columns().get(column).isAsStored()
        ? OptionalInt.of(spelling(column))
        : OptionalInt.empty();
  }

  /** Returns the hidden column that has each whole row as it is written. */
  public OptionalInt wholeRow() {
    return lastColumnIf(hides(Typing.GUESSED));
  }

  /** Returns the hidden column of {@link RowIds}. */
  public OptionalInt rowIds() {
    return lastColumnIf(hides(Typing.DECLARED));
  }

  /** Returns whether the user gave a column its type. */
  public boolean isDeclared(int column) {
    return scanner.columns().get(column).isCast()
        ? operand(column).origin() == Operand.Origin.STATED
        : query.declaredType(names.get(column)) != null;
  }

  /** Returns the different values of a partition's folders, without null. */
  public Set<String> folderValues(int column) {
    return listing().parts().stream()
        .map(part -> part.constants().get(column))
        .filter(Objects::nonNull)
        .map(value -> new String(value, UTF_8))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public RunContext run() {
    return run;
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

  /** Returns the format of its files, or null if it has none. */
  public @Nullable FileFormat format() {
    return contents.format();
  }

  public Typing typing() {
    return contents.typing();
  }

  public TableScanner scanner() {
    return scanner;
  }

  /** Returns the state that is read, or null for plain files. */
  public @Nullable TableSnapshot snapshot() {
    return contents.snapshot();
  }

  /** Returns the zone that the user named for its times without one, or null. */
  public @Nullable ZoneId zone() {
    return query.zone();
  }

  /** Returns the columns that it shows by default. The others are there only by name. */
  public List<Integer> shownColumns() {
    return IntStream.range(0, names.size())
        .filter(column -> column < shown() || isAdded(column))
        .boxed()
        .toList();
  }

  public boolean isAdded(int column) {
    return scanner.columns().get(column).formula() != null;
  }

  /**
   * Returns how many leading columns are shown by default. {@link #shownColumns} also has the added
   * ones.
   */
  public int shown() {
    return contents.shown();
  }

  public TableListing listing() {
    return contents.listing();
  }

  public List<String> notes() {
    return contents.notes();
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

  /** Returns the columns that folders name, in order. */
  public List<Integer> partitionColumns() {
    return contents.partitionTypes().keySet().stream().sorted().toList();
  }

  public boolean isEmpty() {
    return listing().parts().isEmpty() && listing().skipped().files() == 0;
  }

  /** Returns the index of a column given by name or number. */
  public int find(String column) {
    String owner = name();
    if (snapshot() != null && snapshot().location() != null) {
      owner = Display.plain(Display.path(snapshot().location()));
    } else if (!listing().parts().isEmpty()) {
      owner = listing().parts().get(0).stored().shown().orElse(owner);
    }
    // An error need not list the columns by which a feed marks its changes.
    boolean isUnknown = feed != null && !Columns.has(names, column);
    return Columns.find(
        isUnknown ? Lists.transform(shownColumns(), names::get) : names, column, owner);
  }

  /** Returns the separator, or null unless the table is delimited text. */
  public @Nullable String delimiter() {
    return listing().parts().isEmpty() ? null : listing().parts().get(0).stored().delimiter();
  }

  /** Fails if the parts disagree on one of these columns, or on one that a filter tests. */
  public void requireReadable(Collection<Integer> columns) {
    for (int stored : scanner.storedOf(columns)) {
      BadRow conflict = contents.conflicts().get(stored);
      if (conflict != null) {
        throw conflict.toError(name(), "", run.conf());
      }
    }
  }

  /**
   * Returns a column's type in a typed result. A partition and a field of a JSON object get one
   * there.
   */
  public Type resultType(int index) throws IOException {
    ScanColumn column = scanner.columns().get(index);
    if (column.isCast()) {
      return column.operand().type();
    }
    if (column.path() != null && !column.path().members().isEmpty()) {
      return ColumnCensus.ofJson(scanner.unfiltered(), listing(), index, run);
    }
    return contents.partitionTypes().getOrDefault(index, column.operand().type());
  }

  /**
   * Returns copies of a column's cells in some of the first rows, without nulls and whatever the
   * filters.
   */
  public List<Slice> firstCells(int column) throws IOException {
    return FirstCells.of(this, column);
  }

  /** Returns the text of the {@link #firstCells}, without spaces around it. */
  public List<String> firstValues(int column) throws IOException {
    return firstCells(column).stream()
        .map(cell -> CellText.of(schema.type(column), cell).strip())
        .toList();
  }

  /**
   * Returns mentions of how it is read, with the types and filters that the join gives all its
   * tables.
   */
  public List<String> mentions() {
    return query.mentions(scanner);
  }
}
