package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.vector.Batch;
import java.io.Serializable;

/** A further condition on a left and a right row of one key. */
public interface PairCondition extends Serializable {
  /**
   * Tests each row of a batch, which has the columns of the left side and then of the right.
   *
   * @param onRow to be run before each row is tested
   */
  void test(Batch pairs, boolean[] holds, Runnable onRow) throws Exception;

  /** Returns whether it may also be tried on pairs that turn out not to matter. */
  default boolean isHarmless() {
    return false;
  }
}
