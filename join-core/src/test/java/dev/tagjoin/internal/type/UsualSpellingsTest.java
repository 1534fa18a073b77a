package dev.tagjoin.internal.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.key.Seconds;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Offsets and long numbers, which are read without an object, mean what Java takes them for. */
class UsualSpellingsTest {
  private static @Nullable BigDecimal read(String text, Form form) {
    ValueRule rule = new ValueRule(Operand.of("v", Type.TEXT), CommonType.in(form, List.of()));
    Slice ordinal = new ValueReader(rule).valueOf(text);
    return ordinal == null ? null : (BigDecimal) Ordinals.decode(ordinal.bytes, ordinal.offset);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"+01:00", "-05:30", "+02", "-11", ".5+00:00", ".123456789-00:45", "+18:00"})
  void anOffsetMovesATime(String end) {
    String text = "2026-03-01T00:10:20" + end;
    assertThat(read(text, Form.INSTANT))
        .isEqualByComparingTo(Seconds.since1970(OffsetDateTime.parse(text).toInstant()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"+19:00", "+01:60", "+0x:00", "-1x"})
  void aWrongOffsetIsNoTime(String end) {
    assertThat(read("2026-03-01T00:10:20" + end, Form.INSTANT)).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.30000000000000004",
        "-0.00012345678901234567",
        "9223372036854775799",
        "9223372036854775808",
        "-92233720368547758.079",
        "00000000000000000000012.5"
      })
  void aLongNumberKeepsEveryDigit(String text) {
    assertThat(read(text, Form.NUMBER)).isEqualByComparingTo(text);
  }
}
