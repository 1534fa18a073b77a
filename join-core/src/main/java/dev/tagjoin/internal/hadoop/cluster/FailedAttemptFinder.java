package dev.tagjoin.internal.hadoop.cluster;

import dev.tagjoin.internal.hadoop.Errors;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.task.Failures;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.jspecify.annotations.Nullable;

/** Finds the attempt that failed a cluster's job. Others may have failed too, and been retried. */
final class FailedAttemptFinder {
  private static final Pattern FAILED_TASK = Pattern.compile("Task failed (task_\\w+)");
  private static final int EVENTS_PER_CALL = 1000;
  private static final Set<TaskCompletionEvent.Status> FAILED =
      Set.of(TaskCompletionEvent.Status.FAILED, TaskCompletionEvent.Status.TIPFAILED);

  private FailedAttemptFinder() {}

  /** Returns the attempt's own exception, or else what Hadoop says of it. */
  static JoinException of(Job job, Folders folders) throws IOException, InterruptedException {
    JobStatus status = job.getStatus();
    String reason = status.getFailureInfo().strip();
    Matcher named = FAILED_TASK.matcher(reason);
    if (status.getState() == JobStatus.State.FAILED && named.find()) {
      TaskID task = TaskID.forName(named.group(1));
      TaskAttemptID last = lastFailure(task, job);
      Throwable cause =
          Failures.latest(
              attempt -> last == null ? attempt.getTaskID().equals(task) : attempt.equals(last),
              folders,
              job.getConfiguration());
      if (cause != null) {
        return Errors.toJoinException(cause);
      }
      if (last != null) {
        reason = last + " died. " + String.join("\n", job.getTaskDiagnostics(last)).strip();
      }
    }
    return new JoinException(
        Message.of(
            "The job %s ended as %s: %s\nFor its logs, run: yarn logs -applicationId %s",
            job.getJobID(),
            status.getState(),
            reason,
            job.getJobID().toString().replace("job_", "application_")),
        null);
  }

  // Null on a cluster without a history server, which forgets a job's attempts as it ends.
  private static @Nullable TaskAttemptID lastFailure(TaskID task, Job job)
      throws IOException, InterruptedException {
    TaskAttemptID last = null;
    for (int from = 0, count = 1; count > 0; from += count) {
      TaskCompletionEvent[] events = job.getTaskCompletionEvents(from, EVENTS_PER_CALL);
      count = events.length;
      for (TaskCompletionEvent event : events) {
        if (FAILED.contains(event.getStatus())
            && event.getTaskAttemptId().getTaskID().equals(task)) {
          last = event.getTaskAttemptId();
        }
      }
    }
    return last;
  }
}
