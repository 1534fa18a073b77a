package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.RowCodec;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Hands each key, with the rows of every source, to a function of the output. */
public enum CogroupOperator implements Operator {
  INSTANCE;

  /** The user's function may walk the last source only once, so sizes must not reorder them. */
  @Override
  public Needs needs(List<SourceSpec> sources) {
    Needs.Arrival asGiven =
        new Needs.Arrival(IntStream.range(0, sources.size()).boxed().toList(), "");
    return new Needs(
        "a cogroup",
        Needs.Delivery.KEY_BY_KEY,
        Needs.RowOrder.NONE,
        0,
        asGiven,
        Spreading.Plain.NEVER,
        0,
        0);
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput output) {
    return new Grouper(step, output);
  }

  private static final class Grouper extends KeyMatcher {
    private final RowCodec[] codecs;

    Grouper(PlannedStep step, MatchOutput output) {
      super(step, output);
      codecs = new RowCodec[join.size()];
      Arrays.setAll(codecs, source -> new RowCodec(join.rowType(source)));
    }

    @Override
    public void visit(Slice key, IntFunction<RowCursor> rows)
        throws IOException, InterruptedException {
      output.writeGroup(key, rows);
    }

    /** A row whose key is null is a group of its own. */
    @Override
    public void nullKey(int source, RowStore rows, int id)
        throws IOException, InterruptedException {
      super.nullKey(source, rows, id);
      Batch row = new Batch(join.rowType(source).width());
      row.size = 1;
      rows.gather(new int[] {id}, 1, row.columns, 0);
      List<Slice> own = List.of(codecs[source].encode(row).view(0, new Slice()));
      visit(
          rows.key(id, new Slice()),
          wanted -> {
            Iterator<Slice> all = (wanted == source ? own : List.<Slice>of()).iterator();
            return () -> all.hasNext() ? all.next() : null;
          });
    }
  }
}
