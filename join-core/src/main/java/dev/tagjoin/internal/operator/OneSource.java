package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import java.io.IOException;
import java.util.List;

/** The operators of a step that has one source. */
public enum OneSource implements Operator {
  /** Writes every row as it comes. */
  PASS(Needs.Delivery.PROBED, 1),
  /** Brings each key's rows together and writes nothing, so that the source's checks are made. */
  CHECK(Needs.Delivery.WHOLE_KEYS, 0);

  private final Needs.Delivery delivery;
  private final int written;

  OneSource(Needs.Delivery delivery, int written) {
    this.delivery = delivery;
    this.written = written;
  }

  @Override
  public Needs needs(List<SourceSpec> sources) {
    return new Needs(
        "the scan", delivery, Needs.RowOrder.NONE, 0, null, Spreading.Plain.NEVER, written, 0);
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput matchOutput) {
    return new Matcher(step, matchOutput, written) {
      @Override
      public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
          throws IOException, InterruptedException {
        for (int id = first; id < first + count; id++) {
          lone(0, rows, id);
        }
      }

      @Override
      public void finish(BuildSide side, int key) {}
    };
  }
}
