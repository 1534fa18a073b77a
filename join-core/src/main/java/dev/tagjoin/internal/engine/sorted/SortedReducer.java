package dev.tagjoin.internal.engine.sorted;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.base.rows.RowCursor;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.engine.hold.SpooledGroup;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.match.Outcomes;
import dev.tagjoin.internal.engine.shuffle.Payload;
import dev.tagjoin.internal.engine.task.Task;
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
          KeyJoin join = new KeyJoin(task);
          while (context.nextKey()) {
            join.run(context.getCurrentKey(), context.getValues().iterator());
          }
          task.outcomes().tally().reducerRows.put(task.number(), join.rows);
        });
  }

  /** As a cursor, it walks the streamed rows of a key and has each matched on the way. */
  private static final class KeyJoin implements RowCursor {
    private final Outcomes outcomes;
    private final Matcher matcher;
    private final SpooledGroup group;
    private final int[] sourceOfTag;
    private final int streamed;
    private final boolean cogroups;
    private final Slice view = new Slice();
    private Iterator<Payload> values = Collections.emptyIterator();
    private @Nullable Slice firstStreamed;
    private long hash;
    private long streamedRows;
    private long rows;

    KeyJoin(Task task) {
      PlannedStep step = task.mainStep();
      outcomes = task.outcomes();
      matcher = new Matcher(step, outcomes, task.number());
      group = new SpooledGroup(step.join().size(), task.spills(), step.plan().sizes().memory());
      sourceOfTag = Ints.toArray(step.plan().arrival());
      streamed = step.plan().streamed();
      cogroups = step.join().rule().yields() == MatchRule.Yield.GROUPS;
    }

    // Hadoop moves the key on with the values, so it always shows the current row's tag.
    void run(TaggedKey key, Iterator<Payload> keyValues) throws IOException, InterruptedException {
      values = keyValues;
      view.setCounted(key.getBytes(), 0);
      group.start(view);
      hash = view.hash();
      streamedRows = 0;
      Slice row = receive();
      for (; row != null && sourceOfTag[key.tag()] != streamed; row = receive()) {
        group.add(sourceOfTag[key.tag()], row);
      }
      firstStreamed = row;
      matcher.checkUnique(group);
      if (cogroups) {
        outcomes.writeGroup(
            group.key(), source -> source == streamed ? this : group.separateWalk(source));
      }
      while (next() != null) {
        outcomes.step();
      }
      matcher.finish(group);
    }

    private @Nullable Slice receive() {
      if (!values.hasNext()) {
        return null;
      }
      rows++;
      outcomes.step();
      return values.next().content();
    }

    @Override
    public @Nullable Slice next() throws IOException, InterruptedException {
      Slice row = firstStreamed != null ? firstStreamed : receive();
      firstStreamed = null;
      if (row != null) {
        matcher.checkUnique(streamed, group.key(), ++streamedRows);
        matcher.stream(group, group.key(), hash, row);
      }
      return row;
    }
  }
}
