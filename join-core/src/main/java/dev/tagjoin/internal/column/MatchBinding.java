package dev.tagjoin.internal.column;

import com.google.common.collect.ImmutableSet;
import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.Refinement;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.match.RuleOperator;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.Rules;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the rules of a match. A row carries its place in the input and the columns of all rules, so
 * that each rule's job can work out its own keys from the rows that are handed over.
 */
final class MatchBinding implements OperatorBinding {
  private final Expressions expressions;
  private final List<TableStep> rules = new ArrayList<>();
  private final List<LeftoverSample.Side> sides = new ArrayList<>();
  private final List<List<ResultColumn>> shown = new ArrayList<>();

  MatchBinding(
      LogicalPlan plan,
      TableStep first,
      ResultColumns result,
      CommonTypes types,
      Expressions expressions)
      throws IOException {
    this.expressions = expressions;
    for (Node.Keyed rule : first.node.rules()) {
      rules.add(rules.isEmpty() ? first : new TableStep(plan, rule, 0, 0, result, types));
    }
    for (int side = 0; side < 2; side++) {
      Set<ResultColumn> columns =
          new LinkedHashSet<>(first.columns.get(side).stream().limit(1).toList());
      List<LeftoverSample.Cell> compared = new ArrayList<>();
      for (TableStep rule : rules) {
        for (int part = 0; part < rule.key(side).size(); part++) {
          ResultColumn column = rule.key(side).get(part);
          columns.add(column);
          compared.add(cellOf(column, rule.matching.rule(side, part, column.own())));
        }
        for (BoundCriterion test : rule.tested) {
          columns.add(test.columnOf(side));
          compared.add(cellOf(test, side));
        }
      }
      shown.add(List.copyOf(columns));
      Carried place =
          expressions
              .projection()
              .carry(new Carried.Computed(side, placesOf(side), Layout.WHOLE), 0);
      sides.add(
          new LeftoverSample.Side(place, columns.stream().map(this::textOf).toList(), compared));
    }
  }

  private LeftoverSample.Cell textOf(ResultColumn column) {
    return cellOf(
        column,
        new ValueRule(expressions.operand(column.own()), CommonType.in(Form.TEXT, List.of())));
  }

  private LeftoverSample.Cell cellOf(BoundCriterion test, int side) {
    ResultColumn column = test.columnOf(side);
    return cellOf(column, new ValueRule(expressions.operand(column.own()), test.common()));
  }

  private LeftoverSample.Cell cellOf(ResultColumn column, ValueRule rule) {
    return new LeftoverSample.Cell(
        expressions.projection().carry(new Carried.Value(column.own()), 0), rule);
  }

  private static Expression placesOf(int side) {
    return new RuleOrder.Places(new Carried.Value(side, TableRows.PLACE));
  }

  /**
   * The first rule also reads the text of the later ones, so that a bad value is told with its
   * line.
   */
  @Override
  public KeyForm form(int side, KeyForm keyed) {
    List<LeftoverSample.Cell> cells = sides.get(side).compared();
    List<LeftoverSample.Cell> ofFirst = cells.subList(0, partsOf(rules.get(0)).size());
    List<Expression> checked =
        cells.stream()
            .distinct()
            .filter(
                cell ->
                    cell.rule().operand().isUntyped()
                        && !cell.rule().keepsCells()
                        && !ofFirst.contains(cell))
            .map(this::valuesOf)
            .toList();
    return ordered(keyed, rules.get(0), side, placesOf(side), checked);
  }

  private Expression valuesOf(LeftoverSample.Cell cell) {
    String name = cell.rule().operand().name();
    return Expression.Named.after(
        name,
        new Expression.Matched(new Expression.Read(cell.vector()), cell.rule()),
        rules.stream().anyMatch(rule -> rule.onlyCompares(name)));
  }

  private KeyForm ordered(
      KeyForm keyed, TableStep rule, int side, Expression places, List<Expression> checked) {
    List<Expression> values =
        rule.tested.stream()
            .map(test -> AxisValue.of(valuesOf(cellOf(test, side)), test.common()))
            .toList();
    return keyed.orderedBy(new Expression.Named(new RuleOrder(values, places, checked), "", false));
  }

  @Override
  public Set<Integer> columnsRead(int side) {
    return Stream.concat(
            shown.get(side).stream().map(column -> column.own().index()),
            Stream.of(TableRows.PLACE))
        .collect(ImmutableSet.toImmutableSet());
  }

  @Override
  public Operator operator(TableStep step, Conditions conditions, TableOutput output) {
    return operatorOf(0, true);
  }

  private RuleOperator operatorOf(int index, boolean mayCut) {
    List<Criterion> tests = rules.get(index).node.tests();
    return new RuleOperator(index + 1, tests, mayCut && RuleOperator.canCut(tests));
  }

  @Override
  public @Nullable Refinement refinement() {
    return refinementOf(0);
  }

  private @Nullable Refinement refinementOf(int index) {
    return index == rules.size() - 1
        ? new LeftoverSample(expressions.projection().after(0), sides)
        : null;
  }

  @Override
  public Rules rules(Request.Step first) {
    List<Rules.Rule> all = new ArrayList<>();
    for (TableStep rule : rules) {
      Settings given = Operation.MATCH.given(rule.node.settings()).with(Setting.SUFFIX, null);
      Stream<String> key = given.list(Setting.ON, Criterion.class).stream().map(Setting.ON::to);
      all.add(
          new Rules.Rule(
              stepOf(all.size(), true, first),
              stepOf(all.size(), false, first),
              partsOf(rule),
              Stream.concat(key, given.mentions().stream()).toList()));
    }
    return new Rules(
        all, shown.stream().map(side -> side.stream().map(ResultColumn::name).toList()).toList());
  }

  private static List<Rules.Part> partsOf(TableStep rule) {
    List<Rules.Part> parts = new ArrayList<>();
    for (Criterion key : rule.node.settings().list(Setting.ON, Criterion.class)) {
      ResultColumn.Origin left = rule.key(0).get(parts.size()).own();
      parts.add(new Rules.Part(key, rule.matching.rule(0, parts.size(), left).common().domain()));
    }
    rule.tested.forEach(test -> parts.add(new Rules.Part(test.test(), test.common().domain())));
    return parts;
  }

  /** Returns a rule's step over rows that are handed over. It has the checks of the first. */
  private Request.Step stepOf(int index, boolean mayCut, Request.Step first) {
    TableStep rule = rules.get(index);
    List<SourceSpec> sources = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      SourceSpec read = first.join().sources().get(side);
      Projection.Part rows = expressions.projection().ofInput(side);
      Expression places = new Expression.Read(sides.get(side).place());
      KeyForm form = ordered(rule.matching.formOfInput(side), rule, side, places, List.of());
      sources.add(
          new SourceSpec(
              read.name(),
              new CarriedRows(new TableLink(rows, rows, form, read.input().unmatched()))));
    }
    return new Request.Step(
        new JoinSpec(
            sources,
            operatorOf(index, mayCut),
            refinementOf(index),
            rule.matching.style(),
            first.join().checks(),
            null,
            ""),
        first.inputs(),
        rule.keyNames(0),
        first.tuning(),
        List.of());
  }
}
