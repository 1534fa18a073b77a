package dev.tagjoin.internal.hadoop;

import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.task.TaskSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;

/** Where a run's jobs execute: in this process, or on a cluster. */
public interface Platform extends AutoCloseable {
  /** Returns the run's own copy of the user's settings. */
  JobConf conf();

  Machine machine();

  /** Hears how many bytes a task needs at least, before any job is planned. */
  default void fitTasks(long bytes) {}

  /** Returns a private folder that tasks can write, which goes with the run. */
  Path workFolder(Publication publication, Request request) throws IOException;

  /**
   * Returns the settings that a job starts from. {@code plain} says that {@link #run} will run it,
   * that it shuffles, and that it writes local files alone.
   */
  default Configuration jobSettings(boolean plain) {
    return conf();
  }

  /** Gives a job what it needs to run here, where it reads and writes these paths. */
  void equip(Job job, TaskSpec spec, List<Path> paths) throws IOException;

  /**
   * Runs a job to its end, and throws what made it fail. {@code lookups} are by their step's index.
   */
  void run(Job job, TaskSpec spec, Map<Integer, Lookup> lookups, DoubleConsumer progress)
      throws IOException, InterruptedException;

  @Override
  default void close() {}

  /** Submits a job. */
  static void submit(Job job) throws IOException, InterruptedException {
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
