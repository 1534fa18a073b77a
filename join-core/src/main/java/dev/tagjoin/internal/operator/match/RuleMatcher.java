package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.columnar.BlockReader;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the rows of one key after another, and writes every row with its {@link Outcome}. */
final class RuleMatcher extends Matcher {
  private final RuleOperator rule;
  private final boolean holdsNullKeys;
  private final Contestants rows;
  private final ClosestPairs pairs;
  private final Contestants.Excluded excluded = this::unmatched;
  private final int[] widths;
  private final BlockReader settled;
  private final Matches paired;
  private final Matches tied;

  // Each source has its own, so that a batch never has the lone rows of both.
  private final Matches[] leftOver;
  private final Matches[] open;

  RuleMatcher(RuleOperator rule, PlannedStep step, MatchOutput output) {
    super(step, output, 0);
    this.rule = rule;
    holdsNullKeys = step.holdsNullKeys();
    rows = new Contestants(rule.tests());
    pairs = new ClosestPairs(rows, output::tick);
    widths = new int[] {join.rowType(0).width(), join.rowType(1).width()};
    settled =
        new BlockReader(
            Stream.of(
                    join.rowType(0).layouts(),
                    join.rowType(1).layouts(),
                    Collections.nCopies(Outcome.VECTORS, Layout.WHOLE))
                .flatMap(List::stream)
                .toList());
    paired = collect(Outcome.PAIRED);
    tied = collect(Outcome.TIED);
    leftOver = new Matches[] {collect(Outcome.LEFT_OVER), collect(Outcome.LEFT_OVER)};
    open = new Matches[] {collect(Outcome.OPEN), collect(Outcome.OPEN)};
  }

  private Matches collect(Outcome outcome) {
    Batch marked = new Batch(widths[0] + widths[1] + Outcome.VECTORS);
    outcome.mark(marked, rule.number());
    return output.collect(
        2,
        (batch, origin) -> {
          System.arraycopy(batch.columns, 0, marked.columns, 0, batch.columns.length);
          marked.size = batch.size;
          output.write(marked, origin);
        });
  }

  @Override
  public void finish(BuildSide side, int key) throws IOException, InterruptedException {
    boolean isRange = !hotKeys.spreads().isEmpty() && isSpread(side.key(key));
    int lefts = side.count(0, key);
    int rights = side.count(1, key);
    if (!isRange && (lefts == 0 || rights == 0)) {
      int source = lefts == 0 ? 1 : 0;
      for (int slot = side.index().from(source, key); slot < side.index().to(source, key); slot++) {
        output.tick();
        unmatched(source, side.store(source), side.row(source, slot));
      }
    } else if (lefts == 1 && rights == 1 && rule.tests().isEmpty() && !holdsNullKeys) {
      pair(
          side,
          side.row(0, side.index().from(0, key)),
          side.row(1, side.index().from(1, key)),
          false);
    } else {
      rows.load(side, key, excluded);
      pairs.pairAll(side.arrays());
      OpenRows undecided = isRange ? new OpenRows(rows) : null;
      if (undecided != null) {
        undecided.find(side.arrays());
      }
      write(side, undecided);
    }
  }

  private void write(BuildSide side, @Nullable OpenRows undecided)
      throws IOException, InterruptedException {
    for (int row = 0; row < rows.size(); row++) {
      output.tick();
      int source = rows.sourceOf(row);
      int partner = rows.partner(row);
      if (undecided != null && undecided.has(row)) {
        open[source].addAlone(source, side.store(source), rows.id(row));
      } else if (partner == Contestants.NONE) {
        unmatched(source, side.store(source), rows.id(row));
      } else if (source == 0) {
        pair(side, rows.id(row), rows.id(partner), pairs.isTie(row));
      }
    }
  }

  private void pair(BuildSide side, int leftId, int rightId, boolean isTie)
      throws IOException, InterruptedException {
    Matches own = isTie ? tied : paired;
    own.use(0, side.store(0));
    own.use(1, side.store(1));
    own.addPair(0, leftId, rightId);
    output.tally().pairs.made++;
    output.tally().pairs.ties += isTie ? 1 : 0;
  }

  @Override
  public void unmatched(int source, RowStore store, int id)
      throws IOException, InterruptedException {
    output.writeUnmatched(source, store, id);
    leftOver[source].addAlone(source, store, id);
  }

  @Override
  public void nullKey(int source, RowStore store, int id) throws IOException, InterruptedException {
    unmatched(source, store, id);
  }

  @Override
  public void resume(Slice block) throws IOException, InterruptedException {
    Batch batch = settled.read(block);
    if (Outcome.of(batch) != Outcome.LEFT_OVER) {
      output.write(batch, row -> new Slice());
      return;
    }
    int source = Handover.sourceOf(batch, widths[0]);
    KeyedBatch lone = new KeyedBatch();
    lone.rows = Handover.columnsOf(source, batch, widths[0]);
    lone.keys = new BytesVector().reserve(batch.size);
    RowStore store = new BatchRows(widths[source]).show(lone);
    for (int id = 0; id < batch.size; id++) {
      unmatched(source, store, id);
    }
    output.flush();
  }
}
