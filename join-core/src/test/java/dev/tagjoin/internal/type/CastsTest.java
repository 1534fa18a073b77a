package dev.tagjoin.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.Specs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which types meet, and where a type ends. */
class CastsTest {
  private static Type type(String name) {
    return switch (name) {
      case "text" -> Type.TEXT;
      case "json" -> Type.JSON;
      case "null" -> Type.NULL;
      case "uint8" -> Type.sized(Type.Kind.UNSIGNED, 8);
      default -> TypeNames.parse(name);
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int           | 2147483647            | 2147483647
          int           | 2147483648            |
          int           | -2147483648           | -2147483648
          int           | -2147483649           |
          int           | 7.0                   | 7
          int           | 7.5                   |
          long          | -9223372036854775808  | -9223372036854775808
          long          | 9223372036854775808   |
          uint8         | 0                     | 0
          uint8         | 255                   | 255
          uint8         | 256                   |
          uint8         | -1                    |
          decimal(3,1)  | -99.9                 | -99.9
          decimal(3,1)  | 100                   |
          decimal(18,0) | 1000000000000000000   |
          decimal(20,0) | 99999999999999999999  | 99999999999999999999
          decimal(20,0) | 100000000000000000000 |
          date          | 1969-12-31T00:00:00   | 1969-12-31
          date          | 2026-03-04T00:00:01   |
          boolean       | f                     | false
          boolean       | 2                     |
          bytes         | QUI=                  | QUI=
          bytes         | *                     |
          """)
  void textFitsATypeExactlyOrNotAtAll(String type, String text, @Nullable String expected) {
    ByteBuilder out = new ByteBuilder();
    boolean fits =
        Casts.tryApply(Casts.of(Operand.of("c", Type.TEXT), type(type)), Specs.bytes(text), out);

    assertThat(fits ? CellText.of(type(type), out.viewIn(new Slice())) : null).isEqualTo(expected);
  }

  @Test
  void aNullTokenIsNoValue() {
    Conversion cast = Casts.of(Operand.of("c", Type.TEXT).withNullTokens(List.of("-1")), Type.LONG);

    assertThat(cast.apply(Specs.bytes("-1"), new ByteBuilder())).isFalse();
    assertThat(cast.apply(Specs.bytes("-2"), new ByteBuilder())).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "null, date, true",
    "date, string, true",
    "date, json, true",
    "text, date, true",
    "json, long, true",
    "long, boolean, true",
    "uuid, bytes, true",
    "date, instant, true",
    "double, boolean, false",
    "long, date, false",
    "boolean, long, false",
    "uuid, boolean, false"
  })
  void someCastsCanNeverWork(String from, String to, boolean isPossible) {
    assertThat(Casts.isPossible(type(from), type(to))).isEqualTo(isPossible);
  }

  @ParameterizedTest
  @CsvSource({
    "text, string, TEXT, true",
    "string, string, TEXT, false",
    "text, long, NUMBER, true",
    "null, double, DOUBLE, false",
    "float, long, NUMBER, false",
    "date, timestamp, LOCAL_TIME, false",
    "date, instant, INSTANT, false",
    "date, string, INSTANT, false",
    "bytes, string, TEXT, false",
    "bytes, text, BASE64, true",
    "bytes, uuid, UUID, false",
    "json, json, JSON, false",
    "json, text, TEXT_OR_JSON, true",
    "json, long, NUMBER, false"
  })
  void twoTypesMeetInOneForm(String one, String other, Form form, boolean emptyIsNull) {
    assertThat(CommonType.of(List.of(Operand.of("a", type(one)), Operand.of("b", type(other)))))
        .extracting(CommonType::form, CommonType::emptyIsNull)
        .containsExactly(form, emptyIsNull);
  }

  @Test
  void aRefusalNamesTheTwoColumnsThatCannotMeet() {
    List<Operand> columns =
        List.of(Operand.of("a", Type.LONG), Operand.of("b", Type.INT), Operand.of("c", Type.DATE));

    assertThatThrownBy(() -> CommonType.of(columns))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll("'a'", "'c'");
  }
}
