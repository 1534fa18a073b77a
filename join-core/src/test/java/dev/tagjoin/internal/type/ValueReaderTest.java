package dev.tagjoin.internal.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.type.ValueRule.Leniency;
import dev.tagjoin.testing.Specs;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How text is read for matching. The quick parsers are held against the JDK's. */
class ValueReaderTest {
  private static final Operand TEXT = Operand.of("c", Type.TEXT);

  private static @Nullable Slice read(Operand operand, Form form, Slice cell, Leniency... options) {
    return new ValueReader(
            new ValueRule(operand, CommonType.in(form, List.of(operand)), Set.of(options)))
        .read(cell);
  }

  /** Null if the text is no such value. */
  private static @Nullable BigDecimal ordinal(Operand operand, Form form, Slice cell) {
    try {
      Slice read = read(operand, form, cell);
      return read == null
          ? null
          : ((BigDecimal) Ordinals.decode(read.bytes, read.offset)).stripTrailingZeros();
    } catch (IllegalArgumentException refused) {
      return null;
    }
  }

  /** The text, its beginnings, and each with one character changed. */
  private static Stream<String> slips(String text) {
    return IntStream.range(0, text.length())
        .boxed()
        .flatMap(
            at ->
                Stream.concat(
                    Stream.of(text.substring(0, at + 1)),
                    "01234569/:.-TZx"
                        .chars()
                        .mapToObj(
                            other ->
                                text.substring(0, at) + (char) other + text.substring(at + 1))));
  }

