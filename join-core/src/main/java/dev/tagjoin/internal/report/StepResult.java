package dev.tagjoin.internal.report;

import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.planner.Decision;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.Reconciliation;
import org.jspecify.annotations.Nullable;

/**
 * What one step of a join did.
 *
 * @param jobs the Hadoop jobs that start with it; 0 if it ran in the job of the step before
 * @param reconciliation null unless the step pairs rows one to one
 */
public record StepResult(
    JoinSpec join,
    Decision decision,
    Tally total,
    long shuffleBytes,
    int jobs,
    @Nullable Reconciliation reconciliation) {}
