package dev.tagjoin.internal.column;

import dev.tagjoin.internal.plan.PairTest;
import dev.tagjoin.internal.type.CommonType;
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
}
