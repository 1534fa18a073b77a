package dev.tagjoin.internal.exchange.sorted;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.exchange.shuffle.KeyJoin;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.IntFunction;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Holds a key's rows until those of the last source arrive, and streams these. */
public final class SortedReducer extends Reducer<TaggedKey, Payload, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          task.output();
          Arrivals rows = new Arrivals(task);
          while (context.nextKey()) {
            rows.join(context.getCurrentKey(), context.getValues().iterator());
          }
          rows.join.flush();
          task.matchOutput().tally().reducerRows.put(task.number(), rows.count);
        });
  }

  /** As a cursor, it walks the probe rows of a key and has each matched on the way. */
  private static final class Arrivals implements RowCursor {
    private final MatchOutput matchOutput;
    private final KeyJoin join;
    private final Matcher matcher;
    private final int probeSource;
    private final int saltBytes;
    private final IntFunction<RowCursor> cursors;
    private final Slice view = new Slice();
    private Iterator<Payload> values = Collections.emptyIterator();
    private @Nullable Slice firstProbeRow;
    private long count;

    Arrivals(Task task) {
      PlannedStep step = task.mainStep();
      matchOutput = task.matchOutput();
      matcher = task.matcher();
      join = new KeyJoin(step, matcher, matchOutput, task.spills(), task.buildMemory());
      probeSource = step.exchange().probeSource();
      saltBytes = SaltedKeys.areUsed(step.exchange()) ? SaltedKeys.SALT_BYTES : 0;
      cursors = source -> source == probeSource ? this : join.walk(source);
    }

    // Hadoop moves the key on with the values, so it always shows the current row's tag.
    void join(TaggedKey key, Iterator<Payload> keyValues) throws IOException, InterruptedException {
      values = keyValues;
      view.setCounted(key.getBytes(), 0);
      view.length -= saltBytes;
      join.start(view);
      Slice row = receive();
      for (; row != null && key.tag() != probeSource; row = receive()) {
        join.add(key.tag(), row);
      }
      firstProbeRow = row;
      matcher.visit(join.key(), cursors);
      while (next() != null) {
        matchOutput.tick();
      }
      join.finish();
    }

    private @Nullable Slice receive() {
      if (!values.hasNext()) {
        return null;
      }
      count++;
      matchOutput.tick();
      return values.next().content();
    }

    @Override
    public @Nullable Slice next() throws IOException, InterruptedException {
      Slice row = firstProbeRow != null ? firstProbeRow : receive();
      firstProbeRow = null;
      if (row != null) {
        join.add(probeSource, row);
      }
      return row;
    }
  }
}
