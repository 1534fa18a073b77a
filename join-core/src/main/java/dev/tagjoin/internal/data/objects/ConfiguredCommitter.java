package dev.tagjoin.internal.data.objects;

import java.io.IOException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Shows a format's committer the sink's settings, which the contexts from Hadoop lack. */
final class ConfiguredCommitter extends OutputCommitter {
  private final OutputCommitter committer;
  private final JobContext ownJob;
  private final Contexts contexts;

  /** Adds the sink's settings to an attempt's context. */
  interface Contexts {
    TaskAttemptContext of(TaskAttemptContext task) throws IOException;
  }

  ConfiguredCommitter(OutputCommitter committer, JobContext ownJob, Contexts contexts) {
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
}
