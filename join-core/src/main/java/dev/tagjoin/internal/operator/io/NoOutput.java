package dev.tagjoin.internal.operator.io;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** An output that no row may reach. */
public enum NoOutput implements ResultTarget {
  INSTANCE;

  @Override
  public ResultWriter open(TaskAttemptContext context, @Nullable Path place) {
    return new ForwardingWriter(
        batch -> {
          throw new IllegalStateException("There are no rows to write here.");
        },
        () -> {});
  }
}
