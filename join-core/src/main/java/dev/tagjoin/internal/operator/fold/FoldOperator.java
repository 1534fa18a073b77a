package dev.tagjoin.internal.operator.fold;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.VectorName;
import dev.tagjoin.internal.operator.join.KeyMatcher;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table after each key's changes. The table is source 0, and the changes are source 1.
 *
 * @param vectors the names of the table's vectors, and then of the changes'
 * @param encoding null unless the rows are written as delimited text
 * @param rowId null unless the rows without a change stay where they are, and the others are
 *     deleted by this id
 * @param wholeRow null unless the rows are written as whole objects of JSON
 */
public record FoldOperator(
    ChangeRules rules,
    List<VectorName> vectors,
    @Nullable RowEncoding encoding,
    @Nullable VectorName rowId,
    @Nullable VectorName wholeRow)
    implements Operator {
  public static final int TABLE = 0;
  public static final int CHANGES = 1;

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
  public Matcher start(PlannedStep step, MatchOutput output) {
    return new Folder(step, output, this);
  }

  /**
   * Passes on the rows that have no change, and lines up each other key's changes beside its row.
   */
  private static final class Folder extends KeyMatcher {
    private final ChangeFolder folder;
    private final Matches untouched;
    private final Matches changes;
    private final boolean writesUntouched;

    Folder(PlannedStep step, MatchOutput output, FoldOperator operator) {
      super(step, output);
      folder = new ChangeFolder(operator, join.rowType(TABLE), output);
      writesUntouched = operator.rowId == null;
      untouched = output.collect(1, this::pass);
      changes = output.collect(2, folder::take);
    }

    private void pass(Batch rows, Matches origin) throws IOException, InterruptedException {
      output.tally().changes.count(Changes.Kind.UNTOUCHED, rows.size);
      if (writesUntouched) {
        output.write(rows, origin);
      }
    }

    @Override
    public void probe(BuildSide side, RowStore rows, int first, int count, int[] keys)
        throws IOException, InterruptedException {
      output.tick(count);
      changes.use(TABLE, rows);
      for (int index = 0; index < count; index++) {
        int key = keys[index];
        if (key >= 0) {
          side.probes().increment(key);
        }
        if (key < 0 || side.count(CHANGES, key) == 0) {
          unmatched(TABLE, rows, first + index);
        } else {
          lineUp(side, key, first + index);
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
      super.finish(side, key);
      if (side.probes().get(key) == 0 && side.count(CHANGES, key) > 0) {
        lineUp(side, key, Gather.ABSENT);
      }
    }

    private void lineUp(BuildSide side, int key, int row) throws IOException, InterruptedException {
      changes.use(CHANGES, side.store(CHANGES));
      folder.expect(side.count(CHANGES, key), row != Gather.ABSENT);
      for (int slot = side.index().from(CHANGES, key);
          slot < side.index().to(CHANGES, key);
          slot++) {
        output.tick();
        changes.addPair(CHANGES, side.row(CHANGES, slot), row);
      }
    }
  }
}
