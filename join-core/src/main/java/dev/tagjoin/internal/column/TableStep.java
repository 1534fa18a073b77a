package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.join.Yield;
import dev.tagjoin.internal.plan.Axis;
import dev.tagjoin.internal.plan.BoundStep;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sides of one step of a join of tables, and how they are matched. */
final class TableStep {
  /** Stands for the result so far in the place of an input. */
  static final int SO_FAR = -1;

  final int index;
  final Node.Keyed node;

  /** Each side's input. */
  final List<Integer> inputs;

  /** Lists the columns that each side shows. */
  final List<List<ResultColumn>> columns;

  final KeyTypeResolver matching;

  /** Pairs the sides' columns if the step compares them. */
  final @Nullable ColumnPairing pairing;

  final List<BoundCriterion> tested = new ArrayList<>();

  // For each side, its key's columns and then its axis's.
  private final List<List<ResultColumn>> matched = new ArrayList<>();
  private final int keyWidth;

  /** Binds so many of a join's first steps. Each adds its columns to {@code result}. */
  static List<TableStep> first(
      int count, LogicalPlan plan, ResultColumns result, CommonTypes commonTypes)
      throws IOException {
    List<TableStep> steps = new ArrayList<>();
    List<Integer> firstInputs = firstInputs(plan);
    for (Node.Keyed own : plan.steps().subList(0, count)) {
      TableStep step =
          new TableStep(
              plan, own, steps.size(), firstInputs.get(steps.size()), result, commonTypes);
      steps.add(step);
      boolean addsColumns =
          !own.operation().is(Operation.Use.REWRITES) && Yield.of(own.type()) == Yield.COMBINATIONS;
      for (int side = 1; addsColumns && side < step.inputs.size(); side++) {
        result.join(
            step.inputs.get(side),
            own,
            step.key(0),
            step.key(side),
            plan.projection().has(Setting.MERGE));
      }
    }
    return steps;
  }

  /** Returns the first own input of each step, and then the number of inputs. */
  static List<Integer> firstInputs(LogicalPlan plan) {
    List<Integer> firsts = new ArrayList<>(List.of(0));
    plan.steps().forEach(step -> firsts.add(firsts.get(firsts.size() - 1) + step.scans().size()));
    return firsts;
  }

  /**
   * {@code result} is that of the steps before, and {@code firstInput} the step's first own table.
   */
  TableStep(
      LogicalPlan plan,
      Node.Keyed node,
      int index,
      int firstInput,
      ResultColumns result,
      CommonTypes commonTypes)
      throws IOException {
    this.index = index;
    List<InputTable> tables = commonTypes.tables();
    this.node = node;
    inputs =
        index == 0
            ? IntStream.range(0, plan.steps().get(0).scans().size()).boxed().toList()
            : List.of(SO_FAR, firstInput);
    columns =
        inputs.stream()
            .map(input -> input == SO_FAR ? result.all() : result.shownIn(input))
            .toList();
    int named = keyNames(inputs.size() - 1, tables).size();
    boolean isWholeRow = node.operation().is(Operation.Use.COMPARES) && named == 0;
    BiFunction<Integer, String, ResultColumn> find =
        (side, name) -> {
          int input = inputs.get(side);
          return input == SO_FAR
              ? result.find(name, "the result so far")
              : result.of(input, tables.get(input).find(name));
        };
    for (int side : IntStream.range(0, inputs.size()).toArray()) {
      List<String> names = new ArrayList<>(keyNames(side, tables));
      Arguments.require(
          names.size() == named
              && (named > 0 || isWholeRow || !Axis.of(node).isEmpty() || !node.tests().isEmpty()),
          "Every table needs the same number of key columns, at least one.");
      names.addAll(Axis.of(node).columnsOf(side));
      matched.add(names.stream().map(name -> find.apply(side, name)).toList());
    }
    for (Criterion test : node.tests()) {
      requireNoValue(test, tables);
      tested.add(
          BoundCriterion.of(
              test, find.apply(0, test.left()), find.apply(1, test.right()), commonTypes));
    }
    pairing =
        plan.projection().has(Setting.COMPARE) && index == plan.steps().size() - 1
            ? pair(named, plan.projection(), commonTypes)
            : null;
    if (isWholeRow) {
      matchWholeRows(plan.projection(), requireNonNull(pairing), tables);
    }
    keyWidth = isWholeRow ? matched.get(0).size() : named;
    matching =
        new KeyTypeResolver(commonTypes, node, matched, keyWidth, isWholeRow ? pairing : null);
  }

