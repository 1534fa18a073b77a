package dev.tagjoin.internal.base.plan;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where tasks write.
 *
 * @param work for what the client and its tasks hand each other; null if no client waits
 */
public record Folders(
    @Nullable Path work, @Nullable Path result, @Nullable Path unmatched, @Nullable Path rejects)
    implements Serializable {

  public Path tallies() {
    return inWork("tallies");
  }

  public Path failures() {
    return inWork("failures");
  }

  public Path filter() {
    return inWork("filter");
  }

  /** The work folder of the job that builds the filter. */
  public Path filterWork() {
    return inWork("filter-work");
  }

  public Path broadcastRows() {
    return inWork("broadcast-rows");
  }

  private Path inWork(String name) {
    return new Path(requireNonNull(work), name);
  }
}
