package dev.tagjoin.internal.hadoop;

import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.commit.Committers;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.task.TaskSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * The client as a job's last task. It settles the rows whose fate no single task could know, those
 * of a lookup and those that went to several reducers, and commits what it writes of them as one
 * more part. A large lookup is shared out among several such tasks, which run side by side.
 */
public final class ClientTask {
  private static final Folders NO_FOLDERS = new Folders(null, null);
  private static final int KEYS_OF_A_SHARE = 1 << 16;

  private final int share;
  private final TaskSpec spec;
  private final TaskAttemptContext context;
  private final OutputCommitter ofJob;
  private final OutputCommitter ofTask;

  private ClientTask(Job job, int share) throws IOException {
    this.share = share;
    Configuration conf = job.getConfiguration();
    // Each has a copy, as a task would have, so that the user's objects stay untouched.
    spec = TaskSpec.load(conf);
    TaskID id =
        new TaskID(job.getJobID(), TaskType.MAP, conf.getInt("mapreduce.job.maps", 0) + share);
    context = new TaskContext(job, new TaskAttemptID(id, 0));
    List<OutputCommitter> all = new ArrayList<>();
    // A deferred folder's job is still open, so the client's part appears together with the others.
    List<OutputCommitter> reopened = new ArrayList<>();
    for (Path folder : written(spec)) {
      OutputCommitter committer = Committers.of(folder, context);
      all.add(committer);
      if (!Committers.isDeferred(folder, conf)) {
        reopened.add(committer);
      }
    }
    ofJob = new JoinCommitter(reopened, NO_FOLDERS, null);
    ofTask = new JoinCommitter(all, NO_FOLDERS, null);
  }

  /** Adds its own counts to {@code totals}, which are those of all tasks, step by step. */
  public static void run(Job job, TaskSpec spec, Map<Integer, Lookup> lookups, Tally[] totals)
      throws IOException, InterruptedException {
    if (spec.steps().stream().noneMatch(ClientTask::leavesRows)) {
      return;
    }
    Configuration conf = job.getConfiguration();
    if (Committers.isDeferred(spec.folders().result(), conf)) {
      DeferredCommit.takeOver(spec.folders(), conf);
    }
    List<ClientTask> tasks = new ArrayList<>();
    for (int shares = sharesOf(spec, lookups, conf); tasks.size() < shares; ) {
      tasks.add(new ClientTask(job, tasks.size()));
    }
    ClientTask first = tasks.get(0);
    try {
      first.ofJob.setupJob(first.context);
      List<Tally[]> counts =
          Parallel.together(tasks, task -> task.settle(lookups, totals, tasks.size()));
      for (ClientTask task : tasks) {
        task.ofTask.commitTask(task.context);
      }
      first.ofJob.commitJob(first.context);
      for (Tally[] own : counts) {
        for (int place = 0; place < totals.length; place++) {
          totals[place].add(own[place]);
        }
      }
    } catch (IOException | RuntimeException e) {
      // A store keeps an unfinished upload even when its folder is deleted.
      try {
        for (ClientTask task : tasks) {
          task.ofTask.abortTask(task.context);
        }
        first.ofJob.abortJob(first.context, JobStatus.State.FAILED);
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  // A job that shuffles has one share, since its spread keys must be settled once. So has a chain
  // in which the client writes rows for a step before the last, since the next step must meet them
  // all before it can end.
  private static int sharesOf(TaskSpec spec, Map<Integer, Lookup> lookups, Configuration conf) {
    List<PlannedStep> steps = spec.steps();
    if (!steps.stream().allMatch(PlannedStep::isLookup)
        || steps.stream().limit(steps.size() - 1L).anyMatch(PlannedStep::writesLateRows)) {
      return 1;
    }
    long keys = lookups.values().stream().mapToLong(Lookup::keyCount).sum();
    return (int) Math.max(1, Math.min(conf.getInt(Machine.MAP_SLOTS, 1), keys / KEYS_OF_A_SHARE));
  }

  private Tally[] settle(Map<Integer, Lookup> lookups, Tally[] totals, int shares)
      throws IOException, InterruptedException {
    ofTask.setupTask(context);
    Runnable heartbeat =
        () -> {
          if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
          }
        };
    return new Task(context, spec, lookups, shares == 1 ? () -> {} : heartbeat)
        .complete(task -> task.settle(totals, share, shares));
  }

  private static boolean leavesRows(PlannedStep step) {
    return step.isLookup()
        || (step.join().needs().isPairwise() && !step.exchange().hotKeys().spreads().isEmpty());
  }

  // The folders that it could write to.
  private static List<Path> written(TaskSpec spec) {
    Folders folders = spec.folders();
    boolean writesRows =
        spec.output().namesParts()
            && spec.steps().stream()
                .anyMatch(
                    step ->
                        step.isLookup()
                            ? step.writesLateRows()
                            : leavesRows(step) && step.join().needs().writtenAlone() != 0);
    return Stream.of(
            folders.unmatched(),
            writesRows ? folders.rejects() : null,
            writesRows ? folders.result() : null)
        .filter(Objects::nonNull)
        .toList();
  }
}
