package dev.tagjoin.internal.hadoop.commit;

import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Shows a committer the settings of its own folder, which the contexts from Hadoop lack. */
public final class ConfiguredCommitter extends OutputCommitter {
  private final OutputCommitter committer;
  private final JobContext ownJob;
  private final Contexts contexts;

  /** Adds the folder's settings to an attempt's context. */
  public interface Contexts {
    TaskAttemptContext of(TaskAttemptContext task) throws IOException;
  }

  public ConfiguredCommitter(OutputCommitter committer, JobContext ownJob, Contexts contexts) {
    this.committer = committer;
    this.ownJob = ownJob;
    this.contexts = contexts;
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    committer.setupJob(ownJob);
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    committer.commitJob(ownJob);
  }

  @Override
  public void abortJob(JobContext job, JobStatus.State state) throws IOException {
    committer.abortJob(ownJob, state);
  }

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    committer.setupTask(contexts.of(task));
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
    return committer.needsTaskCommit(contexts.of(task));
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    committer.commitTask(contexts.of(task));
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    committer.abortTask(contexts.of(task));
  }

  @Override
  public boolean isRecoverySupported(JobContext job) throws IOException {
    return committer.isRecoverySupported(ownJob);
  }

  @Override
  public void recoverTask(TaskAttemptContext task) throws IOException {
    committer.recoverTask(contexts.of(task));
  }
}
