package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** How one source's input becomes rows of bytes. Each task has its own copy. */
public interface RowFormat extends Serializable {
  /** Called once on each copy, before it reads. */
  default void configure(Configuration conf) {}

  RowReader open(Chunk chunk, TaskAttemptContext context) throws IOException, InterruptedException;

  /** What starts a file of this source's unmatched rows. */
  byte[] header();

  /** Appends a row as a line of such a file, without the line break. */
  void print(Slice value, ByteBuilder out) throws IOException;
}
