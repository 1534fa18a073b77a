package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.hadoop.commit.Committers;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** How a result is written. Its folder is null for formats that write no files. */
public interface ResultTarget extends Serializable {
  /**
   * Opens a task's share. {@code place} is its file without a suffix if {@link #namesParts}, and
   * else the result's folder.
   */
  ResultWriter open(TaskContext context, @Nullable Path place)
      throws IOException, InterruptedException;

  default OutputCommitter committer(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    return Committers.of(folder, context);
  }

  /**
   * Returns whether {@link Committers#partName} names its files, so that they can stand beside old
   * ones, and the client can add one after the tasks.
   */
  default boolean namesParts() {
    return true;
  }

  /** Returns the memory that a task's writer needs however little it is given. */
  default long leastMemory() {
    return 0;
  }

  /** Refuses settings that cannot work, before the job is submitted. */
  default void check(JobContext context, @Nullable Path folder)
      throws IOException, InterruptedException {}
}
