package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.step.Needs;
import java.io.Serializable;
import java.util.List;

/**
 * Says what becomes of the rows that an exchange brings together by key. It travels to the tasks,
 * and each starts a {@link Matcher} of it.
 */
public interface Operator extends Serializable {
  /** Returns what the operator needs of an exchange of these sources. */
  Needs needs(List<SourceSpec> sources);

  /** Starts one task's share of the work, or the client's. */
  Matcher start(PlannedStep step, MatchOutput output);
}
