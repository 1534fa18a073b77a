package dev.tagjoin.internal.operator.join;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import org.jspecify.annotations.Nullable;

/** Every build row of the key, from the first slot to the last or the other way round. */
final class AllRows implements Candidates {
  private final int buildSource;
  private final boolean backwards;
  private @Nullable KeyIndex slots;
  private int from;
  private int to;

  AllRows(int buildSource, boolean backwards) {
    this.buildSource = buildSource;
    this.backwards = backwards;
  }

  @Override
  public void prepare(
      BuildSide side, Pairing pairing, RowStore rows, int first, int count, int[] keys) {
    slots = side.index();
  }

  @Override
  public void start(int index, int key) {
    from = requireNonNull(slots).from(buildSource, key);
    to = slots.to(buildSource, key);
  }

  @Override
  public int next() {
    if (from == to) {
      return Ranking.NONE;
    }
    to -= backwards ? 1 : 0;
    return backwards ? to : from++;
  }
}
