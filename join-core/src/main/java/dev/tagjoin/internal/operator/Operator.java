package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.step.Needs;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Says what becomes of the rows that an exchange brings together by key. It travels to the tasks,
 * and each starts a {@link Matcher} of it.
 */
public interface Operator extends Serializable {
  /** Returns what the operator needs of an exchange of these sources. */
  Needs needs(List<SourceSpec> sources);

  /**
   * Starts one thread's choice, batch by batch, of the rows of a source that must be shuffled or
   * held. An operator may put one row in the place of several that have the same key.
   */
  default UnaryOperator<KeyedBatch> combiner(int source) {
    return UnaryOperator.identity();
  }

  /** Starts one task's share of the work, or the client's. */
  Matcher start(PlannedStep step, MatchOutput output);
}
