package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.operator.join.PairCondition;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.step.Bounds;
import dev.tagjoin.internal.step.Uniqueness;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.JoinType;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of a {@link LogicalPlan}. Columns are still the names that the user gave. */
public sealed interface Node {
  List<Node> inputs();

  Node withInputs(List<Node> others);

  /** Returns the tree after a change to each node. A node's inputs are changed before it. */
  default Node rewrite(UnaryOperator<Node> change) {
    return change.apply(withInputs(inputs().stream().map(input -> input.rewrite(change)).toList()));
  }

  /** Returns the tree's nodes of one kind, each after its inputs. */
  default <N extends Node> List<N> all(Class<N> kind) {
    Stream<N> own = kind.isInstance(this) ? Stream.of(kind.cast(this)) : Stream.of();
    return Stream.concat(inputs().stream().flatMap(input -> input.all(kind).stream()), own)
        .toList();
  }

  /**
   * Returns the first node of a kind from this one down to the scan or step that gives its rows.
   */
  default <N extends Node> Optional<N> first(Class<N> kind) {
    if (kind.isInstance(this)) {
      return Optional.of(kind.cast(this));
    }
    return this instanceof Unary unary ? unary.input().first(kind) : Optional.empty();
  }

  /** Returns what is demanded of the keys of its rows, or null if they may repeat. */
  default @Nullable Uniqueness uniqueness() {
    return first(Unique.class).map(Unique::demand).orElse(null);
  }

  /** A node with one input. */
  sealed interface Unary extends Node {
    Node input();

    @Override
    default List<Node> inputs() {
      return List.of(input());
    }
  }

  /**
   * Reads an input.
   *
   * @param name unique in the plan
   * @param table null for records that the user's own code reads
   * @param key the names of the columns by which it is matched; none if the user's code has a part
   *     in the key
   * @param required the columns beside the key that the table must have
   * @param mentioned names that the plan uses. One such as {@code user.id} becomes a further column
   *     if it is a field here.
   * @param filters the tests that it applies if it has their columns
   * @param keyLimits lets it leave out the files and row groups that have none of these keys
   */
  record Scan(
      String name,
      @Nullable TableOptions table,
      List<String> key,
      List<String> required,
      List<String> mentioned,
      List<Filter> filters,
      List<KeyLimit> keyLimits)
      implements Node {

    public Scan(String name, @Nullable TableOptions table) {
      this(name, table, table == null ? List.of() : table.keys(), List.of());
    }

    public Scan(
        String name, @Nullable TableOptions table, List<String> key, List<String> required) {
      this(name, table, key, required, List.of(), List.of(), List.of());
    }

    /** Returns the scan with further required columns, and with the names that the plan uses. */
    public Scan withColumns(List<String> alsoRequired, List<String> used) {
      List<String> all = Stream.concat(required.stream(), alsoRequired.stream()).toList();
      return new Scan(name, table, key, all, List.copyOf(used), filters, keyLimits);
    }

    /** Returns the scan with further filters. */
    public Scan withFilters(List<Filter> tests) {
      List<Filter> all = Stream.concat(filters.stream(), tests.stream()).toList();
      return new Scan(name, table, key, required, mentioned, all, keyLimits);
    }

    public Scan withKeyLimits(List<KeyLimit> limits) {
      return new Scan(name, table, key, required, mentioned, filters, limits);
    }

    @Override
    public List<Node> inputs() {
      return List.of();
    }

    @Override
    public Node withInputs(List<Node> others) {
      return this;
    }
  }

  /**
   * Says that a row gives no result unless its value in {@code column} is among the values of one
   * key column of another scan. {@code part} counts that scan's key columns from 0.
   */
  record KeyLimit(String column, String scan, int part) {}

  /** Keeps the rows that pass those of the tests whose columns they have. */
  record Where(Node input, List<Filter> tests) implements Unary {
    @Override
    public Node withInputs(List<Node> others) {
      return new Where(others.get(0), tests);
    }
  }

