package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.vector.Batch;
import java.io.Serializable;

/** A further condition on a left and a right row of one key. */
public interface PairCondition extends Serializable {
  /** Tests a batch of one row, which has the columns of the left side and then of the right. */
  boolean holds(Batch pair) throws Exception;
}
