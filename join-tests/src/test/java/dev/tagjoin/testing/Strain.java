package dev.tagjoin.testing;

import dev.tagjoin.RunSettings;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinPlan;
import java.util.Random;
import java.util.regex.Pattern;

/** Settings that make a small join take the paths of a large one. */
public final class Strain {
  private Strain() {}

  /**
   * Draws a strategy, and for a shuffle its reducers, splits and a budget that often forces spills.
   */
  public static void apply(RunSettings<?> join, Random random) {
    int way = random.nextInt(6);
    if (way == 0) {
      join.splitSize(20_000);
      return;
    }
    join.strategy(way == 1 ? Strategy.SORTED : Strategy.PACKED).reducers(2 + random.nextInt(4));
    // A bucket needs a block in each split, so only large splits give a reducer several.
    join.splitSize(way > 3 ? 1 << 20 : 15_000).memory(1L << (7 + random.nextInt(9)));
  }

  /** How many buckets each reducer of a packed plan has; 0 for any other. */
  public static int bucketsPerReducer(JoinPlan plan) {
    return Pattern.compile("(\\d+) buckets")
        .matcher(plan.toString())
        .results()
        .mapToInt(buckets -> Integer.parseInt(buckets.group(1)) / plan.reducers())
        .findFirst()
        .orElse(0);
  }
}
