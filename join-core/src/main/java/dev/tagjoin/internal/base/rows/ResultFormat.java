package dev.tagjoin.internal.base.rows;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/** How the result is written. The folder is null for formats that write no files. */
public interface ResultFormat extends Serializable {
  ResultWriter open(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException;

  default OutputCommitter committer(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    return new FileOutputCommitter(folder, context);
  }

  /** Refuses settings that cannot work, before the job is submitted. */
  default void check(JobContext context, @Nullable Path folder)
      throws IOException, InterruptedException {}
}
