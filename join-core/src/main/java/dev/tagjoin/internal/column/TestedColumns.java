package dev.tagjoin.internal.column;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.plan.PairTest;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.ValueRule;
import java.io.IOException;

/** A {@link PairTest} with its two columns, and the type in which their values meet. */
record TestedColumns(PairTest test, ResultColumn left, ResultColumn right, CommonType common) {
  /** Binds a test, and refuses columns whose values it cannot compare. */
  static TestedColumns of(PairTest test, ResultColumn left, ResultColumn right, CommonTypes types)
      throws IOException {
    return new TestedColumns(test, left, right, new TestTypes(test, left, right, types).find());
  }

  ResultColumn columnOf(int side) {
    return side == 0 ? left : right;
  }

  ValueRule rule(Operand operand) {
    return new ValueRule(operand, common);
  }

  /** Returns a column's values as bytes that order as the values do. */
  Expression values(Operand operand, Expression cells) {
    return new Expression.Matched(cells, rule(operand));
  }

  /** Returns what {@link #values} gave as ordinals, which a text is not by itself. */
  static Expression asOrdinals(Expression values, CommonType common) {
    return common.form().isOrdinal() ? values : new Bound.OfText(values);
  }

  /** Lets the faults of some values name their column. */
  static Expression named(Expression values, ResultColumn column) {
    return new Expression.Named(values, "in " + Display.quoted(column.name()) + ", ", false);
  }
}
