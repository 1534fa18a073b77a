package dev.tagjoin.internal.broadcast;

import dev.tagjoin.internal.hold.JoinTable;
import dev.tagjoin.internal.match.Matcher;
import dev.tagjoin.internal.match.Outcomes;
import dev.tagjoin.internal.match.TableProbe;
import dev.tagjoin.internal.task.Part;
import dev.tagjoin.internal.task.Task;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Streams its rows past the held table. Parts of held sources are read only to be counted and
 * checked.
 */
public final class BroadcastMapper extends Mapper<Part, NullWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          Outcomes outcomes = task.outcomes();
          outcomes.writer();
          JoinTable table = Broadcast.load(task.spec(), task.conf());
          TableProbe probe =
              new TableProbe(table, new Matcher(task.spec(), outcomes, 0, null), outcomes);
          while (context.nextKeyValue()) {
            Part part = context.getCurrentKey();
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
