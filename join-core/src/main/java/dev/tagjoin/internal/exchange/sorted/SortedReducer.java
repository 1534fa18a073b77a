package dev.tagjoin.internal.exchange.sorted;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.exchange.shuffle.KeyJoin;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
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
    private final int[] sourceOfTag;
    private final int streamed;
    private final boolean cogroups;
    private final Slice view = new Slice();
    private Iterator<Payload> values = Collections.emptyIterator();
    private @Nullable Slice firstStreamed;
    private long count;

    Arrivals(Task task) {
      PlannedStep step = task.mainStep();
      matchOutput = task.matchOutput();
      join =
          new KeyJoin(
              Matcher.of(step, matchOutput, task.number()),
              task.spills(),
              step.plan().sizes().memory());
      sourceOfTag = Ints.toArray(step.plan().arrival());
      streamed = step.plan().streamed();
      cogroups = step.join().rule().yields() == MatchRule.Yield.GROUPS;
    }

    // Hadoop moves the key on with the values, so it always shows the current row's tag.
    void join(TaggedKey key, Iterator<Payload> keyValues) throws IOException, InterruptedException {
      values = keyValues;
      view.setCounted(key.getBytes(), 0);
      join.start(view);
      Slice row = receive();
      for (; row != null && sourceOfTag[key.tag()] != streamed; row = receive()) {
        join.add(sourceOfTag[key.tag()], row);
      }
      firstStreamed = row;
      if (cogroups) {
        matchOutput.writeGroup(join.key(), source -> source == streamed ? this : join.walk(source));
      }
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
