package dev.tagjoin.internal.client.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.base.commit.TaskContexts;
import dev.tagjoin.internal.base.plan.Folders;
import dev.tagjoin.internal.base.plan.Plan;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.spec.Checks;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.client.embedded.EmbeddedFileSystem;
import dev.tagjoin.internal.client.embedded.KerberosShuffle;
import dev.tagjoin.internal.client.embedded.LeanDefaults;
import dev.tagjoin.internal.client.job.HeldCommit;
import dev.tagjoin.internal.client.job.JobBuilder;
import dev.tagjoin.internal.client.plan.Decision;
import dev.tagjoin.internal.client.plan.Machine;
import dev.tagjoin.internal.client.plan.Planner;
import dev.tagjoin.internal.client.publish.Publication;
import dev.tagjoin.internal.client.publish.Targets;
import dev.tagjoin.internal.client.report.Report;
import dev.tagjoin.internal.data.files.Storage;
import dev.tagjoin.internal.engine.hold.BloomFilter;
import dev.tagjoin.internal.engine.lookup.Broadcast;
import dev.tagjoin.internal.engine.tally.Tally;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.security.Credentials;

/** One join, from the user's request to its plan, its job or its report. */
public final class JoinRun {
  private final JobConf conf;
  private final Machine machine;
  private final Request request;

  /** Lists a join's inputs. */
  public interface RequestMaker {
    Request make(Configuration conf) throws IOException, InterruptedException;
  }

  /** Something to do with a run. */
  public interface Action<T> {
    T apply(JoinRun run) throws IOException, InterruptedException;
  }

  private JoinRun(Configuration userConf, RequestMaker maker)
      throws IOException, InterruptedException {
    Configuration lean = new Configuration(userConf);
    lean.setClassLoader(new LeanDefaults(userConf.getClassLoader()));
    JobConf embedded = new JobConf(lean);
    machine = Machine.of(embedded);
    conf = machine.isEmbedded() ? embedded : new JobConf(userConf);
    // A copy of a JobConf shares its credentials, and the caller's must not keep a job's tokens.
    conf.setCredentials(
        userConf instanceof JobConf given
            ? new Credentials(given.getCredentials())
            : new Credentials());
    if (machine.isEmbedded()) {
      // Hadoop's own configurations, and the runner's threads, take their loader from this thread.
      Thread.currentThread().setContextClassLoader(conf.getClassLoader());
      EmbeddedFileSystem.install(conf);
      KerberosShuffle.install(conf);
    }
    request = maker.make(conf);
  }

  /** Acts on a copy of the configuration. Every failure comes out as a {@link JoinException}. */
  public static <T> T with(Configuration userConf, RequestMaker maker, Action<T> action) {
    ClassLoader callersLoader = Thread.currentThread().getContextClassLoader();
    try {
      return action.apply(new JoinRun(userConf, maker));
    } catch (IOException | InterruptedException | RuntimeException | FSError e) {
      throw Errors.toJoinException(e);
    } finally {
      Thread.currentThread().setContextClassLoader(callersLoader);
    }
  }

  public JoinPlan explain() throws IOException, InterruptedException {
    return Planner.of(request, machine, clientContext(), true).decide();
  }

  /** A job that needs no client beside it. */
  public Job job() throws IOException, InterruptedException {
    Request.Handling handling = request.handling();
    Checks checks = request.join().checks();
    boolean limitsTotals =
        checks.maxUnmatched() != Checks.NO_LIMIT
            || checks.maxOutputRows() != Checks.NO_LIMIT
            || (checks.maxBadRows() != 0 && checks.maxBadRows() != Checks.NO_LIMIT);
    if (limitsTotals
        || handling.overwrite()
        || handling.unmatched() != null
        || handling.rejects() != null
        || handling.report() != null
        || request.destination().assembly() != null) {
      throw new InvalidJoinException(
          "A Job alone cannot limit totals, overwrite, write side outputs or a report, or make one file or stream. Use run().");
    }
    List<Path> targets = Deliverables.targets(request, conf);
    Targets.checkApart(targets, request.listings(), conf);
    Plan plan = Planner.of(request, machine, clientContext(), false).decide().plan();
    Folders folders = new Folders(null, Iterables.getOnlyElement(targets, null), null, null);
    return new JobBuilder(conf, machine, request).join(new TaskSpec(request.join(), plan, folders));
  }

  public JoinReport run() throws IOException, InterruptedException {
    Publication publication = new Publication(conf);
    StopHook cleanUp = new StopHook(publication);
    try (cleanUp) {
      Deliverables outputs = new Deliverables(request, machine, publication, conf);
      JoinReport report = execute(outputs.folders(), publication);
      outputs.publish(report);
      return report;
    }
  }

  private JoinReport execute(Folders folders, Publication publication)
      throws IOException, InterruptedException {
    TaskAttemptContext context = clientContext();
    Planner planner = Planner.of(request, machine, context, true);
    Decision decision = planner.decide();
    Broadcast broadcast = null;
    if (decision.strategy() == Strategy.BROADCAST) {
      broadcast = new Broadcast(new TaskSpec(request.join(), decision.plan(), folders), context);
      if (!broadcast.prepare(request.listings())) {
        broadcast = null;
        planner.ruleOutBroadcast();
        decision = planner.decide();
      }
    }
    if (decision.usesBloom()
        && !planner.accepts(buildFilter(decision.plan(), folders), decision.plan())) {
      decision = planner.decide();
    }
    TaskSpec spec = new TaskSpec(request.join(), decision.plan(), folders);
    long shuffleBytes;
    try (Job job = new JobBuilder(conf, machine, request).join(spec)) {
      publication.await(new HeldCommit(job, spec));
      JobWatcher.run(job, machine.isEmbedded(), folders, request.handling().progress());
      Counters counters = job.getCounters();
      // A cluster without a history server forgets a job's counters as it ends.
      shuffleBytes =
          counters == null
              ? 0
              : counters.findCounter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES).getValue();
    }
    Tally total = Totals.read(spec, conf);
    if (broadcast != null) {
      broadcast.settle(total);
    }
    Totals.check(request.join(), total, conf);
    request.handling().progress().accept(1);
    return Report.of(request, decision, total, shuffleBytes);
  }

  private BloomFilter buildFilter(Plan plan, Folders folders)
      throws IOException, InterruptedException {
    Folders own =
        new Folders(folders.filterWork(), new Path(folders.filterWork(), "parts"), null, null);
    JoinSpec join = request.join();
    // The user's sink must not see this job.
    JoinSpec withoutSink =
        new JoinSpec(
            join.sources(),
            join.rule(),
            join.keyStyle(),
            join.checks(),
            (context, folder) -> {
              throw new IllegalStateException("The filter's job writes no rows.");
            });
    try (Job job =
        new JobBuilder(conf, machine, request).filter(new TaskSpec(withoutSink, plan, own))) {
      JobWatcher.run(job, machine.isEmbedded(), own, progress -> {});
    }
    BloomFilter filter = new BloomFilter(plan.filterWords());
    for (FileStatus part : Storage.visibleIn(requireNonNull(own.result()), conf)) {
      filter.addAll(part.getPath(), conf);
    }
    filter.write(folders.filter(), conf);
    return filter;
  }

  private TaskAttemptContext clientContext() throws IOException {
    return TaskContexts.forClient(Job.getInstance(conf));
  }
}
