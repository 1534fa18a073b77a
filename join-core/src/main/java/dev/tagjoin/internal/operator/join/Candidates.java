package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.tally.MatchStats;
import java.io.IOException;

/** Finds the build rows that a probe row could be paired with. They go by their slots. */
interface Candidates {
  /**
   * Hears of the probe rows whose searches follow. The arguments are those of {@link
   * Matcher#probe}.
   */
  void prepare(BuildSide side, Pairing pairing, RowStore rows, int first, int count, int[] keys)
      throws IOException, InterruptedException;

  /**
   * Gives each of those rows its one candidate or {@link Ranking#NONE}, and leaves a negative key
   * as it is. It returns false, and does nothing, if a row might have several.
   */
  default boolean findSingles(int count, int[] keys, int[] slots)
      throws IOException, InterruptedException {
    return false;
  }

  /** Starts the search of the row with this index among them. */
  void start(int index, int key) throws IOException;

  /** Returns the next candidate, or {@link Ranking#NONE}. */
  int next() throws IOException, InterruptedException;

  /** Returns whether another row had the same claim as the one that was chosen. */
  default boolean hasTie() throws IOException {
    return false;
  }

  /** Hears that a candidate of this key has found its first partner. */
  default void firstMet(int key, int slot) throws IOException {}

  /** Lets the rest of this search leave out the rows that have a partner already. */
  default void skipMet() {}

  static Candidates of(Search search, int buildSource, MatchStats stats) {

    if (search instanceof Search.AsOf asOf) {
      return new ClosestRow(asOf);
    }
    return search.hasIntervals()
        ? new OverlappingRows(buildSource, stats, search == Search.Among.OVERLAPPING)
        : new AllRows(buildSource, search == Search.Among.LAST);
  }
}
