package dev.tagjoin.internal.column;

import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.type.CommonType;
import java.io.IOException;

/** A {@link Criterion} with its two columns, and the type in which their values meet. */
record BoundCriterion(Criterion test, ResultColumn left, ResultColumn right, CommonType common) {
  /** Binds a test, and refuses columns whose values it cannot compare. */
  static BoundCriterion of(Criterion test, ResultColumn left, ResultColumn right, CommonTypes types)
      throws IOException {
    return new BoundCriterion(
        test, left, right, new CriterionTypes(test, left, right, types).find());
  }

  ResultColumn columnOf(int side) {
    return side == 0 ? left : right;
  }
}
