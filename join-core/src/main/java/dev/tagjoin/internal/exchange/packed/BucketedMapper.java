package dev.tagjoin.internal.exchange.packed;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.exchange.shuffle.Router;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.internal.task.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * Joins the buckets in which its inputs are stored, one after another. A bucket's build rows become
 * a lookup if they fit. Otherwise all its rows take a reducer's way, which spills.
 */
public final class BucketedMapper
    extends Mapper<NullWritable, NullWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          task.output();
          Map<Integer, List<Assignment>> buckets = new TreeMap<>();
          for (Assignment part : task.assignments()) {
            if (part.step() == 0) {
              buckets.computeIfAbsent(part.chunk().bucket(), unused -> new ArrayList<>()).add(part);
            } else {
              task.read(part, Task.NO_SHUFFLE);
            }
          }
          int[] buildRows = new int[task.mainStep().join().size()];
          for (List<Assignment> bucket : buckets.values()) {
            if (!lookUp(task, bucket, buildRows)) {
              BucketJoin join = new BucketJoin(task);
              Router router = new Router(task, (source, rows, unused) -> join.accept(source, rows));
              for (Assignment part : bucket) {
                router.route(part);
              }
              join.finish();
            }
          }
        });
  }

  /**
   * Joins a bucket as a lookup, or returns false with nothing counted or written if it does not
   * fit. {@code buildRows} has each source's rows in the bucket before, and gets this one's.
   */
  private static boolean lookUp(Task task, List<Assignment> bucket, int[] buildRows)
      throws IOException, InterruptedException {
    PlannedStep step = task.mainStep();
    int probeSource = step.exchange().probeSource();
    if (probeSource == Exchange.NO_SOURCE || step.join().hasUniqueKeys(probeSource)) {
      return false;
    }
    Lookup lookup = new Lookup(step, source -> buildRows[source] + buildRows[source] / 32);
    Arrays.fill(buildRows, 0);
    SourceTally[] counts = new SourceTally[step.join().size()];
    for (int source : step.exchange().buildSources()) {
      SourceScan scan =
          new SourceScan(step.join().sources().get(source).input(), task.context(), () -> {});
      Lookup.Feed feed = lookup.new Feed(source);
      SourceScan.Visitor keep =
          batch -> {
            task.matchOutput().tick(batch.size());
            feed.add(batch);
            return lookup.memory() <= task.buildMemory();
          };
      try {
        for (Assignment part : bucket) {
          if (part.source() == source && !scan.read(part.chunk(), Long.MAX_VALUE, keep)) {
            return false;
          }
        }
      } catch (BadRow leftToTheOtherWay) {
        return false;
      }
      counts[source] = scan.counts();
    }
    lookup.seal(Long.MAX_VALUE, Math.max(0, task.buildMemory() - lookup.memory()));
    // A source with bad rows or null keys is read again, for those to be reported and written.
    IntPredicate isCounted =
        source ->
            source != probeSource && counts[source].rejected == 0 && counts[source].nullKey == 0;
    for (int source : step.exchange().buildSources()) {
      buildRows[source] = (int) counts[source].read;
      if (isCounted.test(source)) {
        task.matchOutput().tally().sources[source].add(counts[source]);
      }
    }
    task.joinBucket(lookup, bucket, isCounted);
    return true;
  }
}
