package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.hadoop.commit.TaskContext;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** An output that no row may reach. */
public enum NoOutput implements ResultTarget {
  INSTANCE;

  @Override
  public ResultWriter open(TaskContext context, @Nullable Path place) {
    return new ForwardingWriter(
        batch -> {
          throw new IllegalStateException("There are no rows to write here.");
        },
        () -> {});
  }
}
