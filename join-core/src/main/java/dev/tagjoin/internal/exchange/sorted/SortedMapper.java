package dev.tagjoin.internal.exchange.sorted;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.exchange.shuffle.Payload;
import dev.tagjoin.internal.exchange.shuffle.Router;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Tags each row. */
public final class SortedMapper extends Mapper<NullWritable, NullWritable, TaggedKey, Payload> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          RoughSorter sorter = new RoughSorter(task.mainStep().plan().sizes(), context);
          new Router(task, new RowShuffle(task.mainStep().join(), sorter)).routeAll();
          sorter.flush();
        });
  }

  private static final class RowShuffle implements Router.Shuffle {
    private final JoinSpec join;
    private final RoughSorter sorter;
    private final Slice view = new Slice();
    private final ByteBuilder sortPart = new ByteBuilder();
    private int tag;
    private boolean ordered;

    RowShuffle(JoinSpec join, RoughSorter sorter) {
      this.join = join;
      this.sorter = sorter;
    }

    @Override
    public void start(int source, int partTag) {
      tag = partTag;
      // Rows that come in order keep the search of a spilled key in one place.
      ordered =
          join.sources().get(source).sorted()
              || (join.rule().isPairwise() && join.rule().search() != MatchRule.Among.ALL);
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
      sorter.add(row.key, tag, sortPart.viewIn(view), row.value, bucket);
    }
  }
}
