package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.ColumnTest;
import dev.tagjoin.internal.connector.scan.Filter;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for every type, and for every pair of types. */
class TypeLawsTest {
  private final Random random = new Random(Long.getLong("seed", 1));

  static List<Type> types() {
    return TypedValue.FLAT;
  }

  private static Slice read(Operand operand, CommonType common, Slice cell) {
    return Slice.of(
        requireNonNull(new ValueReader(new ValueRule(operand, common)).read(cell)).copy());
  }

  private static Slice read(TypedValue value, CommonType common) {
    return read(Operand.of("x", value.type()), common, value.cell());
  }

  private static CommonType common(Type one, Type other) {
    return CommonType.of(List.of(Operand.of("x", one), Operand.of("y", other)));
  }

  private static boolean meet(Type one, Type other) {
    return Form.of(one).isOrdinal() && Form.of(one).domain() == Form.of(other).domain();
  }

  @ParameterizedTest
  @MethodSource("types")
  void textReadsBackAsTheSameValue(Type type) {
    Operand text = Operand.of("x", Type.TEXT);
    for (TypedValue value : TypedValue.of(type, random)) {
      byte[] spelled = CellText.of(type, value.cell()).getBytes(UTF_8);
      ByteBuilder cell = new ByteBuilder();
      assertThat(Casts.of(text, type).apply(Slice.of(spelled), cell)).isTrue();
      assertThat(cell.toByteArray()).as("%s", value).isEqualTo(value.bytes());
      CommonType common = common(type, Type.TEXT);
      assertThat(read(text, common, Slice.of(spelled)))
          .as("%s", value)
          .isEqualByComparingTo(read(value, common));
    }
  }

  @Test
  void theBitsOfAnyFloatReadBack() {
    for (int round = 0; round < 5000; round++) {
      Type type = round % 2 == 0 ? Type.DOUBLE : Type.of(Type.Kind.FLOAT);
      double drawn =
          round % 4 > 1
              ? random.nextInt() / Math.pow(10, random.nextInt(12))
              : round % 2 == 0
                  ? Double.longBitsToDouble(random.nextLong())
                  : Float.intBitsToFloat(random.nextInt());
      ByteBuilder bits = new ByteBuilder();
      Cells.putFloating(Double.isNaN(drawn) ? Double.NaN : drawn, round % 2 == 1, bits);
      String text = CellText.of(type, bits.viewIn(new Slice()));
      ByteBuilder read = new ByteBuilder();
      Casts.of(Operand.of("x", Type.TEXT), type).apply(Slice.of(text.getBytes(UTF_8)), read);
      assertThat(read.toByteArray()).as(text).isEqualTo(bits.toByteArray());
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void aCastIsExactOrFails(Type from) {
    for (Type to : types().stream().filter(type -> meet(from, type)).toList()) {
      for (TypedValue value : TypedValue.of(from, random)) {
        TypedValue expected = TypedValue.holding(to, requireNonNull(value.number()));
        ByteBuilder cell = new ByteBuilder();
        boolean cast = Casts.tryApply(Casts.of(Operand.of("x", from), to), value.cell(), cell);
        assertThat(cast ? cell.toByteArray() : null)
            .as("%s as %s", value, to)
            .isEqualTo(expected == null ? null : expected.bytes());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void keysBoundsAndFiltersAgreeOnEqualityAndOrder(Type type) {
    List<TypedValue> own = TypedValue.of(type, random);
    for (Type otherType : types().stream().filter(other -> meet(type, other)).toList()) {
      CommonType common = common(type, otherType);
      for (TypedValue other : TypedValue.of(otherType, random)) {
        Slice bound = read(other, common);
        // A literal is read in the column's type, so it is exact only where that holds it.
        boolean isLiteral =
            !type.isFloating() || TypedValue.holding(type, requireNonNull(other.number())) != null;
        String literal =
            otherType.isFloating()
                ? requireNonNull(other.number()).toPlainString()
                : CellText.of(otherType, other.cell());
        ColumnTest less =
            new ColumnTest(Filter.parse("x<" + literal, false), Operand.of("x", type));
        ColumnTest equal =
            new ColumnTest(Filter.parse("x in (" + literal + ")", false), Operand.of("x", type));
        for (TypedValue value : own) {
          int order = requireNonNull(value.number()).compareTo(other.number());
          if (Integer.signum(read(value, common).compareTo(bound)) != order
              || (isLiteral
                  && (less.passes(value.cell()) != (order < 0)
                      || equal.passes(value.cell()) != (order == 0)))) {
            fail("%s against %s", value, other);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void typesThatCannotMeetAreRefused(Type type) {
    for (Type other : types()) {
      Set<Type.Kind> kinds = EnumSet.of(type.kind(), other.kind());
      boolean meets =
          meet(type, other)
              || kinds.size() == 1
              || kinds.contains(Type.Kind.STRING)
              || kinds.equals(Set.of(Type.Kind.UUID, Type.Kind.BINARY));
      assertThat(catchThrowable(() -> common(type, other)) == null)
          .as("%s and %s", type, other)
          .isEqualTo(meets);
    }
  }

  @Test
  void aUuidEqualsItsBytes() {
    TypedValue uuid = TypedValue.of(Type.UUID, random).get(0);
    Type bytes = Type.of(Type.Kind.BINARY);
    CommonType common = common(Type.UUID, bytes);
    assertThat(read(new TypedValue(bytes, uuid.bytes(), null), common))
        .isEqualByComparingTo(read(uuid, common));
  }

  @Test
  void structsMeetByTheNamesAndValuesOfTheirFields() {
    Type one =
        Type.nested(
            Type.Kind.STRUCT,
            List.of(new Column("a", Type.INT, true), new Column("b", Type.decimal(9, 2), true)));
    Type other =
        Type.nested(
            Type.Kind.STRUCT,
            List.of(
                new Column("B", Type.DOUBLE, true),
                new Column("a", Type.LONG, true),
                new Column("c", Type.DATE, true)));
    CommonType common = common(one, other);
    Slice value = read(struct(one, "7", "1.5"), common);
    assertThat(read(struct(other, "1.5", "7"), common)).isEqualByComparingTo(value);
    assertThat(read(struct(other, "7", "1"), common)).isNotEqualByComparingTo(value);
    assertThat(read(struct(other, "1.5", "7", "0"), common)).isNotEqualByComparingTo(value);
    CommonType withText = common(one, Type.TEXT);
    assertThat(
            read(
                Operand.of("y", Type.TEXT),
                withText,
                Slice.of("{\"b\": 1.5, \"a\": 7}".getBytes(UTF_8))))
        .isEqualByComparingTo(read(struct(one, "7", "1.5"), withText));
  }

  private static TypedValue struct(Type type, String... numbers) {
    ByteBuilder cell = new ByteBuilder();
    for (int field = 0; field < type.children().size(); field++) {
      Cells.putFramed(
          field < numbers.length
              ? requireNonNull(
                      TypedValue.holding(
                          type.children().get(field).type(), new BigDecimal(numbers[field])))
                  .cell()
              : null,
          cell);
    }
    return new TypedValue(type, cell.toByteArray(), null);
  }
}
