package dev.tagjoin.internal.report;

import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.result.JoinException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that has ended.
 *
 * @param results those of the steps that finished
 * @param failure the check that failed
 */
public record Run(
    Request request, Instant started, List<StepResult> results, @Nullable JoinException failure) {
  public boolean sawEveryRow() {
    return results.size() == request.steps().size();
  }
}
