package dev.tagjoin.internal.object;

import dev.tagjoin.internal.hadoop.commit.Committers;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Writes the user's output objects. */
public interface RecordSink<R> extends Serializable {
  Records<R> open(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException;

  default OutputCommitter committer(TaskAttemptContext context, @Nullable Path folder)
      throws IOException, InterruptedException {
    return Committers.of(folder, context);
  }

  /** Whether {@link Committers#partName} names its files. */
  default boolean namesParts() {
    return true;
  }

  default void check(JobContext context, @Nullable Path folder)
      throws IOException, InterruptedException {}

  /** One task's output. */
  interface Records<R> extends Closeable {
    void write(R record) throws Exception;
  }
}
