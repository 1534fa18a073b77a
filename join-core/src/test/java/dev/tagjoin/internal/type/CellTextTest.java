package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CellTextTest {
  private final Random random = new Random(11);

  static Slice whole(Object value) {
    ByteBuilder cell = new ByteBuilder();
    Cells.putWhole(new BigInteger(value.toString()), cell);
    return cell.viewIn(new Slice());
  }

  static Slice framed(@Nullable Slice... cells) {
    ByteBuilder all = new ByteBuilder();
    Arrays.stream(cells).forEach(cell -> Cells.putFramed(cell, all));
    return all.viewIn(new Slice());
  }

  static Slice floating(double value) {
    ByteBuilder cell = new ByteBuilder();
    Cells.putDouble(value, cell);
    return cell.viewIn(new Slice());
  }

  static String text(Type type, Slice cell) {
    ByteBuilder out = new ByteBuilder(1);
    CellText.write(type, cell, out);
    return out.viewIn(new Slice()).text();
  }

  @Test
  void decimalsAreSpelledAsBigDecimalDoes() {
    for (int round = 0; round < 5000; round++) {
      BigInteger digits =
          round < 30
              ? BigInteger.valueOf(Long.MIN_VALUE)
              : new BigInteger(random.nextInt(90), random);
      BigDecimal value =
          new BigDecimal(random.nextBoolean() ? digits : digits.negate(), round % 30);
      assertThat(text(Type.decimal(38, value.scale()), whole(value.unscaledValue())))
          .isEqualTo(value.toPlainString());
    }
  }

  @Test
  void datesAndTimesAreSpelledAsJavaTimeDoes() {
    for (int round = 0; round < 5000; round++) {
      int day = random.nextInt() >> random.nextInt(20);
      assertThat(text(Type.DATE, whole(day))).isEqualTo(LocalDate.ofEpochDay(day).toString());
      int scale = 3 * random.nextInt(4);
      BigInteger ticks =
          BigInteger.valueOf(random.nextLong() >> random.nextInt(10, 64)).shiftLeft(3 * scale);
      BigInteger[] parts =
          ticks.multiply(BigInteger.TEN.pow(9 - scale)).divideAndRemainder(BigInteger.TEN.pow(9));
      assertThat(text(Type.time(Kind.TIMESTAMP, scale, true), whole(ticks)))
          .isEqualTo(
              Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValue()).toString());
    }
    assertThat(text(Type.time(Kind.TIME, 6, false), whole(3_723_000_400L)))
        .isEqualTo("01:02:03.000400");
  }

  @Test
  void doublesAreShortAndReadBack() {
    assertThat(
            Stream.of(0.1, -0.0, 1e7, 2e23, 1e-5, 1e-7, 2.82879384806159E17, Double.NaN)
                .map(value -> text(Type.DOUBLE, floating(value))))
        .containsExactly(
            "0.1", "-0.0", "10000000.0", "2E+23", "0.00001", "1E-7", "282879384806159008.0", "NaN");
    for (int round = 0; round < 2000; round++) {
      Double value = Double.longBitsToDouble(random.nextLong());
      assertThat(Double.valueOf(text(Type.DOUBLE, floating(value)))).isEqualTo(value);
    }
  }

  @Test
  void bytesAndIdsHaveTheirSpellings() {
    Slice bytes = Slice.of(HexFormat.of().parseHex("01000000020000004c04000000ffaabb"));
    assertThat(text(Type.of(Kind.UUID), bytes)).isEqualTo("01000000-0200-0000-4c04-000000ffaabb");
    assertThat(text(Type.of(Kind.BINARY), bytes)).isEqualTo("AQAAAAIAAABMBAAAAP+quw==");
    assertThat(text(Type.of(Kind.INTERVAL), bytes.set(bytes.bytes, 0, 12)))
        .isEqualTo("P1M2DT1.100S");
  }

  @Test
  void nestedValuesAreJson() {
    Type map =
        Type.nested(
            Kind.MAP,
            List.of(new Column("key", Type.DATE, false), new Column("value", Type.DOUBLE, true)));
    Type struct =
        Type.nested(Kind.STRUCT, List.of(new Column("a\"\u001f", map, true), Column.text("b")));
    Slice entries = framed(whole(0), floating(Double.NEGATIVE_INFINITY), whole(1), null);
    assertThat(text(struct, framed(entries, Slice.of("\\\n".getBytes(UTF_8)))))
        .isEqualTo(
            "{\"a\\\"\\u001f\":{\"1970-01-01\":\"-Infinity\",\"1970-01-02\":null},\"b\":\"\\\\\\n"
                + "\"}");
  }
}