  /**
   * One step: it brings its inputs' rows together by key, and hands them to an operator.
   *
   * @param required for each input, whether every row of the result needs a row of it
   * @param settings how keys are read and partners are found
   * @param options what only this operation takes
   */
  record Keyed(
      Operation operation,
      JoinType type,
      List<Boolean> required,
      Settings settings,
      Settings options,
      List<Node> inputs)
      implements Node {

    @Override
    public Node withInputs(List<Node> others) {
      return new Keyed(operation, type, required, settings, options, others);
    }

    /** Returns its inputs' scans. The result of an earlier step has none. */
    public List<Scan> scans() {
      return inputs.stream().flatMap(input -> input.first(Scan.class).stream()).toList();
    }

    public boolean has(Setting setting) {
      return settings.has(setting);
    }

    public Search search() {
      return settings.get(Setting.SEARCH, Search.class, Search.Among.ALL);
    }

    public List<Criterion> tests() {
      return Criterion.allOf(settings);
    }

    /** Returns the step once for each of its rules, with the settings of that rule. */
    public List<Keyed> rules() {
      return Stream.concat(Stream.of(settings), options.list(Setting.ELSE, Settings.class).stream())
          .map(rule -> new Keyed(operation, type, required, rule, Settings.NONE, inputs))
          .toList();
    }

    /** Returns the columns of a side that its axis, its conditions and its rules name. */
    public List<String> pairedColumns(int side) {
      Stream<String> tested =
          rules().stream()
              .flatMap(
                  rule ->
                      Stream.concat(
                          rule.settings.list(Setting.ON, Criterion.class).stream(),
                          rule.tests().stream()))
              .map(test -> test.columnOf(side));
      return Stream.concat(Axis.of(this).columnsOf(side).stream(), tested).distinct().toList();
    }

    public Bounds bounds() {
      return new Bounds(
          settings.get(Setting.CLOSED, Closed.class, Closed.BOTH), has(Setting.OPEN_ENDS));
    }

    public JoinOperator asJoin(@Nullable PairCondition condition) {
      return new JoinOperator(type, required, search(), condition);
    }
  }

  /** Checks that no key of a step's input repeats. */
  record Unique(Node input, Uniqueness demand) implements Unary {
    @Override
    public Node withInputs(List<Node> others) {
      return new Unique(others.get(0), demand);
    }
  }

  /** Moves a step's checks of its first input into a pass of their own, which runs before it. */
  record CheckedApart(Node input) implements Unary {
    @Override
    public Node withInputs(List<Node> others) {
      return new CheckedApart(others.get(0));
    }
  }

  /**
   * Fails the run if there are too many rows. Below a step it counts the rows of its input that
   * find no partner, and below the write all rows.
   */
  record AtMost(Node input, long most) implements Unary {
    @Override
    public Node withInputs(List<Node> others) {
      return new AtMost(others.get(0), most);
    }
  }

  /** Chooses, names and compares the result's columns. A user's own functions run in the sink. */
  record Project(Node input, Settings settings) implements Unary {
    @Override
    public Node withInputs(List<Node> others) {
      return new Project(others.get(0), settings);
    }
  }

  /**
   * Writes the result.
   *
   * @param table null unless the builder writes a table of columns
   * @param takesRowsBack whether the rows of an attempt that is given up can be dropped
   */
  record Write(Node input, @Nullable SinkOptions table, WriteMode mode, boolean takesRowsBack)
      implements Unary {
    @Override
    public Node withInputs(List<Node> others) {
      return new Write(others.get(0), table, mode, takesRowsBack);
    }
  }

  /** Shows the client a sample of each input, and runs no job. */
  record Sample(List<Node> inputs) implements Node {
    @Override
    public Node withInputs(List<Node> others) {
      return new Sample(others);
    }
  }
}
