package dev.tagjoin.internal.sorted;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.model.InputRow;
import dev.tagjoin.internal.model.JoinSpec;
import dev.tagjoin.internal.model.MatchRule;
import dev.tagjoin.internal.model.TaskSpec;
import dev.tagjoin.internal.task.Part;
import dev.tagjoin.internal.task.Payload;
import dev.tagjoin.internal.task.Router;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.key.TaggedKey;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;

/** Tags each row. */
public final class SortedMapper extends Mapper<Part, NullWritable, TaggedKey, Payload> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          Router router = new Router(task, new RowShuffle(task.spec(), context));
          while (context.nextKeyValue()) {
            router.route(context.getCurrentKey());
          }
        });
  }

  private static final class RowShuffle implements Router.Shuffle {
    private final JoinSpec join;
    private final MapContext<?, ?, TaggedKey, Payload> context;
    private final TaggedKey key = new TaggedKey();
    private final Payload payload = new Payload();
    private final ByteBuilder sortPart = new ByteBuilder();
    private int tag;
    private int ordinal;
    private boolean ordered;
    private boolean reversed;
    private long rowNumber;

    RowShuffle(TaskSpec spec, MapContext<?, ?, TaggedKey, Payload> context) {
      this.join = spec.join();
      this.context = context;
    }

    @Override
    public void start(Part part, int partTag) {
      tag = partTag;
      ordinal = part.ordinal();
      ordered = join.isOrdered(part.source());
      reversed = part.source() == 1 && join.rule().pick() == MatchRule.Pick.LAST;
      rowNumber = 0;
    }

    @Override
    public void send(InputRow row, int bucket) throws IOException, InterruptedException {
      key.set(row.key.bytes, row.key.offset, row.key.length, tag);
      if (ordered) {
        SortPart.write(row.order, ordinal, rowNumber++, reversed, sortPart);
        key.setSortPart(sortPart.array(), 0, sortPart.length());
      }
      context.write(key, payload.set(row.value.bytes, row.value.offset, row.value.length, bucket));
    }
  }
}
