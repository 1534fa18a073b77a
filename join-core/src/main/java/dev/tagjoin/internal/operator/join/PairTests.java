package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;

/**
 * Answers whether a condition holds for pairs of rows. Where a join tries every pair of a key, it
 * tests the coming pairs with the one that is asked for, since a batch is cheaper than its rows.
 */
final class PairTests {
  private static final int MAX_PAIRS = 256;

  private final PairCondition condition;
  private final MatchOutput output;
  private final int buildSource;
  private final boolean testsAhead;
  private final Matches pairs;
  private final boolean[] holds = new boolean[MAX_PAIRS];
  private final boolean[] ofBatch = new boolean[MAX_PAIRS];
  private int tested;
  private int taken;

  /** With {@code testsAhead}, the caller must ask for all pairs, by probe row and then by slot. */
  PairTests(PairCondition condition, MatchOutput output, int buildSource, boolean testsAhead) {
    this.condition = condition;
    this.output = output;
    this.buildSource = buildSource;
    this.testsAhead = testsAhead;
    pairs = output.collect(2, this::test);
  }

  /** The probe rows of one call of {@link Matcher#probe}, with the rows that they meet. */
  record Probe(BuildSide side, Pairing pairing, RowStore rows, int first, int count, int[] keys) {}

  /** Returns whether the condition holds for the probe row at an index and the row in a slot. */
  boolean holds(Probe probe, int index, int slot) throws IOException, InterruptedException {
    if (taken == tested) {
      taken = 0;
      tested = 0;
      pairs.use(buildSource, probe.side.store(buildSource));
      pairs.use(1 - buildSource, probe.rows);
      add(probe, index, slot);
      pairs.flush();
    }
    return holds[taken++];
  }

  private void add(Probe probe, int index, int slot) throws IOException, InterruptedException {
    int room = testsAhead ? MAX_PAIRS : 1;
    for (int row = index; row < probe.count && room > 0; row++) {
      int key = probe.keys[row];
      int end = key < 0 ? 0 : probe.side.index().to(buildSource, key);
      int next = row == index ? slot : key < 0 ? 0 : probe.side.index().from(buildSource, key);
      for (; next < end && room > 0; next++, room--) {
        pairs.addPair(buildSource, probe.pairing.row(next), probe.first + row);
      }
    }
  }

  private void test(Batch batch, Matches origin) throws IOException {
    int before = tested;
    try {
      condition.test(
          batch,
          ofBatch,
          () -> {
            tested++;
            output.tick();
          });
    } catch (Exception e) {
      throw output.failedOn(origin.keyOf(Math.max(0, tested - before - 1)), e);
    }
    System.arraycopy(ofBatch, 0, holds, before, batch.size);
  }
}
