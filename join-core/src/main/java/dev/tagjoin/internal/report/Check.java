package dev.tagjoin.internal.report;

import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A rule that a run was held to, and how it fared.
 *
 * @param step from 1; 0 for a rule about the whole run
 * @param input the side of that step that it is about, or empty
 * @param limit null for a rule that has none
 * @param found null unless the rows were counted to the end
 */
record Check(
    String name,
    int step,
    String input,
    @Nullable Long limit,
    @Nullable Long found,
    Status status) {
  enum Status {
    PASSED,
    FAILED,
    /** The run stopped before it could tell. */
    UNDECIDED
  }

  /** {@code results} are those of the steps that finished. */
  static List<Check> of(
      Request request, List<StepResult> results, @Nullable JoinException failure) {
    List<Check> checks = new ArrayList<>();
    int steps = request.steps().size();
    for (int index = 0; index < steps; index++) {
      JoinSpec join = request.steps().get(index).join();
      boolean finished = index < results.size();
      for (int source = 0; source < join.size(); source++) {
        if (join.sources().get(source).mustBeUnique()) {
          boolean broken =
              failure instanceof CheckFailedException failed
                  && failed.check().equals(Checks.UNIQUE)
                  && failed.source().equals(join.name(source));
          checks.add(
              new Check(
                  Checks.UNIQUE,
                  index + 1,
                  join.sources().get(source).name(),
                  null,
                  null,
                  finished ? Status.PASSED : stopped(broken)));
        }
      }
      checks.add(
          limit(
              Checks.MAX_UNMATCHED,
              index + 1,
              join.sources().get(0).name(),
              join.checks().maxUnmatched(),
              finished ? results.get(index).total().sources[0].lone() : null,
              false));
    }
    boolean complete = results.size() == steps;
    Checks last = request.steps().get(steps - 1).join().checks();
    checks.add(
        limit(
            Checks.MAX_OUTPUT_ROWS,
            0,
            "",
            last.maxOutputRows(),
            complete ? results.get(steps - 1).total().outputRows : null,
            failure instanceof CheckFailedException failed
                && failed.check().equals(Checks.MAX_OUTPUT_ROWS)));
    if (last.maxBadRows() > 0) {
      checks.add(
          limit(
              Checks.MAX_BAD_ROWS,
              0,
              "",
              last.maxBadRows(),
              complete ? results.stream().mapToLong(step -> step.total().rejected()).sum() : null,
              failure instanceof BadRowException));
    }
    checks.removeIf(check -> Objects.equals(check.limit(), Checks.NO_LIMIT));
    return List.copyOf(checks);
  }

  private static Check limit(
      String name,
      int step,
      String input,
      long limit,
      @Nullable Long found,
      boolean stoppedTheRun) {
    return new Check(
        name,
        step,
        input,
        limit,
        found,
        found == null ? stopped(stoppedTheRun) : found > limit ? Status.FAILED : Status.PASSED);
  }

  private static Status stopped(boolean byThisRule) {
    return byThisRule ? Status.FAILED : Status.UNDECIDED;
  }
}
