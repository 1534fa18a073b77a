package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.ValueRule;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares a value of the left row with one of the right. A test of a distance is two of these, one
 * for each end of the left value's reach.
 */
record TermComparison(Term left, Filter.Operator operator, Term right) {
  /**
   * A column's value in the type in which it is compared.
   *
   * @param reach null for the value itself; else the term is the end of that reach
   * @param sign -1 for the low end, and 1 for the high one
   */
  record Term(ResultColumn column, CommonType common, @Nullable Distance reach, int sign) {
    Term withoutReach() {
      return new Term(column, common, null, 0);
    }

    /** Returns the term for the cells of one of its column's origins. */
    Expression of(Operand operand, Expression cells) {
      Expression values = new Expression.Matched(cells, new ValueRule(operand, common));
      return reach == null ? values : new AxisValue.Within(values, reach, sign);
    }
  }

  static Stream<TermComparison> of(BoundCriterion tested) {
    Term right = new Term(tested.right(), tested.common(), null, 0);
    if (tested.test() instanceof Criterion.Compared compared) {
      Term left = new Term(tested.left(), tested.common(), null, 0);
      return Stream.of(new TermComparison(left, compared.operator(), right));
    }
    Distance reach = ((Criterion.Near) tested.test()).distance();
    return Stream.of(
        new TermComparison(
            new Term(tested.left(), tested.common(), reach, -1), Filter.Operator.AT_MOST, right),
        new TermComparison(
            new Term(tested.left(), tested.common(), reach, 1), Filter.Operator.AT_LEAST, right));
  }

  /** Returns whether the right value is an upper bound of the left. */
  boolean capsLeft() {
    return operator.needsOrder() && operator.admits(-1);
  }

  /** Returns whether the right value is a lower bound of the left. */
  boolean floorsLeft() {
    return operator.needsOrder() && operator.admits(1);
  }

  boolean admitsEqual() {
    return operator.admits(0);
  }
}
