package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A cell with what it means, worked out without the code under test.
 *
 * @param number what a number, a time or a span counts, and null for any other value
 */
public record TypedValue(Type type, byte[] bytes, @Nullable BigDecimal number) {
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "-1",
          "2",
          "0.1",
          "0.5",
          "-0.25",
          "1.5",
          "127",
          "128",
          "255",
          "-128",
          "65535",
          "0.001",
          "0.000001",
          "123456792",
          "16777217",
          "2147483647",
          "-2147483648",
          "4294967296",
          "9007199254740993",
          "1152921504606846976",
          "1152921504606846980",
          "9223372036854775807",
          "-9223372036854775808",
          "18446744073709551615",
          "1180591620717411303424",
          "0.30000000000000004",
          "12345.678",
          "0.00000001");
  private static final List<String> SECONDS =
      List.of(
          "0",
          "1",
          "-1",
          "0.001",
          "-0.001",
          "0.000001",
          "0.000000001",
          "3600",
          "86399.5",
          "86400",
          "-86400",
          "1767225600",
          "1767225600.123456",
          "-62135596800",
          "253402214400");
  private static final List<String> TEXTS =
      List.of("a", "B", "é", " x ", "a,\"b\"", "\\N", "sixteen bytes !!");

  /** One or more types of every flat kind. */
  public static final List<Type> FLAT =
      List.of(
          Type.STRING,
          Type.of(Type.Kind.BINARY),
          Type.UUID,
          Type.BOOLEAN,
          Type.sized(Type.Kind.INTEGER, 8),
          Type.INT,
          Type.LONG,
          Type.sized(Type.Kind.UNSIGNED, 16),
          Type.sized(Type.Kind.UNSIGNED, 64),
          Type.decimal(9, 2),
          Type.decimal(18, 6),
          Type.decimal(38, 0),
          Type.decimal(38, 17),
          Type.of(Type.Kind.FLOAT),
          Type.DOUBLE,
          Type.DATE,
          Type.time(Type.Kind.TIME, 3, false),
          Type.time(Type.Kind.TIME, 9, false),
          Type.time(Type.Kind.TIMESTAMP, 3, true),
          Type.time(Type.Kind.TIMESTAMP, 6, false),
          Type.time(Type.Kind.TIMESTAMP, 9, false),
          TypeNames.anyTimestamp(true),
          Type.time(Type.Kind.DURATION, 0, false),
          Type.time(Type.Kind.DURATION, 6, false),
          Type.MONTHS);

  public Slice cell() {
    return Slice.of(bytes);
  }

  /** Values that several types share, and some random ones. */
  public static List<TypedValue> of(Type type, Random random) {
    List<TypedValue> values = new ArrayList<>();
    if (!Form.of(type).isOrdinal()) {
      List<byte[]> cells =
          type.kind() == Type.Kind.BOOLEAN
              ? List.of(new byte[] {0}, new byte[] {1})
              : TEXTS.stream().map(text -> text.getBytes(UTF_8)).toList();
      cells.stream()
          .filter(cell -> type.kind() != Type.Kind.UUID || cell.length == 16)
          .forEach(cell -> values.add(new TypedValue(type, cell, null)));
      return values;
    }
    List<BigDecimal> numbers =
        new ArrayList<>(
            (type.isNumber() ? NUMBERS : SECONDS).stream().map(BigDecimal::new).toList());
    for (int more = 0; more < 12; more++) {
      numbers.add(BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), random.nextInt(7)));
    }
    numbers.stream()
        .map(number -> holding(type, number))
        .filter(Objects::nonNull)
        .forEach(values::add);
    return values;
  }

  /** Null if the type cannot hold the number. */
  static @Nullable TypedValue holding(Type type, BigDecimal number) {
    ByteBuilder cell = new ByteBuilder();
    if (type.isFloating()) {
      boolean single = type.kind() == Type.Kind.FLOAT;
      double value =
          single ? Float.parseFloat(number.toString()) : Double.parseDouble(number.toString());
      Cells.putFloating(value, single, cell);
      BigDecimal meaning = new BigDecimal(value);
      for (int digits = 1; value != Math.rint(value); digits++) {
        meaning = new BigDecimal(value, new MathContext(digits));
        if ((single ? Float.parseFloat(meaning.toString()) : Double.parseDouble(meaning.toString()))
            == value) {
          break;
        }
      }
      return meaning.compareTo(number) == 0
          ? new TypedValue(type, cell.toByteArray(), number)
          : null;
    }
    BigDecimal[] units =
        number.divideAndRemainder(
            type.kind() == Type.Kind.DATE
                ? BigDecimal.valueOf(86_400)
                : BigDecimal.ONE.movePointLeft(type.scale()));
    BigInteger whole = units[0].toBigInteger();
    boolean fits =
        switch (type.kind()) {
          case DECIMAL -> whole.abs().toString().length() <= type.size();
          case UNSIGNED -> whole.signum() >= 0 && whole.bitLength() <= type.size();
          case TIME -> whole.signum() >= 0 && number.doubleValue() < 86_400;
          case DATE -> true;
          default -> whole.bitLength() < type.size();
        };
    Cells.putWhole(whole, cell);
    return fits && units[1].signum() == 0 ? new TypedValue(type, cell.toByteArray(), number) : null;
  }

  @Override
  public String toString() {
    return type + " " + CellText.of(type, cell());
  }
}
