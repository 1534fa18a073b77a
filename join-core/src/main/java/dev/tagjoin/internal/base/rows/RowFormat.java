package dev.tagjoin.internal.base.rows;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** How one source's input becomes rows of bytes. Each task has its own copy. */
public interface RowFormat extends Serializable {
  /** Called once on each copy, before it reads. */
  default void configure(Configuration conf) {}

  RowReader open(Chunk chunk, TaskAttemptContext context) throws IOException, InterruptedException;

  /** Whether one pass over the files can serve both sources, none of whose rows is the other's. */
  default boolean sharesFilesWith(RowFormat other) {
    return false;
  }

  /** Makes that pass, for this source and those that follow it in the list. */
  default RowReader openWith(List<RowFormat> all, Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return open(chunk, context);
  }

  /** How its unmatched rows are written. The writer gets each alone, in an array of one. */
  ResultFormat unmatched();
}
