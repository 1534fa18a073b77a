package dev.tagjoin.internal.connector.scan;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.memory.MemoryAccount;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table's {@link TableSplit}s. Every view of a table reads through it.
 *
 * @param stored the columns that the table's parts hold
 * @param columns those of the table: the stored ones, any fields that the join names, and the added
 *     ones
 * @param filters each with its column
 * @param staysText whether its delimited text is only written again, so that a bare empty field
 *     must stay one
 */
public record TableScanner(
    TableSchema stored,
    List<ScanColumn> columns,
    List<Map.Entry<Integer, Filter>> filters,
    List<Map.Entry<Integer, KeyFilter>> keyFilters,
    boolean staysText)
    implements Serializable {

  public TableScanner(
      TableSchema stored, List<ScanColumn> columns, List<Map.Entry<Integer, Filter>> filters) {
    this(stored, columns, filters, List.of(), false);
  }

  TableScanner unfiltered() {
    return new TableScanner(stored, columns, List.of());
  }

  public TableScanner stayingText() {
    return new TableScanner(stored, columns, filters, keyFilters, true);
  }

  /** Returns whether the user names another spelling of null than the empty field. */
  public boolean spellsNullOtherwise() {
    return !nullTokens().isEmpty() && !nullTokens().contains("");
  }

  public TableSchema schema() {
    return new TableSchema(
        columns.stream()
            .map(
                column ->
                    new Column(
                        column.operand().name(),
                        column.operand().type(),
                        !column.isAsStored() || stored.columns().get(column.stored()).nullable()))
            .toList());
  }

  /** Returns the columns that were added to the table, as the user wrote them. */
  public List<AddedColumn> added() {
    return columns.stream()
        .map(ScanColumn::formula)
        .filter(Objects::nonNull)
        .map(Formula::written)
        .toList();
  }

  public List<String> nullTokens() {
    return columns.isEmpty() ? List.of() : columns.get(0).raw().nullTokens();
  }

  /**
   * Returns a reader of the rows that pass the filters, with these columns in this order. Its
   * batches may be empty, and it counts the other rows as {@link PassedOver#RULED_OUT}.
   */
  public BatchReader read(Chunk chunk, List<Integer> wanted, Configuration conf)
      throws IOException {
    return read(chunk, wanted, List.of(), conf, MemoryAccount.ofClient().reserveForReader());
  }

  /** Returns a reader of the rows that pass the filters, with a further vector for each run. */
  public BatchReader read(
      Chunk chunk, List<Integer> wanted, List<TextRun> runs, Configuration conf, long memory)
      throws IOException {
    TableSplit task = (TableSplit) chunk;
    TablePart part = task.part();
    boolean copies =
        runs.stream()
            .allMatch(
                run ->
                    part.stored().copies(run.encoding())
                        && run.columns().stream().allMatch(column -> isAsInFile(part, column)));
    List<Integer> needed = new ArrayList<>(wanted);
    Map<Integer, Integer> places = new HashMap<>();
    IntStream.range(0, wanted.size()).forEach(place -> places.put(wanted.get(place), place));
    Function<Integer, Integer> placeOf =
        column ->
            places.computeIfAbsent(
                column,
                unused -> {
                  needed.add(column);
                  return needed.size() - 1;
                });
    List<FilteredReader.Placed> tests =
        filters.stream()
            .map(
                test ->
                    new FilteredReader.Placed(
                        test.getValue(), testedBy(test).map(placeOf).toList()))
            .toList();
    List<RunSpeller> spellers =
        runs.stream()
            .filter(run -> !copies)
            .map(
                run ->
                    new RunSpeller(
                        run.columns().stream().map(placeOf).toList(),
                        run.columns().stream()
                            .map(column -> columns.get(column).operand().type())
                            .toList(),
                        run.encoding()))
            .toList();

    List<Integer> ofTable = storedOf(needed);
    List<Integer> ofFile = positions(part, ofTable);
    List<TextRun> copied =
        runs.stream()
            .filter(run -> copies)
            .map(
                run ->
                    new TextRun(
                        run.columns().stream()
                            .map(column -> part.position(columns.get(column).stored()))
                            .toList(),
                        run.encoding()))
            .toList();
    Scan scan =
        new Scan(
            ofFile, rangeTest(part), new Scan.Text(bareAsString(part, needed), copied), memory);
    BatchReader file = part.stored().read(task.range(), scan, conf);
    return new FilteredReader(
        new BoundedReader(new PartReader(file, ofFile, copied.size(), part, stored, ofTable)),
        new FilteredReader.Plan(
            needed.stream().map(columns::get).toList(),
            ofTable,
            wanted.size(),
            tests,
            spellers,
            copied.size(),
            keyFilters.isEmpty() ? PassedOver.RULED_OUT : PassedOver.SKIPPED));
  }

  private Set<Integer> bareAsString(TablePart part, List<Integer> needed) {
    return needed.stream()
        .flatMap(column -> columns.get(column).sources().stream())
        .filter(column -> spellsNullOtherwise() && (!staysText || column.isCast()))
        .map(column -> part.position(column.stored()))
        .collect(Collectors.toSet());
  }

  /** Returns the stored columns that these need, ascending. */
  List<Integer> storedOf(Collection<Integer> needed) {
    return Stream.concat(needed.stream(), filters.stream().flatMap(this::testedBy))
        .flatMap(this::storedIn)
        .distinct()
        .sorted()
        .toList();
  }

  /** Returns the stored columns that a column is made of. */
  public Stream<Integer> storedIn(int column) {
    return columns.get(column).sources().stream().map(ScanColumn::stored);
  }

  /** Returns the stored columns that one of the filters reads. */
  public Stream<Integer> storedBy(Map.Entry<Integer, Filter> test) {
    return testedBy(test).flatMap(this::storedIn);
  }

  /** Returns the one or two columns that one of the filters tests. */
  public Stream<Integer> testedBy(Map.Entry<Integer, Filter> test) {
    // Hidden columns may repeat a name, but they come last.
    return Stream.concat(
        Stream.of(test.getKey()),
        Stream.ofNullable(test.getValue().other())
            .map(other -> FileFilter.columnsNamed(other, schema()).get(0)));
  }

  /** Returns where a part's file has those of some stored columns that it has, ascending. */
  static List<Integer> positions(TablePart part, List<Integer> storedColumns) {
    return storedColumns.stream()
        .map(part::position)
        .filter(position -> position >= 0)
        .sorted()
        .toList();
  }

  private boolean isAsInFile(TablePart part, int index) {
    ScanColumn column = columns.get(index);
    int position = column.isAsStored() ? part.position(column.stored()) : -1;
    return position >= 0 && part.stored().schema().type(position).equals(column.operand().type());
  }

  /** Returns a part with as few rows as its connector can tell by the keys; null if it has none. */
  @Nullable TablePart narrowed(TablePart part) {
    StoredPart rows = part.stored();
    for (Map.Entry<Integer, KeyFilter> keys : keyFilters) {
      if (rows != null && isAsInFile(part, keys.getKey())) {
        rows = rows.withKeys(part.position(columns.get(keys.getKey()).stored()), keys.getValue());
      }
    }
    return rows == null ? null : part.with(rows);
  }

  private Scan.RangeTest rangeTest(TablePart part) {
    if (filters.isEmpty() && keyFilters.isEmpty()) {
      return Scan.RangeTest.ANY;
    }
    ListMultimap<Integer, BiPredicate<Slice, Slice>> byPosition = ArrayListMultimap.create();
    for (Map.Entry<Integer, Filter> filter : filters) {
      ScanColumn column = columns.get(filter.getKey());
      if (filter.getValue().other() == null && isAsInFile(part, filter.getKey())) {
        byPosition.put(
            part.position(column.stored()),
            new ColumnTest(filter.getValue(), column.operand())::mayPass);
      }
    }
    for (Map.Entry<Integer, KeyFilter> filter : keyFilters) {
      if (isAsInFile(part, filter.getKey())) {
        byPosition.put(
            part.position(columns.get(filter.getKey()).stored()), filter.getValue()::mayMatch);
      }
    }
    return (position, least, greatest) ->
        byPosition.get(position).stream().allMatch(test -> test.test(least, greatest));
  }

  /** Returns about the most memory that a reader of these columns needs. */
  public long readMemory(TableListing listing, Collection<Integer> wanted) {
    List<Integer> own = storedOf(wanted);
    return listing.parts().stream()
        .mapToLong(part -> part.stored().readMemory(positions(part, own)))
        .max()
        .orElse(0);
  }
}
