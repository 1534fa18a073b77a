package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.operator.join.PairCondition;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.option.Closed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the conditions of a join's step. The narrowest of them become intervals for the search,
 * unless the step has its own. The others are tested on the candidates that the search finds.
 */
final class Conditions {
  private final TableStep step;
  private final Expressions expressions;
  private final @Nullable Narrowing narrowing;
  private final List<VectorComparisons.Test> rest = new ArrayList<>();

  Conditions(TableStep step, CommonTypes types, Expressions expressions) throws IOException {
    this.step = step;
    this.expressions = expressions;
    // The rules of a match test their pairs themselves.
    boolean isJoin = step.node.operation() == Operation.JOIN;
    List<TermComparison> tests =
        isJoin ? step.tested.stream().flatMap(TermComparison::of).distinct().toList() : List.of();
    narrowing =
        isJoin && step.node.search() == Search.Among.NARROWED
            ? new PairSample(types).narrowest(Narrowing.allOf(tests))
            : null;
    for (TermComparison test : tests) {
      if (narrowing == null || !narrowing.isExact() || !narrowing.tests().contains(test)) {
        boolean areWhole = areWhole(test);
        rest.add(
            new VectorComparisons.Test(
                carry(0, test.left(), areWhole),
                test.operator(),
                carry(1, test.right(), areWhole)));
      }
    }
  }

  /** Returns whether both values are stored as longs of one unit, and so need no conversion. */
  private boolean areWhole(TermComparison test) {
    List<Operand> operands =
        Stream.of(test.left(), test.right())
            .flatMap(term -> term.column().origins().stream())
            .map(expressions::operand)
            .toList();
    return test.left().reach() == null
        && operands.get(0).type().layout() == Layout.WHOLE
        && operands.get(0).nullTokens().isEmpty()
        && operands.stream().allMatch(operands.get(0)::readsLike);
  }

  private Carried carry(int side, TermComparison.Term term, boolean isWhole) {
    Layout layout = isWhole ? Layout.WHOLE : Layout.BYTES;
    Expression values = new Expression.Required(valuesOf(side, term, isWhole));
    int input = step.inputs.get(side);
    return expressions
        .projection()
        .carry(
            input == TableStep.SO_FAR
                ? new Carried.Linked(step.inputs.get(1) - 1, step.index, values, layout)
                : new Carried.Computed(input, values, layout),
            step.index);
  }

  private Expression valuesOf(int side, TermComparison.Term term, boolean isWhole) {
    boolean isSoFar = step.inputs.get(side) == TableStep.SO_FAR;
    Function<ResultColumn.Origin, Expression> value =
        origin -> {
          Expression cells =
              isSoFar
                  ? expressions.read(origin, step.index - 1)
                  : new Expression.Read(new Carried.Value(origin));
          return isWhole ? cells : term.of(expressions.operand(origin), cells);
        };
    return Expression.Named.after(
        term.column().name(),
        expressions.firstOf(
            term.column().origins(), isWhole ? Layout.WHOLE : Layout.BYTES, step.index - 1, value),
        step.onlyCompares(term.column().name()));
  }

  /** Returns a side's form with its place on the axis, if the conditions give it one. */
  KeyForm placing(int side, KeyForm form) {
    if (narrowing == null) {
      return form;
    }
    Narrowing.Span span = narrowing.spanOf(side);
    TermComparison.Term middle = span.middle();
    if (middle != null) {
      return form.along(
          List.of(boundOf(side, middle, 0)), Closed.BOTH, requireNonNull(span.low()).reach());
    }
    Expression low = boundOf(side, span.low(), -1);
    Expression high = boundOf(side, span.high(), 1);
    return form.along(
        List.of(
            low,
            narrowing.isExact()
                ? high
                : new AxisValue.Greater(boundOf(side, span.low(), -1), high)),
        span.closed(),
        null);
  }

  private Expression boundOf(int side, TermComparison.@Nullable Term term, int sign) {
    return term == null
        ? new AxisValue.Endless(sign)
        : AxisValue.of(valuesOf(side, term, false), term.common());
  }

  /** Returns what tests the candidates, or null if all of them are partners. */
  @Nullable PairCondition onCandidates() {
    return rest.isEmpty()
        ? null
        : new VectorComparisons(List.copyOf(rest), expressions.projection().after(step.index));
  }
}
