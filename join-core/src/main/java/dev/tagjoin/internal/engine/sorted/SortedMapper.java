package dev.tagjoin.internal.engine.sorted;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.engine.shuffle.Payload;
import dev.tagjoin.internal.engine.shuffle.Router;
import dev.tagjoin.internal.engine.task.Assignment;
import dev.tagjoin.internal.engine.task.Task;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Tags each row. */
public final class SortedMapper extends Mapper<Assignment, NullWritable, TaggedKey, Payload> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          RoughSorter sorter = new RoughSorter(task.spec().plan().sizes(), context);
          Router router = new Router(task, new RowShuffle(task.spec().join(), sorter));
          while (context.nextKeyValue()) {
            router.route(context.getCurrentKey());
          }
          sorter.flush();
        });
  }

  private static final class RowShuffle implements Router.Shuffle {
    private final JoinSpec join;
    private final RoughSorter sorter;
    private final Slice view = new Slice();
    private final ByteBuilder sortPart = new ByteBuilder();
    private int tag;
    private int ordinal;
    private boolean ordered;
    private boolean reversed;
    private long rowNumber;

    RowShuffle(JoinSpec join, RoughSorter sorter) {
      this.join = join;
      this.sorter = sorter;
    }

    @Override
    public void start(Assignment part, int partTag) {
      tag = partTag;
      ordinal = part.ordinal();
      ordered = join.isOrdered(part.source());
      reversed = part.source() == 1 && join.rule().pick() == MatchRule.Pick.LAST;
      rowNumber = 0;
      sortPart.clear();
    }

    @Override
    public void send(InputRow row, int bucket) throws IOException, InterruptedException {
      if (ordered) {
        SortPart.write(row.order, ordinal, rowNumber++, reversed, sortPart);
      }
      sorter.add(row.key, tag, sortPart.viewIn(view), row.value, bucket);
    }
  }
}
