package dev.tagjoin.internal.engine.task;

import java.io.IOException;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * How far a mapper is through its split. Hadoop asks only when the mapper takes a record, which is
 * a whole part here, and a cluster starts spare attempts of tasks that seem to stand still.
 */
public final class MapProgress {
  private long before;
  private long partSize;
  private long within;
  private boolean reporting;

  /** A split, which is the one object that a mapper and its record reader share. */
  public interface Owner {
    MapProgress progress();
  }

  /** Makes Hadoop take note of the bytes read of the current part. */
  static void report(TaskAttemptContext task, long bytes) throws IOException, InterruptedException {
    if (task instanceof MapContext<?, ?, ?, ?> map && map.getInputSplit() instanceof Owner owner) {
      MapProgress progress = owner.progress();
      progress.within = Math.min(bytes, progress.partSize);
      progress.reporting = true;
      try {
        map.nextKeyValue();
      } finally {
        progress.reporting = false;
      }
    }
  }

  /** While this holds, the record reader must stay where it is. */
  public boolean isReporting() {
    return reporting;
  }

  public void startPart(long size) {
    before += partSize;
    partSize = size;
    within = 0;
  }

  public long bytesRead() {
    return before + within;
  }
}
