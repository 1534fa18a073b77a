package dev.tagjoin.internal.hadoop.commit;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.security.Credentials;

/** Makes task contexts for the client, and for formats with settings of their own. */
public final class TaskContexts {
  private TaskContexts() {}

  /** A context in which the client can read input. */
  public static TaskAttemptContext forClient(Job job) {
    JobID id = job.getJobID() == null ? new JobID("client", 0) : job.getJobID();
    return forClient(job, new TaskAttemptID(new TaskID(id, TaskType.MAP, 0), 0));
  }

  /** A context in which the client acts as an attempt of the job. */
  public static TaskAttemptContext forClient(Job job, TaskAttemptID attempt) {
    return new TaskAttemptContextImpl(job.getConfiguration(), attempt);
  }

  /** The same task with another configuration. */
  public static TaskAttemptContext with(Configuration conf, TaskAttemptContext task) {
    JobConf own = new JobConf(conf);
    own.setCredentials(new Credentials(own.getCredentials()));
    own.getCredentials().mergeAll(task.getCredentials());
    return new TaskAttemptContextImpl(
        own,
        task.getTaskAttemptID(),
        new StatusReporter() {
          @Override
          public Counter getCounter(Enum<?> name) {
            return task.getCounter(name);
          }

          @Override
          public Counter getCounter(String group, String name) {
            return task.getCounter(group, name);
          }

          @Override
          public void progress() {
            task.progress();
          }

          @Override
          public float getProgress() {
            return task.getProgress();
          }

          @Override
          public void setStatus(String status) {
            task.setStatus(status);
          }
        });
  }
}
