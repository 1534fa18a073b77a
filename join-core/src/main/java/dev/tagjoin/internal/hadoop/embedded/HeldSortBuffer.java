package dev.tagjoin.internal.hadoop.embedded;

import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.internal.task.EmbeddedChannel;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;

/**
 * Hadoop's sort buffer, which keeps its place in the heap until the thread's next mapper needs one.
 * The buffer is one large array, and G1 does not move large arrays. If its place were free between
 * two mappers, the other tasks' arrays could split it up, and the next buffer would find no gap in
 * a heap that is mostly free.
 *
 * <p>Holding this object holds the array even after a flush, because Hadoop keeps its view {@code
 * kvmeta} of it.
 */
public final class HeldSortBuffer<K, V> extends MapTask.MapOutputBuffer<K, V> {
  /** Makes this class the job's sort buffer, unless the user has named another. */
  static void install(Configuration job) {
    HadoopSettings.suggest(
        job, "mapreduce.job.map.output.collector.class", HeldSortBuffer.class.getName());
  }

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    EmbeddedChannel live = EmbeddedChannel.of(context.getJobConf());
    if (live != null) {
      live.holdSortBuffer(this, context.getJobConf().getNumMapTasks());
    }
    super.init(context);
  }
}
