package dev.tagjoin.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds reaches against BigDecimal, on both sides of where longs overflow. */
class ReachTest {
  private static BigDecimal size(Random random) {
    int bits = new int[] {0, 3, 9, 30, 59, 62, 63, 64, 90}[random.nextInt(9)];
    return new BigDecimal(
        new BigInteger(bits, random), random.nextBoolean() ? 0 : random.nextInt(24) - 2);
  }

  private static Slice ordinal(BigDecimal value) {
    ByteBuilder bytes = new ByteBuilder();
    Ordinals.put(value, bytes);
    return bytes.viewIn(new Slice());
  }

  @Property(seed = "1", tries = 4000)
  void includesItsLimitAndNoMore(@ForAll long seed) {
    Random random = new Random(seed);
    BigDecimal left = random.nextBoolean() ? size(random) : size(random).negate();
    BigDecimal amount = size(random);
    boolean isShare = random.nextBoolean();
    Reach reach =
        new Reach(new Distance(amount, isShare ? Distance.Unit.PERCENT : Distance.Unit.PLAIN));
    BigDecimal width = isShare ? left.abs().multiply(amount).movePointLeft(2) : amount;
    BigDecimal beyond = width.add(BigDecimal.ONE.movePointLeft(60));

    assertThat(reach.covers(ordinal(left), ordinal(left.add(width)))).isTrue();
    assertThat(reach.covers(ordinal(left), ordinal(left.subtract(width)))).isTrue();
    assertThat(reach.covers(ordinal(left), ordinal(left.add(beyond)))).isFalse();
    assertThat(reach.covers(ordinal(left), ordinal(left.subtract(beyond)))).isFalse();
    if (left.unscaledValue().bitLength() < 62 && left.scale() >= 0 && left.scale() <= 18) {
      BigDecimal units = width.movePointRight(left.scale()).min(BigDecimal.valueOf(Long.MAX_VALUE));
      assertThat(reach.inUnits(left.unscaledValue().longValue(), left.scale()))
          .isEqualTo(units.longValue());
    }
  }
}
