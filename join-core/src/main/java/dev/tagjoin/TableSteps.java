package dev.tagjoin;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.column.TableBinding;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.join.JoinOperator;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.internal.step.Uniqueness;
import dev.tagjoin.option.Feed;
import dev.tagjoin.option.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tables, steps and sink that a builder of tables has been given. It makes their plan. */
final class TableSteps {
  private final List<Table> tables = new ArrayList<>();
  private final List<StepBuilder<List<Table>>> steps = new ArrayList<>();
  private @Nullable TableSink sink;

  /** Adds a step. A later step's inputs are those beside the result so far. */
  StepBuilder<List<Table>> add(JoinType type, List<Table> inputs) {
    for (Table table : inputs) {
      Arguments.require(
          tables.size() < JoinSpec.MAX_SOURCES,
          "A join has at most " + JoinSpec.MAX_SOURCES + " inputs. " + TableBinding.ONE_TABLE);
      Arguments.require(
          !tables.contains(table),
          "One Table is given twice, and it has only one key. For a self join, make another with copy().");
      tables.add(table);
      table.freeze();
    }
    steps.add(new StepBuilder<>(type, inputs));
    return last();
  }

  StepBuilder<List<Table>> last() {
    return steps.get(steps.size() - 1);
  }

  void primary(Table... first) {
    Arguments.require(
        tables.containsAll(List.of(first)), "A primary table must be one of the join's.");
    last().primary(List.of(first), last().own(), steps.size() - 1);
  }

  void writeTo(TableSink target) {
    sink = target;
  }

  /**
   * Returns the plan of a run.
   *
   * @param options what only the operation takes
   */
  LogicalPlan plan(RunSettings<?> run, Operation operation, Settings options) {
    Arguments.require(sink != null, "The join has no output. Call writeTo(...).");
    List<Filter> tests = run.settings.peek().list(Setting.WHERE, Filter.class);
    Node.Keyed result = null;
    for (StepBuilder<List<Table>> step : steps) {
      List<Node> inputs = new ArrayList<>(result == null ? List.of() : List.of(result));
      step.own().forEach(table -> inputs.add(read(table, operation, tests, options)));
      List<Boolean> required =
          IntStream.range(0, inputs.size())
              .mapToObj(side -> JoinOperator.isRequired(step.type(), side))
              .toList();
      result = step.build(operation, inputs, required, options);
    }
    return run.write(requireNonNull(result), requireNonNull(sink).options(), true);
  }

  private Node read(Table table, Operation operation, List<Filter> tests, Settings own) {
    int input = tables.indexOf(table);
    TableOptions options = table.options();
    // A comparison must see every column and every row, and a table that is written again must keep
    // them. A row of separators alone among changes is no change.

    if (!operation.is(Operation.Use.MATCHES)) {
      options = options.with(Setting.PARTITIONS, true);
      options =
          operation.is(Operation.Use.REWRITES) && input == 1
              ? options.with(Setting.FEED, own.get(Setting.FEED, Feed.class))
              : options.with(Setting.KEEP_EMPTY_ROWS, true);
    }
    Node rows = new Node.Scan(TableBinding.nameOf(input), options);
    rows = tests.isEmpty() ? rows : new Node.Where(rows, tests);
    Uniqueness demand =
        operation == Operation.FOLD && input == 0
            ? TableApply.ONE_ROW_A_KEY
            : table.isUnique() ? Uniqueness.ASKED : null;
    return demand == null ? rows : new Node.Unique(rows, demand);
  }
}
