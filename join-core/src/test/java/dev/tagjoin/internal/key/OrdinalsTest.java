package dev.tagjoin.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds ordinals against BigDecimal. */
class OrdinalsTest {
  private static BigDecimal draw(Random random) {
    BigInteger digits =
        new BigInteger(new int[] {3, 9, 30, 62, 64, 130}[random.nextInt(6)], random);
    return new BigDecimal(
        random.nextBoolean() ? digits : digits.negate(),
        random.nextBoolean() ? 0 : random.nextInt(24) - 2);
  }

  private static Slice ordinal(BigDecimal value) {
    ByteBuilder bytes = new ByteBuilder();
    Ordinals.put(value, bytes);
    return bytes.viewIn(new Slice());
  }

  @Property(seed = "1", tries = 3000)
  void orderAndMeasureAsTheirNumbers(@ForAll long seed) {
    Random random = new Random(seed);
    List<BigDecimal> values = Stream.generate(() -> draw(random)).limit(4).toList();
    List<Slice> own = values.stream().map(OrdinalsTest::ordinal).toList();
    assertThat((BigDecimal) Ordinals.decode(own.get(0).bytes, 0))
        .isEqualByComparingTo(values.get(0));
    assertThat(Integer.signum(own.get(0).compareTo(own.get(1))))
        .isEqualTo(values.get(0).compareTo(values.get(1)));
    assertThat(Integer.signum(Ordinals.compareGaps(own.get(0), own.get(1), own.get(2), own.get(3))))
        .isEqualTo(
            values.get(1).subtract(values.get(0)).compareTo(values.get(3).subtract(values.get(2))));
  }

  @Property(seed = "2", tries = 3000)
  void textGivesTheSameBytesAsItsNumber(@ForAll long seed) {
    Random random = new Random(seed);
    BigDecimal value = draw(random);
    assertThat(read(Form.NUMBER, random.nextBoolean() ? value.toPlainString() : value.toString()))
        .isEqualTo(ordinal(value).copy());
    Instant time =
        Instant.ofEpochSecond(
            random.nextLong(-62_135_596_800L, 253_402_300_800L),
            random.nextInt(1000) * (long) Math.pow(10, random.nextInt(7)));
    String text =
        time.toString().replace("Z", List.of("Z", "", " UTC", "+00:00").get(random.nextInt(4)));
    assertThat(read(Form.INSTANT, random.nextBoolean() ? text : text.replaceFirst("T", " ")))
        .as(text)
        .isEqualTo(ordinal(Seconds.since1970(time)).copy());
  }

  @Property(seed = "3", tries = 3000)
  void textsGetOrdinalsInTheirOwnOrder(@ForAll long seed) {
    Random random = new Random(seed);
    List<Slice> texts = new ArrayList<>();
    List<Slice> ordinals = new ArrayList<>();
    byte[] shared = new byte[random.nextInt(9)];
    random.nextBytes(shared);
    for (int side = 0; side < 2; side++) {
      ByteBuilder text = new ByteBuilder();
      text.write(shared);
      random.ints(random.nextInt(3), -1, 2).forEach(text::write);
      ByteBuilder ordinal = new ByteBuilder();
      Ordinals.putText(text.viewIn(new Slice()), ordinal);
      texts.add(text.viewIn(new Slice()));
      ordinals.add(ordinal.viewIn(new Slice()));
    }

    assertThat(Integer.signum(ordinals.get(0).compareTo(ordinals.get(1))))
        .isEqualTo(Integer.signum(texts.get(0).compareTo(texts.get(1))));
    assertThat(Ordinals.end(ordinals.get(0).bytes, 0)).isEqualTo(ordinals.get(0).length);
  }

  private static byte[] read(Form form, String text) {
    return new ValueReader(
            new ValueRule(Operand.of("k", Type.TEXT), CommonType.in(form, List.of())))
        .read(Slice.of(text.getBytes(UTF_8)))
        .copy();
  }

  @Test
  void anApproximationKeepsTheOrderAndIsClose() {
    Random random = new Random(1);
    List<BigDecimal> numbers = new ArrayList<>();
    for (int bits = 0; bits < 80; bits++) {
      for (BigInteger near :
          List.of(BigInteger.ONE.shiftLeft(bits), new BigInteger(bits, random))) {
        for (int hundredths = -150; hundredths <= 150; hundredths += 25) {
          BigDecimal number = new BigDecimal(near).add(BigDecimal.valueOf(hundredths, 2));
          numbers.addAll(List.of(number, number.negate()));
        }
      }
    }
    Collections.sort(numbers);
    List<Double> approximations = new ArrayList<>();
    for (BigDecimal number : numbers) {
      ByteBuilder ordinal = new ByteBuilder();
      Ordinals.put(number, ordinal);
      double approximation = Ordinals.approximate(Ordinals.abbreviate(ordinal.viewIn(new Slice())));
      approximations.add(approximation);
      if (number.abs().doubleValue() < 1e18) {
        assertThat(Math.abs(approximation - number.doubleValue()))
            .isLessThan(1 + number.abs().doubleValue() / 1e12);
      }
    }
    assertThat(approximations).isSorted();
  }
}
