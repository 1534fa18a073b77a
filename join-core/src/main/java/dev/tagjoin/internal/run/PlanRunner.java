package dev.tagjoin.internal.run;

import dev.tagjoin.internal.column.PlanTables;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.rule.Rule;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.storage.Pipes;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Takes a logical plan through its rules and its binding, and then runs or explains it. */
public record PlanRunner(LogicalPlan plan, Configuration userConf) {

  /** Makes something of the rewritten plan and its opened tables, in one attempt. */
  public interface Binder<T> {
    T bind(LogicalPlan plan, List<InputTable> tables, RunContext run)
        throws IOException, InterruptedException;
  }

  public JoinReport run(Binder<Request> binder) {
    return withPipes(
        (platform, run) -> {
          repairOutput(run);
          return start(binder, platform, run).run();
        });
  }

  public JoinPlan explain(Binder<Request> binder) {
    return withPipes((platform, run) -> start(binder, platform, run).explain());
  }

  /**
   * Returns a job that needs no client. Nothing could start it again, so it relies on stored
   * buckets alone, and fails if they are wrong.
   */
  public Job job(Binder<Request> binder) {
    Guesses guesses =
        plan.guesses().allows(Guess.BUCKETS) ? Guesses.of(Guess.BUCKETS) : Guesses.NONE;
    return Attempts.run(
        userConf, Pipes.refused(), guesses, (platform, run) -> start(binder, platform, run).job());
  }

  /** Hands the tables of a plan that only samples them to a function. */
  public <T> T sample(Binder<T> sampler) {
    return withPipes((platform, run) -> bind(sampler, run));
  }

  private <T> T withPipes(Attempts.Attempt<T> attempt) {
    return PipeCopies.around(
        plan.settings().get(Setting.TMP_DIR, Path.class),
        userConf,
        pipes -> Attempts.run(userConf, pipes, plan.guesses(), attempt));
  }

  /** Finishes an earlier run's publication, if this run depends on what its output holds. */
  private void repairOutput(RunContext run) throws IOException {
    Node.Write write = plan.write();
    Path output = write.table() == null ? null : write.table().path();
    boolean mayBeInput =
        plan.steps().get(0).operation().is(Operation.Use.REWRITES)
            && write.mode() != WriteMode.CREATE;
    if (output != null && (write.mode().keepsRows() || mayBeInput)) {
      Publication.repair(output, run.conf());
    }
  }

  private JoinRun start(Binder<Request> binder, Platform platform, RunContext run)
      throws IOException, InterruptedException {
    Instant started = Instant.now();
    return new JoinRun(platform, run, bind(binder, run), started);
  }

  private <T> T bind(Binder<T> binder, RunContext run) throws IOException, InterruptedException {
    LogicalPlan pushedDown = Rule.pushDown(plan.with(run.guesses()));
    PlanTables tables = new PlanTables(pushedDown, run);
    LogicalPlan rewritten;
    try {
      rewritten = Rule.optimize(pushedDown, tables);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    if (rewritten.root().all(Node.Unique.class).stream()
        .anyMatch(unique -> unique.demand().isGuess())) {
      run.relyOn(Guess.SINGLE_KEYS);
    }
    return binder.bind(rewritten, tables.open(rewritten), run);
  }
}
