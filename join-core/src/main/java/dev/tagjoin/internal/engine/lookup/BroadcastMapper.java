package dev.tagjoin.internal.engine.lookup;

import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.match.IndexProbe;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.match.Outcomes;
import dev.tagjoin.internal.engine.task.Assignment;
import dev.tagjoin.internal.engine.task.Task;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Streams its rows past the held table. Parts of held sources are read only to be counted and
 * checked.
 */
public final class BroadcastMapper
    extends Mapper<Assignment, NullWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          Outcomes outcomes = task.outcomes();
          outcomes.writer();
          HashIndex table = Broadcast.load(task.spec(), task.conf());
          IndexProbe probe =
              new IndexProbe(table, new Matcher(task.spec(), outcomes, 0, null), outcomes);
          while (context.nextKeyValue()) {
            Assignment part = context.getCurrentKey();
            task.scan(
                part,
                part.source() == task.spec().plan().streamed()
                    ? row -> probe.stream(row.key, row.value)
                    : row -> {});
          }
          outcomes.tally().probes = table.exportProbes();
        });
  }
}
