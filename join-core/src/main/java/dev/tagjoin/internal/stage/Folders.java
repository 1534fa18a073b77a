package dev.tagjoin.internal.stage;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's tasks write.
 *
 * @param work for what the client and the tasks of this job hand each other; null if no client
 *     waits
 * @param deferredMark null unless tasks write the result in place and the client commits it after
 *     its checks. It then ends the parts' names.
 */
public record Folders(
    @Nullable Path work,
    @Nullable Path result,
    @Nullable Path unmatched,
    @Nullable Path rejects,
    @Nullable String deferredMark)
    implements Serializable {
  /** Creates the folders of a job without side outputs, whose result it commits itself. */
  public Folders(@Nullable Path work, @Nullable Path result) {
    this(work, result, null, null, null);
  }

  /** Names the subfolder of the notes that has each task's counts. */
  public static final String TALLIES = "tallies";

  /** Names the subfolder of the notes on rows that went to several reducers. */
  public static final String DEFERRED = "deferred";

  /** Returns the folder of what tasks tell the client. It is committed with their rows. */
  public Path notes() {
    return inWork("notes");
  }

  public Path tallies() {
    return new Path(notes(), TALLIES);
  }

  public Path deferred() {
    return new Path(notes(), DEFERRED);
  }

  public Path failures() {
    return inWork("failures");
  }

  public Path filter() {
    return inWork("filter");
  }

  /** Returns the work folder of the job that builds the filter. */
  public Path filterWork() {
    return inWork("filter-work");
  }

  /** Returns the file of the lookup of the step with this index. */
  public Path lookup(int step) {
    return inWork("lookup-" + step);
  }

  private Path inWork(String name) {
    return new Path(requireNonNull(work), name);
  }
}
