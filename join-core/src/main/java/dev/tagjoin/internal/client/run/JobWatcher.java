package dev.tagjoin.internal.client.run;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.plan.Folders;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.files.Storage;
import dev.tagjoin.internal.engine.task.Failures;
import dev.tagjoin.internal.engine.task.LiveRun;
import dev.tagjoin.result.JoinException;
import java.io.File;
import java.io.IOException;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.slf4j.LoggerFactory;

/** Submits a job, follows it, and turns its failure into the exception that caused it. */
final class JobWatcher {
  private static final long EMBEDDED_POLL_MILLIS = 50;
  private static final long CLUSTER_POLL_MILLIS = 500;
  private static final long STOP_MILLIS = 10_000;

  private JobWatcher() {}

  static void run(Job job, boolean embedded, Folders folders, DoubleConsumer progress)
      throws IOException, InterruptedException {
    if (embedded) {
      try (LiveRun live = new LiveRun(job.getConfiguration())) {
        runEmbedded(job, live, progress);
      }
    } else {
      runOnCluster(job, folders, progress);
    }
    // A cluster can be set to call a job successful although some of its tasks failed.
    int tasks = job.getConfiguration().getInt("mapreduce.job.maps", 0) + job.getNumReduceTasks();
    int finished = Storage.visibleIn(folders.tallies(), job.getConfiguration()).size();
    if (finished != tasks) {
      throw new JoinException(
          "Only "
              + finished
              + " of the job's "
              + tasks
              + " tasks finished, so rows would be missing.",
          Failures.latest(folders, job.getConfiguration()));
    }
  }

  private static void runEmbedded(Job job, LiveRun live, DoubleConsumer progress)
      throws IOException, InterruptedException {
    submit(job);
    try {
      while (!hasEnded(live, EMBEDDED_POLL_MILLIS)) {
        progress.accept(progressOf(job));
      }
    } catch (InterruptedException | RuntimeException e) {
      live.fail(e);
      // The tasks stop at their next heartbeat. Their files can only go after that.
      for (long waited = 0;
          waited < STOP_MILLIS && !hasEnded(live, EMBEDDED_POLL_MILLIS);
          waited += EMBEDDED_POLL_MILLIS) {
        Thread.onSpinWait();
      }
      throw e;
    }
    if (live.failure() != null) {
      throw Errors.toJoinException(requireNonNull(live.failure()));
    }
    if (!job.isSuccessful()) {
      throw failureInsideHadoop(job.getConfiguration());
    }
  }

  // The local runner keeps the cause to itself. It asks for room before it writes a buffer out.
  private static JoinException failureInsideHadoop(Configuration conf) {
    File scratch = new File(conf.get("mapreduce.cluster.local.dir"));
    long free = scratch.getUsableSpace();
    return free < conf.getLong("mapreduce.reduce.memory.totalbytes", 1)
        ? Errors.diskFull(
            "only " + Display.size(free) + " are free in " + Display.plain(scratch.getPath()), null)
        : new JoinException(
            "The job failed inside Hadoop, most likely for lack of memory. Its log has the cause ("
                + Setting.VERBOSE
                + ").",
            null);
  }

  // The job's thread outlives its final status, and ends without one if the job cannot start.
  private static boolean hasEnded(LiveRun live, long waitMillis) throws InterruptedException {
    Thread thread = live.jobThread();
    if (thread == null) {
      Thread.sleep(1);
      return false;
    }
    thread.join(waitMillis);
    return !thread.isAlive();
  }

  private static void runOnCluster(Job job, Folders folders, DoubleConsumer progress)
      throws IOException, InterruptedException {
    submit(job);
    LoggerFactory.getLogger(JobWatcher.class)
        .info("Submitted {}: {}", job.getJobID(), job.getTrackingURL());
    try {
      while (!job.isComplete()) {
        progress.accept(progressOf(job));
        Thread.sleep(CLUSTER_POLL_MILLIS);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      try {
        job.killJob();
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    if (!job.isSuccessful()) {
      JobStatus status = job.getStatus();
      Throwable cause =
          status.getState() == JobStatus.State.FAILED
              ? Failures.latest(folders, job.getConfiguration())
              : null;
      throw cause != null
          ? Errors.toJoinException(cause)
          : new JoinException(
              "The job "
                  + job.getJobID()
                  + " ended as "
                  + status.getState()
                  + ": "
                  + status.getFailureInfo().strip()
                  + "\nFor its logs, run: yarn logs -applicationId "
                  + job.getJobID().toString().replace("job_", "application_"),
              null);
    }
  }

  private static void submit(Job job) throws IOException, InterruptedException {
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private static double progressOf(Job job) throws IOException {
    return job.getNumReduceTasks() == 0
        ? job.mapProgress()
        : (job.mapProgress() + job.reduceProgress()) / 2;
  }
}
