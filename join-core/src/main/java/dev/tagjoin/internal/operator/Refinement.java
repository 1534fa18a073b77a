package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.vector.Batch;
import java.io.Serializable;
import java.util.function.UnaryOperator;

/** Changes the batches that an operator writes, as a comparison of their columns does. */
public interface Refinement extends Serializable {
  /** Starts one task's share, which adds what it finds to {@code counts}. */
  UnaryOperator<Batch> start(Tally counts);
}
