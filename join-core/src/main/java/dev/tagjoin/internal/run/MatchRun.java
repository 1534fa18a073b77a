package dev.tagjoin.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.match.Handover;
import dev.tagjoin.internal.operator.match.Outcome;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.Rules;
import dev.tagjoin.internal.planner.Decision;
import dev.tagjoin.internal.planner.PlannedJob;
import dev.tagjoin.internal.report.MatchFindings;
import dev.tagjoin.internal.report.StepResult;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Runs the rules of a match, each in a job of its own, and a further job after one that has cut a
 * key into ranges. Only the last job writes the result, so it also copies the rows that the others
 * have finished.
 */
final class MatchRun {
  private final Request request;
  private final Rules rules;
  private final Planning planning;
  private final JobRun jobs;
  private final Folders folders;
  private final Configuration conf;
  private final List<List<StepResult>> byRule = new ArrayList<>();
  private final List<Path> settled = new ArrayList<>();

  /** Has the scratch folders that the next job reads, and that nothing needs after it. */
  private final List<Path> handedOver = new ArrayList<>();

  private int started;

  /** Plans the job of a request's one step. */
  interface Planning {
    PlannedJob of(Request request) throws IOException, InterruptedException;
  }

  MatchRun(Request request, Planning planning, JobRun jobs, Folders folders, Configuration conf) {
    this.request = request;
    this.planning = planning;
    this.jobs = jobs;
    this.folders = folders;
    this.conf = conf;
    rules = requireNonNull(request.rules());
  }

  /** Returns the plan of the first rule, which is all that is known before it has run. */
  static Decision explain(Decision first, Rules rules) {
    Stream<String> later =
        IntStream.range(1, rules.all().size())
            .mapToObj(
                index ->
                    Message.of(
                        "Rule %s: a further job, planned from the rows that rule %s leaves.",
                        index + 1, index));
    return first.withReasons(Stream.concat(first.reasons().stream(), later).toList());
  }

  /** Runs all jobs, and returns their counts as those of one step. */
  StepResult run() throws IOException, InterruptedException {
    List<Path> outputs = List.of();
    for (Rules.Rule rule : rules.all()) {
      Request.Step step =
          byRule.isEmpty() ? request.steps().get(0) : over(rule.step(), outputs, Outcome.LEFT_OVER);
      byRule.add(new ArrayList<>());
      PlannedJob job = planning.of(request.with(step));
      boolean cuts = !job.decisions().get(0).spreadKeys().isEmpty();
      outputs = new ArrayList<>(List.of(run(job, step, cuts)));
      if (cuts) {
        Request.Step uncut = over(rule.uncut(), outputs, Outcome.OPEN);
        outputs.add(run(planning.of(request.with(uncut)), uncut, false));
      }
    }
    return MatchFindings.merge(rules, byRule);
  }

  /** Returns a step that reads the rows with one outcome from the outputs of earlier jobs. */
  private Request.Step over(Request.Step step, List<Path> outputs, Outcome outcome)
      throws IOException {
    Request.Step reading = step;
    for (int source = 0; source < 2; source++) {
      String name = Handover.folderOf(outcome, source);
      List<Path> own = outputs.stream().map(output -> new Path(output, name)).toList();
      handedOver.addAll(own);
      reading = reading.withListing(source, CarriedRows.list(own, conf));
    }
    return reading;
  }

  /**
   * Runs one job, and returns the folder in which it has handed rows over, unless it is the last.
   */
  private Path run(PlannedJob job, Request.Step step, boolean cuts)
      throws IOException, InterruptedException {
    boolean isFirst = started == 0;
    boolean isLastRule = byRule.size() == rules.all().size();
    Path work = new Path(requireNonNull(folders.work()), "job-" + started++);
    Path rows = new Path(work, "rows");
    Path rejects = isFirst ? folders.rejects() : null;
    List<StepResult> results = byRule.get(byRule.size() - 1);
    if (isLastRule && !cuts) {
      job.addSettled(CarriedRows.list(settled, conf));
      results.addAll(
          jobs.run(
              job,
              request.output(),
              new Folders(
                  work, folders.result(), folders.unmatched(), rejects, folders.deferredMark())));
    } else {
      ResultTarget handover = new Handover(step.join().rowType(0).width(), isLastRule);
      results.addAll(jobs.run(job, handover, new Folders(work, rows, null, rejects, null)));
      settled.add(new Path(rows, Handover.SETTLED));
    }
    for (Path used : handedOver) {
      Storage.of(used, conf).delete(used, true);
    }
    handedOver.clear();
    return rows;
  }
}
