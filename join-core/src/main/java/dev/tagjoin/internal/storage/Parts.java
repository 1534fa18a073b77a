package dev.tagjoin.internal.storage;

import dev.tagjoin.internal.hadoop.commit.Committers;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Says where a task writes, for the committer to publish. */
public final class Parts {
  private Parts() {}

  /**
   * Returns an attempt's part of a folder, or of a subfolder unless that is empty. It has no suffix
   * yet.
   */
  public static Path of(Path folder, String subfolder, TaskAttemptContext attempt)
      throws IOException {
    Path work = Committers.workPath(folder, attempt);
    return new Path(
        subfolder.isEmpty() ? work : Storage.child(work, subfolder),
        Committers.partName(folder, attempt));
  }
}
