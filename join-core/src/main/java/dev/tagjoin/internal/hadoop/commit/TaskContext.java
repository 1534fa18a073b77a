package dev.tagjoin.internal.hadoop.commit;

import dev.tagjoin.internal.memory.MemoryAccount;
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

/** Hadoop's view of a task attempt, with the account of the task's memory. */
public final class TaskContext extends TaskAttemptContextImpl {
  private final MemoryAccount memory;

  /** Shows a task with these settings. Its counters and its progress stay the task's own. */
  public TaskContext(Configuration conf, TaskAttemptContext task, MemoryAccount memory) {
    super(conf, task.getTaskAttemptID(), new Reporter(task));
    this.memory = memory;
  }

  /** Creates a context in which the client acts as an attempt of a job. */
  public TaskContext(Job job, TaskAttemptID attempt) {
    super(job.getConfiguration(), attempt);
    memory = MemoryAccount.ofClient();
  }

  /** Returns a context in which the client can read input. */
  public static TaskContext forClient(Job job) {
    JobID id = job.getJobID() == null ? new JobID("client", 0) : job.getJobID();
    return new TaskContext(job, new TaskAttemptID(new TaskID(id, TaskType.MAP, 0), 0));
  }

  /** Returns the task with a copy of other settings, for a format or committer that has its own. */
  public static TaskContext with(Configuration conf, TaskAttemptContext task) {
    JobConf own = new JobConf(conf);
    own.setCredentials(new Credentials(own.getCredentials()));
    own.getCredentials().mergeAll(task.getCredentials());
    return new TaskContext(own, task, memoryOf(task));
  }

  /** Returns a task's account, or a new one for a context that Hadoop has made. */
  public static MemoryAccount memoryOf(TaskAttemptContext task) {
    return task instanceof TaskContext own ? own.memory : MemoryAccount.ofClient();
  }

  public MemoryAccount memory() {
    return memory;
  }

  private static final class Reporter extends StatusReporter {
    private final TaskAttemptContext task;

    Reporter(TaskAttemptContext task) {
      this.task = task;
    }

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
  }
}
