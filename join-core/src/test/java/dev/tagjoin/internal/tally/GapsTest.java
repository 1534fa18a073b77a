package dev.tagjoin.internal.tally;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GapsTest {
  private record Pair(BigDecimal before, BigDecimal after) {}

  private static Slice ordinal(BigDecimal value) {
    ByteBuilder out = new ByteBuilder();
    Ordinals.put(value, out);
    return out.viewIn(new Slice());
  }

  private static Gaps of(boolean areSeconds, List<Pair> pairs) {
    Gaps gaps = new Gaps(areSeconds);
    pairs.forEach(pair -> gaps.count(ordinal(pair.before()), ordinal(pair.after())));
    return gaps;
  }

  @ParameterizedTest
  @CsvSource({
    "false, 1.2345>1.23 7.7777>7.78, 2, 0.005",
    "false, 1.23>1.2345 -7.77>-7.7777, 2, 0.01",
    "false, -0.7>0 0.7>0, 2, 1",
    "false, 1.231>1.24, 0, 0",
    "false, 1.2345>1.26, 0, 0",
    "false, 5>9, 0, 0",
    "false, 10>10.25 3.17>8.41, 0, 0",
    "false, 0.30000000000000004>0.3 0.7>0.7000000000000001 1.123456789>5, 2, 5E-16",
    "false, 0.0012345678901234567891>0.0012, 1, 0.00005",
    "false, 100000000000000000000.26>100000000000000000000.3, 1, 0.05",
    "true, 1700000000.123456>1700000000.123 1700000001.999999>1700000001.999, 2, 0.001",
    "true, 1700000000.9>1700000000 -4.1>-5, 2, 1",
    "true, 86400>170000 172800>172801, 2, 86400",
    "true, 119>60 1700000001>1699999980, 2, 60"
  })
  void findsRoundings(boolean areSeconds, String pairs, long rounded, BigDecimal bound) {
    Gaps gaps =
        of(
            areSeconds,
            Stream.of(pairs.split(" "))
                .map(pair -> pair.split(">"))
                .map(both -> new Pair(new BigDecimal(both[0]), new BigDecimal(both[1])))
                .toList());
    assertThat(gaps.roundings().pairs()).isEqualTo(rounded);
    if (rounded > 0) {
      assertThat(gaps.roundings().bound()).isEqualByComparingTo(bound);
    }
  }

  @Test
  void countsAreExactHoweverThePairsAreSplit() {
    Random random = new Random(1);
    List<Pair> pairs = new ArrayList<>();
    Map<BigDecimal, Long> offsets = new TreeMap<>();
    for (int row = 0; row < 4_000; row++) {
      BigDecimal before = BigDecimal.valueOf(random.nextInt(), row % 50 == 0 ? 22 : 4);
      BigDecimal after =
          switch (row % 4) {
            case 0 -> BigDecimal.valueOf(random.nextLong(), random.nextInt(12) - 4);
            case 1 -> before.setScale(2, RoundingMode.HALF_EVEN);
            case 2 -> before.subtract(BigDecimal.valueOf(18_000));
            default -> before.add(BigDecimal.valueOf(random.nextInt(400) - 200, 1));
          };
      pairs.add(new Pair(before, after));
      offsets.merge(after.subtract(before), 1L, Long::sum);
    }
    Gaps whole = of(false, pairs);
    assertThat(whole.equal()).isEqualTo(offsets.get(BigDecimal.ZERO));
    assertThat(whole.largest())
        .isEqualByComparingTo(
            Collections.max(offsets.keySet().stream().map(BigDecimal::abs).toList()));
    assertThat(whole.offsets().counts())
        .allSatisfy((offset, rows) -> assertThat(rows).isEqualTo(offsets.get(offset)));
    assertThat(whole.offsets().counts().get(BigDecimal.valueOf(-18_000))).isEqualTo(1_000);

    for (int size : new int[] {7, 1_500}) {
      Collections.shuffle(pairs, random);
      Gaps sum = new Gaps(false);
      for (int from = 0; from < pairs.size(); from += size) {
        sum.add(of(false, pairs.subList(from, Math.min(pairs.size(), from + size))));
      }
      assertThat(sum).usingRecursiveComparison().isEqualTo(whole);
    }
  }

  @Test
  void tasksThatEachMeetFewUnreadableTextsGiveUpTogether() {
    Gaps sum = new Gaps(false);
    for (int task = 0; task <= 100; task++) {
      assertThat(sum.pairs()).isEqualTo(task);
      Gaps own = of(false, List.of(new Pair(BigDecimal.ONE, BigDecimal.TEN)));
      own.countUnreadable();
      sum.add(own);
    }
    assertThat(sum.pairs()).isZero();
  }
}
