package dev.tagjoin.internal.exchange.sorted;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.exchange.shuffle.Router;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.jspecify.annotations.Nullable;

/** Tags each row. */
public final class SortedMapper extends Mapper<NullWritable, NullWritable, TaggedKey, Payload> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          RoughSorter sorter = new RoughSorter(task.mainStep().exchange().sizes(), context);
          new Router(task, new RowShuffle(task.mainStep(), sorter)).routeAll();
          sorter.flush();
        });
  }

  private static final class RowShuffle implements Router.Shuffle {
    private final JoinSpec join;
    private final boolean isRanked;
    private final @Nullable SaltedKeys salted;
    private final RoughSorter sorter;
    private final Slice view = new Slice();
    private final ByteBuilder sortPart = new ByteBuilder();
    private int tag;
    private boolean ordered;

    RowShuffle(PlannedStep step, RoughSorter sorter) {
      join = step.join();
      isRanked = join.needs().isRanked();
      salted = SaltedKeys.areUsed(step.exchange()) ? new SaltedKeys(step.exchange()) : null;
      this.sorter = sorter;
    }

    @Override
    public void start(int source) {
      tag = source;
      // Rows that come in order keep the search of a spilled key in one place.
      ordered = join.sources().get(source).sorted() || isRanked;
      sortPart.clear();
    }

    @Override
    public void send(InputRow row, long place, int bucket)
        throws IOException, InterruptedException {
      if (ordered) {
        sortPart.clear();
        sortPart.write(row.order);
        KeyCodec.putLong(sortPart, place);
      }
      if (salted == null) {
        sorter.add(row.key, tag, sortPart.viewIn(view), row.value, bucket);
      } else {
        Slice key = salted.of(row.key, bucket);
        sorter.add(key, tag, sortPart.viewIn(view), row.value, salted.reducerOf(key));
      }
    }
  }
}
