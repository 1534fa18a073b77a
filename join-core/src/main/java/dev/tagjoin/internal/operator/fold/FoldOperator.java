package dev.tagjoin.internal.operator.fold;

import static dev.tagjoin.internal.operator.fold.RowLayout.CHANGES;
import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SortedProbes;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes a table after each key's changes. */
public record FoldOperator(ChangeRules rules, FoldOrder order, RowLayout layout)
    implements Operator {
  @Override
  public Needs needs(List<SourceSpec> sources) {
    Needs.Arrival changesFirst =
        new Needs.Arrival(List.of(CHANGES, TABLE), ", to combine them by key");
    return new Needs(
        "applying changes",
        Needs.Delivery.PROBED,
        Needs.RowOrder.NONE,
        0,
        changesFirst,
        Spreading.Plain.NEVER,
        0b11,
        0b11);
  }

  @Override
  public UnaryOperator<KeyedBatch> combiner(int source) {
    return source == CHANGES ? new ChangeCombiner(this)::combine : UnaryOperator.identity();
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput output) {
    return new Folder(step, output, this);
  }

  /**
   * Passes on the rows that have no change, and lines up each other key's changes beside its row.
   */
  private static final class Folder extends Matcher {
    private final ChangeFolder folder;

    private final Matches untouched;
    private final Matches changes;
    private final SortedProbes sorted = new SortedProbes();
    private final int[] firstSlots = new int[Batch.MAX_ROWS];
    private final int[] endSlots = new int[Batch.MAX_ROWS];

    // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
    @SuppressWarnings("UnusedVariable")
    private int touched;

    Folder(PlannedStep step, MatchOutput output, FoldOperator operator) {
      super(step, output, 0);
      folder = new ChangeFolder(operator, join, output);

      untouched = operator.layout.collectUntouched(output);
      changes = output.collect(2, folder::take);
    }

    @Override
    public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
        throws IOException, InterruptedException {
      output.tick(count);
      changes.use(TABLE, rows);
      sorted.sort(first, count, keys);
      sorted.countLoneRows(output, TABLE, rows, first, keys);
      untouched.addAllAlone(rows, sorted.loneRows, sorted.loneCount);

      // In loops this short, the processor waits for many keys at once.
      int[] found = sorted.foundKeys;
      for (int index = 0; index < sorted.foundCount; index++) {
        side.probes().increment(found[index]);
        firstSlots[index] = side.index().from(CHANGES, found[index]);
        endSlots[index] = side.index().to(CHANGES, found[index]);
      }
      for (int index = 0; index < sorted.foundCount; index++) {
        if (firstSlots[index] < endSlots[index]) {
          touched += side.row(CHANGES, firstSlots[index]);
        }
      }
      for (int index = 0; index < sorted.foundCount; index++) {
        if (firstSlots[index] == endSlots[index]) {
          unmatched(TABLE, rows, sorted.foundRows[index]);
        } else {
          lineUp(side, firstSlots[index], endSlots[index], sorted.foundRows[index]);
        }
      }
    }

    @Override
    public void unmatched(int source, RowStore rows, int id)
        throws IOException, InterruptedException {
      super.unmatched(source, rows, id);
      untouched.addAlone(TABLE, rows, id);
    }

    @Override
    public void finish(BuildSide side, int key) throws IOException, InterruptedException {
      if (side.probes().get(key) == 0 && side.count(CHANGES, key) > 0) {
        lineUp(side, side.index().from(CHANGES, key), side.index().to(CHANGES, key), Gather.ABSENT);
      }
    }

    private void lineUp(BuildSide side, int firstSlot, int endSlot, int row)
        throws IOException, InterruptedException {
      changes.use(CHANGES, side.store(CHANGES));
      folder.expect(endSlot - firstSlot);
      for (int slot = firstSlot; slot < endSlot; slot++) {
        output.tick();
        changes.addPair(CHANGES, side.row(CHANGES, slot), row);
      }
    }
  }
}
