package dev.tagjoin.internal.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.publish.PendingFiles;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.task.TaskSpec;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The commit of a deferred folder, which the job leaves to the client. */
public record DeferredCommit(Job job, TaskSpec spec) implements PendingFiles {
  private static final String ATTEMPT = "mapreduce.job.application.attempt.id";

  /** Leaves a sign that goes if another run, or a person, clears the folder during the job. */
  static void begin(Folders folders, JobContext job) throws IOException {
    Storage.write(sign(folders, job), new byte[0], job.getConfiguration());
  }

  private static Path sign(Folders folders, JobContext job) {
    return new Path(
        new Path(requireNonNull(folders.result()), FileOutputCommitter.PENDING_DIR_NAME),
        "intact-" + job.getJobID());
  }

  /**
   * Tells the client which application master ended the job: committers file a task's work under
   * its number.
   */
  static void handOver(Folders folders, Configuration conf) throws IOException {
    Storage.write(note(folders), conf.get(ATTEMPT, "0").getBytes(UTF_8), conf);
  }

  /** Lets the client act under that master's number. */
  static void takeOver(Folders folders, Configuration conf) throws IOException {
    conf.set(ATTEMPT, new String(Storage.read(note(folders), conf), UTF_8));
  }

  private static Path note(Folders folders) {
    return new Path(requireNonNull(folders.work()), "application-attempt");
  }

  @Override
  public void commit() throws IOException {
    Configuration conf = job.getConfiguration();
    Path sign = sign(spec.folders(), job);
    if (!Storage.of(sign, conf).exists(sign)) {
      throw new IOException(
          Display.path(sign.getParent()) + " was removed while the join wrote to it.");
    }
    takeOver(spec.folders(), conf);
    committer().commitJob(job);
  }

  @Override
  public void abort() throws IOException {
    if (job.getJobID() != null) {
      committer().abortJob(job, JobStatus.State.FAILED);
      Path sign = sign(spec.folders(), job);
      Storage.of(sign, job.getConfiguration()).delete(sign.getParent(), true);
    }
  }

  private OutputCommitter committer() throws IOException {
    try {
      return spec.output().committer(TaskContext.forClient(job), spec.folders().result());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    }
  }
}
