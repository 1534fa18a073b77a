package dev.tagjoin.internal.client.job;

import dev.tagjoin.internal.base.commit.Committers;
import dev.tagjoin.internal.base.commit.TaskContexts;
import dev.tagjoin.internal.base.plan.Folders;
import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.engine.lookup.Lookup;
import dev.tagjoin.internal.engine.tally.Tally;
import dev.tagjoin.internal.engine.task.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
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
    TaskAttemptContext context = TaskContexts.forClient(job, new TaskAttemptID(id, 0));
    List<OutputCommitter> committers = committers(spec, context);
    for (OutputCommitter committer : committers) {
      committer.setupJob(context);
      committer.setupTask(context);
    }
    Tally[] own = new Task(context, spec, lookups, () -> {}).complete(task -> task.settle(totals));
    for (OutputCommitter committer : committers) {
      if (committer.needsTaskCommit(context)) {
        committer.commitTask(context);
      }
      committer.commitJob(context);
    }
    for (int place = 0; place < totals.length; place++) {
      totals[place].add(own[place]);
    }
  }

  private static boolean leavesRows(PlannedStep step) {
    return step.isLookup()
        || (step.join().rule().isPairwise() && !step.plan().hotKeys().spreads().isEmpty());
  }

  // Those of the folders that it could write to.
  private static List<OutputCommitter> committers(TaskSpec spec, TaskAttemptContext context)
      throws IOException {
    Folders folders = spec.folders();
    boolean writesRows =
        spec.output().namesParts()
            && spec.steps().stream()
                .anyMatch(
                    step ->
                        step.isLookup()
                            ? step.writesLateRows()
                            : leavesRows(step)
                                && (step.join().writesAlone(0) || step.join().writesAlone(1)));
    List<OutputCommitter> committers = new ArrayList<>();
    for (Path folder :
        Arrays.asList(
            folders.unmatched(),
            writesRows ? folders.rejects() : null,
            writesRows ? folders.result() : null)) {
      if (folder != null) {
        committers.add(Committers.of(folder, context));
      }
    }
    return committers;
  }
}
