package dev.tagjoin.internal.hadoop;

import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.commit.Committers;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.task.TaskSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
 * more part.
 */
public final class ClientTask {
  private static final Folders NO_FOLDERS = new Folders(null, null);

  private ClientTask() {}

  /** Adds its own counts to {@code totals}, which are those of all tasks, step by step. */
  public static void run(Job job, TaskSpec original, Map<Integer, Lookup> lookups, Tally[] totals)
      throws IOException, InterruptedException {
    if (original.steps().stream().noneMatch(ClientTask::leavesRows)) {
      return;
    }
    // A copy, as a task would have, so that the user's objects stay untouched.
    TaskSpec spec = TaskSpec.load(job.getConfiguration());
    TaskID id =
        new TaskID(
            job.getJobID(), TaskType.MAP, job.getConfiguration().getInt("mapreduce.job.maps", 0));
    Configuration conf = job.getConfiguration();
    if (Committers.isDeferred(spec.folders().result(), conf)) {
      DeferredCommit.takeOver(spec.folders(), conf);
    }
    TaskAttemptContext context = new TaskContext(job, new TaskAttemptID(id, 0));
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
    OutputCommitter ofJob = new JoinCommitter(reopened, NO_FOLDERS, null);
    OutputCommitter ofTask = new JoinCommitter(all, NO_FOLDERS, null);
    try {
      ofJob.setupJob(context);
      ofTask.setupTask(context);
      Tally[] own =
          new Task(context, spec, lookups, () -> {}).complete(task -> task.settle(totals));
      ofTask.commitTask(context);
      ofJob.commitJob(context);
      for (int place = 0; place < totals.length; place++) {
        totals[place].add(own[place]);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      // A store keeps an unfinished upload even when its folder is deleted.
      try {
        ofTask.abortTask(context);
        ofJob.abortJob(context, JobStatus.State.FAILED);
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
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
