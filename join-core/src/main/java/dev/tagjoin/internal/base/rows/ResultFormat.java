package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.commit.Committers;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** How the result is written. The folder is null for formats that write no files. */
public interface ResultFormat extends Serializable {
  ResultWriter open(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException;

  default OutputCommitter committer(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    return Committers.of(folder, context);
  }

  /**
   * Whether {@link Committers#partName} names its files, so that they can stand beside old ones.
   */
  default boolean namesParts() {
    return true;
  }

  /** Refuses settings that cannot work, before the job is submitted. */
  default void check(JobContext context, @Nullable Path folder)
      throws IOException, InterruptedException {}
}
