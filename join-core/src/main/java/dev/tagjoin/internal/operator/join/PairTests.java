package dev.tagjoin.internal.operator.join;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Answers whether a condition holds for pairs of rows. Where a join tries every pair of a key, it
 * tests many of the coming pairs at once, since a batch is cheaper than its rows.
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
  private @Nullable KeyIndex slots;
  private int[] keys = {};
  private int first;
  private int count;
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

  /** Turns to some probe rows. The arguments are those of {@link Matcher#probe}. */
  void start(BuildSide side, RowStore rows, int firstRow, int rowCount, int[] rowKeys)
      throws IOException, InterruptedException {
    pairs.use(buildSource, side.store(buildSource));
    pairs.use(1 - buildSource, rows);
    slots = side.index();
    first = firstRow;
    count = rowCount;
    keys = rowKeys;
  }

  /** Returns whether the condition holds for the probe row at an index and the row in a slot. */
  boolean holds(int index, Pairing pairing, int slot) throws IOException, InterruptedException {
    if (taken == tested) {
      taken = 0;
      tested = 0;
      add(index, pairing, slot);
      pairs.flush();
    }
    return holds[taken++];
  }

  private void add(int index, Pairing pairing, int slot) throws IOException, InterruptedException {
    KeyIndex lines = requireNonNull(slots);
    int room = testsAhead ? MAX_PAIRS : 1;
    for (int row = index; row < count && room > 0; row++) {
      int key = keys[row];
      int end = key < 0 ? 0 : lines.to(buildSource, key);
      int next = row == index ? slot : key < 0 ? 0 : lines.from(buildSource, key);
      for (; next < end && room > 0; next++, room--) {
        pairs.addPair(buildSource, pairing.row(next), first + row);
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
