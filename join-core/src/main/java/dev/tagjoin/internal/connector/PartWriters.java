package dev.tagjoin.internal.connector;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Writes a task's share of a result in a way of its own. */
public interface PartWriters extends Serializable {
  BatchWriter create(Path part, TaskAttemptContext context) throws IOException;
}