  private static BigDecimal seconds(LocalDateTime utc) {
    return BigDecimal.valueOf(utc.toEpochSecond(ZoneOffset.UTC))
        .add(BigDecimal.valueOf(utc.get(ChronoField.NANO_OF_SECOND), 9))
        .stripTrailingZeros();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-02-29T23:59:59.123456789Z",
        "2023-02-28 20:50:50.1234567891",
        "0001-12-31T00:00:00Z",
        "2026-03-01T00:10:20+15:30",
        "2026-03-01 00:10:20.5-11",
        "1900-03-30T14:09:09.5"
      })
  void aTimeAndEachSlipInItReadAsTheJdkReadsThem(String time) {
    Times jdk = new Times(null);
    assertThat(slips(time))
        .allSatisfy(
            text -> {
              LocalDateTime expected = jdk.parse(text.strip());
              assertThat(ordinal(TEXT, Form.INSTANT, Specs.bytes(text)))
                  .as(text)
                  .isEqualTo(expected == null ? null : seconds(expected));
            });
  }

  @ParameterizedTest
  @CsvSource({
    "dd.MM.yyyy HH:mm:ss, 29.02.2024 23:59:50",
    "MM/dd/yyyy HH:mm, 11/30/1026 20:00",
    "yyyy-MM-dd, 1900-02-28"
  })
  void soDoesATimeInAPattern(String pattern, String time) {
    Times jdk = new Times(pattern);
    assertThat(slips(time))
        .allSatisfy(
            text -> {
              LocalDateTime expected = jdk.parse(text.strip());
              assertThat(ordinal(TEXT.withDateFormat(pattern), Form.INSTANT, Specs.bytes(text)))
                  .as(text)
                  .isEqualTo(expected == null ? null : seconds(expected));
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-120.9050",
        "999999999999999999999",
        "9223372036854775.799",
        "0.000000000000000019"
      })
  void soDoesANumber(String number) {
    assertThat(slips(number))
        .allSatisfy(
            text -> {
              BigDecimal expected =
                  text.matches("-?(\\d+\\.?\\d*|\\.\\d+)")
                      ? new BigDecimal(text).stripTrailingZeros()
                      : null;
              assertThat(ordinal(TEXT, Form.NUMBER, Specs.bytes(text)))
                  .as(text)
                  .isEqualTo(expected);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT, 0.100000001, 0.1",
    "DOUBLE, 0.100000001, 0.100000001",
    "DOUBLE, 0.10000000000000001, 0.1",
    "NUMBER, 0.10000000000000001, 0.10000000000000001"
  })
  void textWithAPointMeansTheNearestFloat(Form form, String text, BigDecimal meant) {
    assertThat(ordinal(TEXT, form, Specs.bytes(text))).isEqualByComparingTo(meant);
  }

  @ParameterizedTest
  @CsvSource({
    ", INSTANT, 2026-07-01T12:00:00, 2026-07-01T10:00",
    ", INSTANT, 2026-07-01T12:00:00Z, 2026-07-01T12:00",
    ", INSTANT, 2026-07-01T12:00+05, 2026-07-01T07:00",
    ", INSTANT, 2026-07-01 12:00 UTC, 2026-07-01T12:00",
    ", INSTANT, 2026-10-25T02:30:00, 2026-10-25T00:30",
    ", LOCAL_TIME, 2026-07-01T12:00:00Z, 2026-07-01T14:00",
    ", LOCAL_TIME, 2026-07-01, 2026-07-01T00:00",
    "dd/MM/yyyy, LOCAL_TIME, 02/01/2026, 2026-01-02T00:00",
    "dd/MM/yyyy, LOCAL_TIME, 02/01/26, ",
    "yyyy-dd-MM, LOCAL_TIME, 2026-02-01, 2026-01-02T00:00",
    "yyyy-MM-dd hh:mm, LOCAL_TIME, 2026-02-01 03:00, "
  })
  void timesInOslo(
      @Nullable String pattern, Form form, String text, @Nullable LocalDateTime expected) {
    Operand oslo =
        new Operand(
            "c", Type.TEXT, Operand.Origin.TEXT, List.of(), pattern, ZoneId.of("Europe/Oslo"));
    assertThat(ordinal(oslo, form, Specs.bytes(text)))
        .isEqualTo(expected == null ? null : seconds(expected));
  }

  @ParameterizedTest
  @CsvSource({"false, INSTANT, 11", "true, INSTANT, 12", "true, LOCAL_TIME, 13"})
  void aStoredTimeMovesOnlyWhereItMeetsTheOtherKind(boolean utc, Form form, int hour) {
    Type type = TypeNames.parse(utc ? "instant" : "timestamp");
    ByteBuilder noon = new ByteBuilder();
    Casts.of(TEXT, type).apply(Specs.bytes("2026-01-01T12:00"), noon);
    Operand oslo =
        new Operand("c", type, Operand.Origin.STATED, List.of(), null, ZoneId.of("Europe/Oslo"));

    assertThat(ordinal(oslo, form, noon.viewIn(new Slice())))
        .isEqualTo(seconds(LocalDateTime.of(2026, 1, 1, hour, 0)));
  }

  private static List<@Nullable String> folded(List<String> texts, Leniency... options) {
    ValueReader reader =
        new ValueReader(
            new ValueRule(TEXT, CommonType.in(Form.TEXT, List.of(TEXT)), Set.of(options)));
    return texts.stream()
        .map(text -> reader.read(Specs.bytes(text)))
        .map(read -> read == null ? null : read.text())
        .toList();
  }

  @Test
  void eachOptionForKeysDoesItsOwnPart() {
    List<String> texts = List.of("\t A\r ", "\u00a0É", "ﬁ\u2003", " ", "\bB\u000e", "");

    assertThat(folded(texts))
        .containsExactly("\t A\r ", "\u00a0É", "ﬁ\u2003", " ", "\bB\u000e", null);
    assertThat(folded(texts, Leniency.TRIM))
        .containsExactly("A", "É", "ﬁ", null, "\bB\u000e", null);
    assertThat(folded(List.of("AB ", "C", "É"), Leniency.IGNORE_CASE))
        .containsExactly("ab ", "c", "é");
    assertThat(folded(List.of("A", "Éﬁ"), Leniency.NORMALIZE)).containsExactly("A", "Éfi");
  }

  @Test
  void aTypedColumnKeepsItsEmptyStringsAndTextHasBooleansInSeveralSpellings() {
    assertThat(read(Operand.of("c", Type.STRING), Form.TEXT, Specs.bytes(""))).isNotNull();
    assertThat(Stream.of("T", "0", "maybe"))
        .map(text -> read(TEXT, Form.BOOLEAN, Specs.bytes(text)).text())
        .containsExactly("true", "false", "maybe");
  }

  @Test
  void jsonIsReadAsValues() {
    Operand json = Operand.of("c", Type.JSON);
    assertThat(read(json, Form.JSON, Specs.bytes("{\"b\":[1.50,\"1\"], \"a\":\"\\u0041\"}")).text())
        .isEqualTo("{\"a\":\"A\",\"b\":[1.5,\"1\"]}");
  }
}
