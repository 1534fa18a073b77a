package dev.tagjoin;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.base.keys.Seconds;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.base.spec.SourceSpec;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.join.KeyRule;
import dev.tagjoin.internal.data.join.ResultOptions;
import dev.tagjoin.internal.data.join.TableLayout;
import dev.tagjoin.internal.data.join.TableResult;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Joins delimited tables into another, passing values through as bytes. The result has the left's
 * columns, then each other table's without its key columns; a clashing name gets {@code _right}.
 * Reports call the tables {@code left}, {@code right}, {@code input3} and so on.
 */
public final class TableJoin extends JoinSettings<TableJoin> {
  private final JoinType type;
  private final List<Table> tables;
  private List<Integer> primary = List.of();
  private List<KeyType> keyTypes = List.of(KeyType.TEXT);
  private boolean trim;
  private boolean ignoreCase;
  private List<String> selected = List.of();
  private boolean keepKeys;
  private boolean indicator;
  private List<String> timeColumns = List.of();
  private @Nullable Direction direction;
  private @Nullable BigDecimal tolerance;
  private @Nullable TableSink sink;

  private TableJoin(JoinType type, List<Table> tables) {
    this.type = type;
    this.tables = tables;
  }

  /** Starts a join. Three or more tables can be joined as inner, left or full. */
  public static TableJoin of(JoinType type, Table left, Table right, Table... more) {
    Arguments.require(
        more.length + 2 <= JoinSpec.MAX_SOURCES,
        "A join has at most " + JoinSpec.MAX_SOURCES + " inputs.");
    Arguments.require(
        more.length == 0 || EnumSet.of(JoinType.INNER, JoinType.LEFT, JoinType.FULL).contains(type),
        "Three or more inputs are joined as inner, left or full, not as "
            + Display.name(type)
            + ".");
    return new TableJoin(type, List.copyOf(Lists.asList(left, right, more)));
  }

  /** Ignores spaces around keys. */
  public TableJoin trim() {
    trim = true;
    return this;
  }

  /** Ignores the case of keys, in any script. */
  public TableJoin ignoreCase() {
    ignoreCase = true;
    return this;
  }

  /** Sets how the key columns are read: one type for each, or one for all. The default is text. */
  public TableJoin keyTypes(KeyType... types) {
    keyTypes = List.of(types);
    return this;
  }

  /** Writes only these columns of the result, in this order. The others never enter the shuffle. */
  public TableJoin select(String... columns) {
    selected = List.of(columns);
    return this;
  }

  /** Keeps every table's own key columns. By default they are merged into the left's. */
  public TableJoin keepKeys() {
    keepKeys = true;
    return this;
  }

  /**
   * Adds a column {@code _source}: {@code both}, or the names of the tables that the row came from.
   */
  public TableJoin indicator() {
    indicator = true;
    return this;
  }

  /**
   * Gives each left row the one right row of its key that is closest in these columns, which hold
   * numbers or times. An empty time matches nothing.
   */
  public TableJoin asOf(String leftColumn, String rightColumn, Direction choice) {
    Arguments.require(tables.size() == 2, Setting.AS_OF + " takes exactly two inputs.");
    timeColumns = List.of(leftColumn, rightColumn);
    direction = choice;
    return this;
  }

  /**
   * Sets the farthest that an as-of partner may be, inclusive; for times, in seconds. The default
   * is no limit.
   */
  public TableJoin tolerance(BigDecimal distance) {
    tolerance = Arguments.tolerance(distance);
    return this;
  }

  /** Sets the tolerance for times. */
  public TableJoin tolerance(Duration distance) {
    return tolerance(Seconds.of(distance));
  }

  /**
   * Names the tables that arrive first, in this order. The others follow from the smallest to the
   * largest. All but the last are held.
   */
  public TableJoin primary(Table... first) {
    primary = Arrays.stream(first).map(tables::indexOf).distinct().toList();
    Arguments.require(!primary.contains(-1), "A primary table must be one of the join's.");
    return this;
  }

  /** Sets where the result goes. */
  public TableJoin writeTo(TableSink target) {
    sink = target;
    return this;
  }

  @Override
  TableJoin self() {
    return this;
  }

  @Override
  Request request(Configuration conf) throws IOException {
    Arguments.require(sink != null, "The join has no output. Call writeTo(...).");
    Arguments.require(
        direction != null || tolerance == null,
        Setting.TOLERANCE + " needs " + Setting.AS_OF + ".");
    TableSink target = requireNonNull(sink);
    KeyRule keys = keyRule();
    List<TableLayout> layouts = new ArrayList<>();
    for (Table table : tables) {
      layouts.add(TableLayout.read(nameOf(layouts.size()), table.options(), conf));
    }
    Request.Handling handling = handling();
    TableResult result =
        new TableResult(
            layouts,
            type,
            new ResultOptions(
                selected,
                keepKeys,
                indicator,
                target.delimiter,
                target.spreadsheet,
                handling.unmatched() != null));
    List<RowFormat> formats = result.formats(keys, timeColumns);
    List<SourceSpec> sources =
        IntStream.range(0, tables.size())
            .mapToObj(
                index ->
                    new SourceSpec(
                        nameOf(index),
                        formats.get(index),
                        MatchRule.isRequired(type, index),
                        tables.get(index).isUnique(),
                        direction != null))
            .toList();
    MatchRule rule =
        new MatchRule(MatchRule.Yield.of(type), MatchRule.Pick.ALL, null, direction, tolerance);
    return new Request(
        new JoinSpec(sources, rule, keys.style(), checks(), target.output(result, conf)),
        layouts.stream().<Listing>map(TableLayout::listing).toList(),
        tuning(primary, parts -> keys.encode(parts.stream().map(Object::toString).toList())),
        target.destination(result, conf),
        handling,
        layouts.stream().flatMap(layout -> layout.notes().stream()).toList());
  }

  private static String nameOf(int index) {
    return index == 0 ? "left" : index == 1 ? "right" : "input" + (index + 1);
  }

  private KeyRule keyRule() {
    int width = tables.get(0).options().keys().size();
    Arguments.require(
        width > 0 && tables.stream().allMatch(table -> table.options().keys().size() == width),
        "Every table needs the same number of key columns, at least one.");
    Arguments.require(
        keyTypes.size() == 1 || keyTypes.size() == width,
        Setting.KEY_TYPES
            + " gives "
            + Display.count(keyTypes.size(), "type")
            + " for "
            + Display.count(width, "key column")
            + ". Give one for each, or one for all.");
    return new KeyRule(
        keyTypes.size() == 1 ? Collections.nCopies(width, keyTypes.get(0)) : keyTypes,
        trim,
        ignoreCase,
        nullsMatch);
  }
}
