package dev.tagjoin.internal.engine.sorted;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.rows.RowCursor;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.engine.hold.RowSpool;
import dev.tagjoin.internal.engine.hold.SpooledGroup;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.match.Outcomes;
import dev.tagjoin.internal.engine.match.Timeline;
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
          task.outcomes().writer();
          KeyJoin join = new KeyJoin(task);
          while (context.nextKey()) {
            join.run(context.getCurrentKey(), context.getValues().iterator());
          }
          task.outcomes().tally().reducerRows[task.number()] = join.rows;
        });
  }

  private static final class KeyJoin implements RowCursor {
    private final Outcomes outcomes;
    private final Matcher matcher;
    private final SpooledGroup group;
    private final @Nullable Timeline timeline;
    private final int[] sourceOfTag;
    private final int streamedTag;
    private final boolean cogroups;
    private final Slice view = new Slice();
    private Iterator<Payload> values = Collections.emptyIterator();
    private @Nullable Slice firstStreamed;
    private long rows;

    KeyJoin(Task task) {
      TaskSpec spec = task.spec();
      MatchRule rule = spec.join().rule();
      long memory = spec.plan().sizes().memory();
      outcomes = task.outcomes();
      timeline =
          rule.asOf() == null
              ? null
              : new Timeline(
                  rule.asOf(), rule.tolerance(), new RowSpool(task.spills(), memory / 4));
      matcher = new Matcher(spec, outcomes, task.number(), timeline);
      group = new SpooledGroup(spec.join().size(), task.spills(), memory);
      sourceOfTag = Ints.toArray(spec.plan().arrival());
      streamedTag = sourceOfTag.length - 1;
      cogroups = rule.yields() == MatchRule.Yield.GROUPS;
    }

    // Hadoop moves the key on with the values, so it always shows the current row's tag.
    void run(TaggedKey key, Iterator<Payload> keyValues) throws IOException, InterruptedException {
      values = keyValues;
      hold(key);
      matcher.checkUnique(group);
      if (cogroups) {
        matcher.cogroup(group, this);
        return;
      }
      long hash = group.key().hash();
      long streamed = 0;
      for (Slice row = next(); row != null; row = next()) {
        matcher.checkUnique(sourceOfTag[streamedTag], group.key(), ++streamed);
        if (timeline != null) {
          timeline.moveTo(SortPart.orderOf(key, view));
        }
        matcher.stream(group, group.key(), hash, row);
      }
      matcher.finish(group, streamed);
    }

    private void hold(TaggedKey key) throws IOException {
      view.setCounted(key.getBytes(), 0);
      group.start(view);
      if (timeline != null) {
        timeline.startKey();
      }
      Slice row = next();
      for (; row != null && key.tag() != streamedTag; row = next()) {
        group.add(sourceOfTag[key.tag()], row);
        if (timeline != null) {
          timeline.hold(SortPart.orderOf(key, view));
        }
      }
      firstStreamed = row;
    }

    @Override
    public @Nullable Slice next() {
      Slice row = firstStreamed;
      firstStreamed = null;
      if (row != null || !values.hasNext()) {
        return row;
      }
      rows++;
      outcomes.step();
      return values.next().content();
    }
  }
}