  /** Returns the names that the user gave a side's key. A rule of a match has its own. */
  private List<String> keyNames(int side, List<InputTable> tables) {
    if (node.operation() == Operation.MATCH) {
      return node.settings().list(Setting.ON, Criterion.class).stream()
          .map(key -> key.columnOf(side))
          .toList();
    }
    return inputs.get(side) == SO_FAR
        ? node.settings().list(Setting.THEN, String.class)
        : tables.get(inputs.get(side)).options().keys();
  }

  /**
   * Refuses a test such as {@code qty>2}, which is far more often meant as a value than as column
   * 2.
   */
  private void requireNoValue(Criterion test, List<InputTable> tables) {
    for (int side = 0; test instanceof Criterion.Compared && side < 2; side++) {
      String word = test.columnOf(side);
      boolean hasNames = tables.get(Math.max(0, inputs.get(side))).options().text().header();
      Arguments.require(
          !hasNames
              || Numbers.parse(word) == null
              || columns.get(side).stream().anyMatch(column -> column.name().strip().equals(word)),
          "%s compares two columns by their names, and none is named %q. To test a column against a value, use %s.",
          Setting.IF,
          word,
          Setting.WHERE);
    }
  }

  private ColumnPairing pair(int named, Settings settings, CommonTypes commonTypes) {
    Arguments.require(
        Yield.of(node.type()) == Yield.COMBINATIONS && inputs.size() == 2,
        "%s needs a left and a right row side by side: two inputs, and no semi or anti join.",
        Setting.COMPARE);
    IntFunction<List<ResultColumn>> others =
        side ->
            columns.get(side).stream()
                .filter(column -> !matched.get(side).subList(0, named).contains(column))
                .toList();
    return new ColumnPairing(others.apply(0), others.apply(1), settings, commonTypes);
  }

  private void matchWholeRows(Settings settings, ColumnPairing all, List<InputTable> tables) {
    Arguments.require(
        !settings.has(Setting.WITHIN),
        "%s applies to pairs of rows, which only a key can make. Name one with %s.",
        Setting.WITHIN,
        Setting.ON);
    Arguments.require(
        !all.pairs().isEmpty() || tables.stream().anyMatch(InputTable::isEmpty),
        "The tables have no column of the same name. Pair some with " + Setting.PAIR + ".");
    IntStream.range(0, 2)
        .forEach(
            side -> matched.set(side, all.pairs().stream().map(pair -> pair.get(side)).toList()));
    all.leaveToKey();
  }

  List<ResultColumn> key(int side) {
    return matched.get(side).subList(0, keyWidth);
  }

  /** Returns the columns of a side's input that it is matched by. */
  List<Integer> matchedColumns(int side) {
    return Stream.concat(
            matched.get(side).stream(), tested.stream().map(test -> test.columnOf(side)))
        .map(column -> column.own().index())
        .toList();
  }

  BoundStep.Key boundKey() {
    return new BoundStep.Key(matching.style(), keyNames(0), matching::encode);
  }

  List<String> keyNames(int side) {
    return key(side).stream().map(ResultColumn::name).toList();
  }

  /**
   * Returns whether a column of this name is tested, and only by comparisons, which text can serve
   * too.
   */
  boolean onlyCompares(String column) {
    List<BoundCriterion> own =
        tested.stream()
            .filter(test -> test.left().name().equals(column) || test.right().name().equals(column))
            .toList();
    return !own.isEmpty()
        && own.stream().allMatch(test -> test.test() instanceof Criterion.Compared);
  }
}
