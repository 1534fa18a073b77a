package dev.tagjoin.internal.type;

import static dev.tagjoin.internal.type.CellTextTest.framed;
import static dev.tagjoin.internal.type.CellTextTest.text;
import static dev.tagjoin.internal.type.CellTextTest.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type.Kind;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class WideningTest {
  private static final Type INT = Type.sized(Kind.INTEGER, 32);

  /** The common type, and a cell of the first type in it. */
  private static String widened(Type from, Type other, Slice cell) {
    Type common = Objects.requireNonNull(Widening.common(from, other));
    Conversion conversion = Widening.conversion(from, common);
    if (conversion == null) {
      return common + " " + text(common, cell);
    }
    ByteBuilder out = new ByteBuilder();
    conversion.apply(cell, out);
    return common + " " + text(common, out.viewIn(new Slice()));
  }

  private static Type list(Column... fields) {
    return Type.nested(
        Kind.LIST, List.of(new Column("element", Type.nested(Kind.STRUCT, List.of(fields)), true)));
  }

  @Test
  void numbersKeepTheirValue() {
    assertThat(widened(INT, Type.sized(Kind.UNSIGNED, 32), whole(-1))).isEqualTo("integer(64) -1");
    assertThat(widened(Type.sized(Kind.UNSIGNED, 64), INT, whole("18446744073709551615")))
        .isEqualTo("decimal(20,0) 18446744073709551615");
    assertThat(widened(Type.LONG, Type.decimal(5, 2), whole(Long.MIN_VALUE)))
        .isEqualTo("decimal(21,2) -9223372036854775808.00");
    assertThat(widened(Type.decimal(9, 1), Type.decimal(4, 3), whole(-15)))
        .isEqualTo("decimal(11,3) -1.500");
    assertThat(widened(INT, Type.of(Kind.FLOAT), whole(16_777_217))).isEqualTo("double 16777217.0");
    assertThat(widened(Type.of(Kind.HALF), Type.of(Kind.FLOAT), Slice.of(new byte[] {0, 0x3E})))
        .isEqualTo("float 1.5");
  }

  @Test
  void aFinerUnitLosesNoDistantTime() {
    assertThat(
            widened(
                Type.time(Kind.TIMESTAMP, 3, true),
                Type.time(Kind.TIMESTAMP, 9, true),
                whole(253_402_300_799_999L)))
        .isEqualTo("timestamp(9, UTC) 9999-12-31T23:59:59.999Z");
  }

  @Test
  void structsMatchByNameAndGainFields() {
    Type before = list(new Column("a", INT, false), new Column("b", INT, false));
    Type after =
        list(new Column("c", Type.STRING, false), new Column("b", Type.decimal(3, 1), false));
    assertThat(widened(before, after, framed(framed(whole(1), whole(2)), null)))
        .isEqualTo(
            "list<struct<a integer(32), b decimal(11,1), c string>>"
                + " [{\"a\":1,\"b\":2.0,\"c\":null},null]");
  }

  @Test
  void whatWouldChangeAValueHasNoCommonType() {
    assertThat(Widening.common(Type.LONG, Type.DOUBLE)).isNull();
    assertThat(Widening.common(Type.decimal(3, 1), Type.DOUBLE)).isNull();
    assertThat(Widening.common(Type.STRING, Type.JSON)).isNull();
    assertThat(
            Widening.common(
                Type.time(Kind.TIMESTAMP, 6, true), Type.time(Kind.TIMESTAMP, 6, false)))
        .isNull();
    assertThat(Widening.common(Type.NULL, Type.DATE)).isEqualTo(Type.DATE);
    assertThat(Widening.common(Type.TEXT, Type.STRING)).isEqualTo(Type.STRING);
  }
}
