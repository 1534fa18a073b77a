package dev.tagjoin.internal.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers in a locale's spelling, and dates that can be read only one way. */
class SpellingsTest {
  private static Operand text(String tag) {
    return Operand.of("c", Type.TEXT)
        .withLocale(tag.equals("-") ? null : Locale.forLanguageTag(tag));
  }

  private static ValueReader reader(Operand column, Form form) {
    return new ValueReader(new ValueRule(column, CommonType.in(form, List.of(column))));
  }

  private static @Nullable BigDecimal number(Operand column, String text) {
    Slice value = reader(column, Form.NUMBER).valueOf(text);
    return value == null ? null : (BigDecimal) Ordinals.decode(value.bytes, value.offset);
  }

  private static String cast(Conversion conversion, Type to, String text) {
    ByteBuilder out = new ByteBuilder();
    return conversion.apply(Slice.of(text), out)
        ? CellText.of(to, out.viewIn(new Slice()))
        : "null";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "de|-1.234,56|-1234.56",
        "de|1.234|1234",
        "de|1234,5|1234.5",
        "de|+,5|0.5",
        "de|007|7",
        "de|\u22121,5E-3|-0.0015",
        "de|12.345.678.901.234.567.890,1|12345678901234567890.1",
        "de-AT|1.234,5|1234.5",
        "fr|1 234 567,8|1234567.8",
        "fr|1\u00A0234,5|1234.5",
        "fr|1\u202F234 567|1234567",
        "de-CH|1'234.5|1234.5",
        "de-CH|1\u2019234\u2019567|1234567",
        "fr-CH|1'234.50|1234.5",
        "en|1,234.5|1234.5",
        "en-IN|1,23,45,678.9|12345678.9",
        "hi|123,456,789|123456789",
        "ar-EG|\u0661\u066C\u0662\u0663\u0664\u066B\u0665|1234.5"
      })
  void aLocalesNumberIsRead(String tag, String text, BigDecimal meant) {
    assertThat(number(text(tag), text)).isEqualByComparingTo(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "de|1.5",
        "de|12.34",
        "de|0.123",
        "de|1234.567",
        "de|1.2345",
        "de|1.234.56",
        "de|.123",
        "de|1.",
        "de|1,234.5",
        "de|1,2,3",
        "de|1.234 567",
        "de|1,234.567",
        "de|-",
        "de|--1",
        "de|1e",
        "de|,",
        "de|NaN",
        "fr|1.5",
        "fr|12 34",
        "en|1,5",
        "en|12,34,567",
        "en-IN|123,45,678",
        "en-IN|1,23",
        "en-IN|1,234,56,789",
        "en-IN|1,23,456,789",
        "de-CH|1,5",
        "-|1,5"
      })
  void aMisplacedSymbolIsNoNumber(String tag, String text) {
    assertThat(number(text(tag), text)).isNull();
  }

  @Test
  void whatTheJdkWritesInAnyLocaleIsReadBack() {
    Random random = new Random(1);
    for (Locale locale : NumberFormat.getAvailableLocales()) {
      NumberFormat format = NumberFormat.getNumberInstance(locale);
      BigDecimal value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2);
      assertThat(number(text("-").withLocale(locale), format.format(value)))
          .as("%s in %s", format.format(value), locale)
          .isEqualByComparingTo(value);
    }
  }

  @Test
  void theErrorNamesTheRemedy() {
    assertThatThrownBy(() -> reader(text("-"), Form.NUMBER).read(Slice.of("1,5")))
        .hasMessageContaining(Setting.LOCALE.toString());
    assertThatThrownBy(() -> reader(text("de"), Form.NUMBER).read(Slice.of("1.5")))
        .hasMessageContaining("'1.5' is not a number like -1.234,5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"und", "ch", "german", "de-XX"})
  void anUnknownLocaleIsRefused(String tag) {
    assertThatThrownBy(() -> LocalNumbers.requireKnown(Locale.forLanguageTag(tag)))
        .isInstanceOf(InvalidJoinException.class);
  }

  @Test
  void jsonNumbersAndTypedValuesStayPlain() {
    Operand json = text("de").withType(Type.JSON);
    assertThat(number(json, "1.234")).isEqualByComparingTo("1.234");
    assertThat(number(json, "\"1.234\"")).isEqualByComparingTo("1234");
    assertThat(number(json.literal(), "1.234")).isEqualByComparingTo("1.234");
    assertThat(text("de").readsLike(text("-"))).isFalse();
  }

  @Test
  void castsFollowTheLocale() {
    Type single = Type.of(Type.Kind.FLOAT);
    Operand strings = text("de").withType(Type.STRING);
    assertThat(cast(Casts.storing(strings, single), single, "1.234,5")).isEqualTo("1234.5");
    assertThatThrownBy(() -> cast(Casts.storing(strings, single), single, "1,23456789123"))
        .hasMessageContaining("does not fit");
    Conversion toJson = Casts.of(text("de"), TextAsJson.typeFor(Type.DOUBLE));
    assertThat(cast(toJson, Type.TEXT, "1.234")).isEqualTo("1234");
    assertThat(cast(toJson, Type.TEXT, "1.5")).isEqualTo("\"1.5\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1.234,50 -7,25|decimal(18,2)",
        "1 20|long",
        "1.234 999|text",
        "1.5 2.5|text",
        "01,5|text"
      })
  void aTypeIsInferredFromTheLocalesSpelling(String values, String type) {
    TypeInference inference = TypeInference.ofText(text("de"));
    Splitter.on(' ').split(values).forEach(value -> inference.add(Slice.of(value)));
    assertThat(TypeNames.of(inference.type())).isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-|2026/03/01|2026-03-01T00:00",
        "-|2026.3.1|2026-03-01T00:00",
        "-|1 Mar 2026|2026-03-01T00:00",
        "-|01-MAR-2026|2026-03-01T00:00",
        "-|Mar 1, 2026|2026-03-01T00:00",
        "-|March 1st, 2026, 12:05 AM|2026-03-01T00:05",
        "-|2026-03-01 9:30 pm|2026-03-01T21:30",
        "-|2026-03-01 09:30 PM|2026-03-01T21:30",
        "-|2026/03/01 14:30:05.25|2026-03-01T14:30:05.25",
        "-|1 Sept. 2026 14:30+02:00|2026-09-01T12:30",
        "de|1. März 2026|2026-03-01T00:00",
        "de|01-Okt-2026|2026-10-01T00:00",
        "de|1 Oct 2026|2026-10-01T00:00",
        "fr|1er juil. 2026|2026-07-01T00:00",
        "es|1 de marzo de 2026|2026-03-01T00:00"
      })
  void aDateThatCanBeReadOneWayIsRead(String tag, String text, String iso) {
    assertThat(reader(text(tag), Form.INSTANT).valueOf(text))
        .isNotNull()
        .isEqualByComparingTo(reader(text("-"), Form.INSTANT).valueOf(iso));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-|01/03/2026",
        "-|13/03/2026",
        "de|01.03.2026",
        "-|01-Mar-26",
        "-|26/03/01",
        "-|2026/03-01",
        "-|2026/13/01",
        "-|30 Feb 2026",
        "-|1 Mar 2026 13:00 PM",
        "-|1 März 2026",
        "fr|1 jui 2026",
        "-|Mar 2026",
        "-|2026.03"
      })
  void anyOtherIsNot(String tag, String text) {
    assertThat(reader(text(tag), Form.INSTANT).valueOf(text)).isNull();
  }

  @Test
  void aPatternTakesTheLocalesMonths() {
    assertThat(text("de").withDateFormat("d MMMM yy").times().parse("1 Dezember 26"))
        .isEqualTo("2026-12-01T00:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "de|-1.234,50|1.234,50",
        "de|\u22125|5",
        "de|+5,0|-5,0",
        "-|1e-3|-1e-3",
        "-|0.00|0.00",
        "-|-0|0",
        "-|' '|null"
      })
  void negatedTextKeepsItsSpelling(String tag, String text, String opposite) {
    assertThat(cast(new Negation(text(tag)), Type.TEXT, text)).isEqualTo(opposite);
  }

  @Test
  void aNegationIsExactOrFails() {
    assertThat(negated(Type.INT, "-2147483647")).isEqualTo("2147483647");
    assertThat(negated(Type.DOUBLE, "0.0")).isEqualTo("0.0");
    assertThat(negated(Type.decimal(20, 0), "-9223372036854775808"))
        .isEqualTo("9223372036854775808");
    assertThat(negated(Type.sized(Type.Kind.UNSIGNED, 8), "255")).isEqualTo("-255");
    assertThatThrownBy(() -> negated(Type.INT, "-2147483648")).hasMessageContaining("does not fit");
    assertThatThrownBy(() -> negated(Type.TEXT, "n/a")).hasMessageContaining("is not a number");
  }

  private static String negated(Type type, String text) {
    Conversion negation = new Negation(Operand.of("c", type));
    ByteBuilder cell = new ByteBuilder();
    return cast(
        (own, out) ->
            Casts.of(text("-"), type).apply(own, cell) && negation.apply(cell.viewIn(own), out),
        Negation.typeOf(type),
        text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-|7|10|-1",
        "-|7|7.0|0",
        "de|1.000|999,5|1",
        "-|1 Apr 2026|2026-03-01|1",
        "-|pear|apple|1",
        "-|A10|A9|-1",
        "-|09:30|10:00|-1",
        "-|10.0.0.9|10.0.0.10|-1",
        "-|''|1|-2147483648"
      })
  void twoTextsAreComparedByValueIfTheyHaveOne(String tag, String left, String right, int sign) {
    assertThat(new CellOrder(text(tag), text(tag), true).compare(Slice.of(left), Slice.of(right)))
        .isEqualTo(sign);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7|n/a|number",
        "7,5|10,5|number",
        "31/12/2025|01/01/2026|date",
        "31.12.2025|01.01.2026|date"
      })
  void textsWithoutSuchAnOrderAreUnequalButNotOrdered(String left, String right, String wanted) {
    assertThat(new CellOrder(text("-"), text("-"), false).compare(Slice.of(left), Slice.of(right)))
        .isIn(-1, 1);
    assertThatThrownBy(
            () ->
                new CellOrder(text("-"), text("-"), true).compare(Slice.of(left), Slice.of(right)))
        .hasMessageContaining(wanted);
  }
}
