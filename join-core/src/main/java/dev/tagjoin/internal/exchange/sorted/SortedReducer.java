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

  /** As a cursor, it walks the streamed rows of a key and has each matched on the way. */
  private static final class Arrivals implements RowCursor {
    private final MatchOutput matchOutput;
    private final KeyJoin join;
    private final Matcher matcher;
    private final int streamed;
    private final int saltBytes;
    private final IntFunction<RowCursor> cursors;
    private final Slice view = new Slice();
    private Iterator<Payload> values = Collections.emptyIterator();
    private @Nullable Slice firstStreamed;
    private long count;

    Arrivals(Task task) {
      PlannedStep step = task.mainStep();
      matchOutput = task.matchOutput();
      matcher = task.matcher();
      join = new KeyJoin(step, matcher, matchOutput, task.spills(), step.plan().sizes().memory());
      streamed = step.plan().streamed();
      saltBytes = SaltedKeys.areUsed(step.plan()) ? SaltedKeys.SALT_BYTES : 0;
      cursors = source -> source == streamed ? this : join.walk(source);
    }

    // Hadoop moves the key on with the values, so it always shows the current row's tag.
    void join(TaggedKey key, Iterator<Payload> keyValues) throws IOException, InterruptedException {
      values = keyValues;
      view.setCounted(key.getBytes(), 0);
      view.length -= saltBytes;
      join.start(view);
      Slice row = receive();
      for (; row != null && key.tag() != streamed; row = receive()) {
        join.add(key.tag(), row);
      }
      firstStreamed = row;
      matcher.visit(join.key(), cursors);
      while (next() != null) {
        matchOutput.step();
      }
      join.finish();
    }

    private @Nullable Slice receive() {
      if (!values.hasNext()) {
        return null;
      }
      count++;
      matchOutput.step();
      return values.next().content();
    }

    @Override
    public @Nullable Slice next() throws IOException, InterruptedException {
      Slice row = firstStreamed != null ? firstStreamed : receive();
      firstStreamed = null;
      if (row != null) {
        join.add(streamed, row);
      }
      return row;
    }
  }
}
