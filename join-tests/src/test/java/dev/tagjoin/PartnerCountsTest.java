package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.testing.InWorkspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In an interval or as-of join, a unique side limits the partners of the other side's rows. */
class PartnerCountsTest extends InWorkspace {
  private static final int ROWS = 400;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("rounds", 30));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void failsJustIfARowHasTwoPartners(int seed) {
    Random random = new Random(seed * 7919L + Integer.getInteger("seed", 0));
    boolean asOf = seed % 2 == 0;
    // Each right row has one left row. One spans the middle of the axis.
    List<String> left = new ArrayList<>();
    List<String> right = new ArrayList<>(List.of("a,100000,199999"));
    left.add("a," + (100_000 + random.nextInt(10)));
    for (int row = 0; row < ROWS; row++) {
      int start = row * 10 + (row < ROWS / 2 ? 0 : 200_000);
      right.add("a," + start + "," + (start + 9));
      left.add("a," + (start + random.nextInt(10)));
      left.add("b," + row);
      if (!asOf) { // These have no partner, and draw cuts into the long interval.
        right.add("a," + (150_000 + row) + "," + (150_000 + row));
      }
    }
    int fault = seed / 2 % 3;
    if (fault == 1) {
      left.add("a," + (random.nextInt(4) > 0 ? 199_999 : random.nextInt(ROWS * 5)));
    } else if (fault == 2) {
      right.add(right.get(random.nextInt(2)));
    }
    boolean hasKey = random.nextBoolean();
    if (!hasKey) {
      left.removeIf(row -> row.startsWith("b"));
    }
    Table facts = tableOf("k,at", left, hasKey, random);
    Table versions = tableOf("k,from,to", right, hasKey, random);
    boolean oneToOne = random.nextInt(3) > 0;
    TableJoin join =
        TableJoin.of(
                JoinType.values()[random.nextInt(JoinType.values().length)],
                facts,
                oneToOne ? versions.unique() : versions)
            .uniqueLeft();
    if (asOf) {
      join.asOf("at", "from", Direction.BACKWARD);
    } else {
      join.between("at", "from", "to");
    }
    Strategy strategy =
        List.of(
                Strategy.BROADCAST,
                Strategy.SORTED,
                Strategy.PACKED,
                Strategy.PACKED,
                Strategy.PACKED)
            .get(seed % 5);
    join.strategy(strategy).splitSize(2500);
    if (strategy != Strategy.BROADCAST) {
      join.reducers(2 + random.nextInt(4));
      if (hasKey) {
        join.hotKey("a");
      }
    }

    assertThat(verdict(join))
        .isEqualTo(fault == 1 ? "left" : fault == 2 && oneToOne ? "right" : "passed");
  }

  private Table tableOf(String header, List<String> rows, boolean hasKey, Random random) {
    Collections.shuffle(rows, random);
    Table table = Table.at(work.file(header + "\n" + String.join("\n", rows)));
    return hasKey ? table.key("k") : table;
  }

  private String verdict(TableJoin join) {
    try {
      report(join);
      return "passed";
    } catch (CheckFailedException failed) {
      return failed.source();
    }
  }
}
