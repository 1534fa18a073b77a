package dev.tagjoin.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.JobBuilder;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.NoOutput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.InputSamples;
import dev.tagjoin.internal.planner.JobPlanner;
import dev.tagjoin.internal.planner.PlannedJob;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.report.Run;
import dev.tagjoin.internal.report.StepResult;
import dev.tagjoin.internal.report.Totals;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.TooManyBadRows;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.task.TaskSpec;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** One join, from the user's request to its plan, its job or its report. */
record JoinRun(Platform platform, RunContext context, Request request, Instant started) {
  JoinPlan explain() throws IOException, InterruptedException {
    RunOutputs.checkMode(request);
    return request.rules() == null
        ? planner(true).explain()
        : MatchRun.explain(planner(true).plan(0, null).decisions().get(0), request.rules());
  }

  /** A job that needs no client beside it. */
  Job job() throws IOException, InterruptedException {
    Request.Handling handling = request.handling();
    Checks checks = request.steps().get(0).join().checks();
    boolean limitsTotals =
        checks.maxUnmatched() != Checks.NO_LIMIT
            || checks.maxOutputRows() != Checks.NO_LIMIT
            || (checks.maxBadRows() != 0 && checks.maxBadRows() != Checks.NO_LIMIT);
    if (limitsTotals
        || handling.mode() != WriteMode.CREATE
        || handling.unmatched() != null
        || handling.rejects() != null
        || handling.report() != null
        || request.destination().needsClient()
        || request.steps().size() > 1) {
      throw new InvalidJoinException(
          "A Job alone cannot limit totals, overwrite or append, write side outputs or a report,"
              + " make one file or stream, commit to a table, or run a chain. Use run().");
    }
    RunOutputs.checkApart(request, platform.conf());
    PlannedJob planned = planner(false).plan(0, null);
    Path result = request.destination().location();
    Folders folders =
        new Folders(null, result == null ? null : Storage.resolve(result, platform.conf()));
    return new JobBuilder(platform, request)
        .join(new TaskSpec(planned.steps(), request.output(), folders), planned.readings());
  }

  JoinReport run() throws IOException, InterruptedException {
    Publication publication = new Publication(platform.conf());
    Closer leftovers = Closer.create();
    leftovers.register(request.destination());
    leftovers.register(publication);
    StopHook cleanUp = new StopHook(leftovers);
    try (cleanUp) {
      RunOutputs outputs = new RunOutputs(request, platform, publication);

      List<StepResult> results = new ArrayList<>();
      try {
        checkKeys(outputs.folders(), publication);
        execute(outputs.folders(), new JobRun(platform, request, publication), results);
        Totals.check(results, request.handling().unmatched(), platform.conf());
      } catch (JoinException e) {
        if ((e instanceof CheckFailedException || e instanceof TooManyBadRows)
            && !Attempts.mayBeFromGuess(e, context)) {
          outputs.publishEvidence(new Run(request, started, results, e));
        }
        throw e;
      }
      // Publishing may hand rows to a stream or a collection, which cannot take them back.
      context.confirmGuesses();
      request.handling().progress().accept(1);
      return outputs.publish(new Run(request, started, results, null));
    }
  }

  private void checkKeys(Folders folders, Publication publication)
      throws IOException, InterruptedException {
    Request.Check check = request.checkFirst();
    if (check == null || (check.shortcut() != null && proves(check.shortcut()))) {
      return;
    }
    JoinRun run = aside(check.step());
    new JobRun(platform, run.request, publication)
        .runAside(
            run.planner(true).plan(0, null),
            new Folders(new Path(requireNonNull(folders.work()), "check"), null));
  }

  private boolean proves(Request.Shortcut shortcut) throws IOException, InterruptedException {
    Lookup held = aside(shortcut.held()).planner(true).lookupOfFirstStep();
    return held != null && shortcut.proof().holds(held::share, held.rowCount());
  }

  private JoinRun aside(Request.Step step) {
    return new JoinRun(platform, context, Request.aside(step, NoOutput.INSTANCE), started);
  }

  /** Adds to {@code results} job by job, so that they tell how far a failed run came. */
  private void execute(Folders folders, JobRun jobs, List<StepResult> results)
      throws IOException, InterruptedException {
    if (request.rules() != null) {
      MatchRun.Planning planning =
          ofJob -> new JoinRun(platform, context, ofJob, started).planner(true).plan(0, null);
      results.add(new MatchRun(request, planning, jobs, folders, platform.conf()).run());
      return;
    }
    JobPlanner planner = planner(true);
    int steps = request.steps().size();
    Listing soFar = null;
    while (results.size() < steps) {
      int from = results.size();
      PlannedJob job = planner.plan(from, soFar);
      int to = job.nextIndex();
      Path work = new Path(requireNonNull(folders.work()), "job-" + from);
      Path rows = new Path(work, "rows");
      ResultTarget output = to == steps ? request.output() : CarriedRows.output();
      results.addAll(
          jobs.run(
              job,
              output,
              new Folders(
                  work,
                  to == steps ? folders.result() : rows,
                  folders.unmatched(),
                  folders.rejects(),
                  to == steps ? folders.deferredMark() : null)));
      for (Path used : soFar == null ? List.<Path>of() : soFar.paths()) {
        Storage.of(used, platform.conf()).delete(used, true);
      }
      soFar = to == steps ? null : CarriedRows.list(List.of(rows), platform.conf());
    }
  }

  private JobPlanner planner(boolean hasClient) throws IOException {
    long files = request.memoryForFiles();
    platform.machine().require(files);
    InputSamples samples =
        new InputSamples(
            request,
            platform.machine().withFiles(files),
            TaskContext.forClient(Job.getInstance(platform.conf())));
    if (request.steps().stream().anyMatch(samples::refutesGuessOf)) {
      throw new WrongGuess(Guess.SINGLE_KEYS, "A key repeats.");
    }
    // The rest of a task's heap is for build rows, the shuffle, and the collector.
    platform.fitTasks(Math.max(2 * files, samples.memoryForLargestRow()));
    return new JobPlanner(
        request, platform.machine().withFiles(files), samples, hasClient, context.guesses());
  }
}
