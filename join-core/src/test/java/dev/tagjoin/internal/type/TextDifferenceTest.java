package dev.tagjoin.internal.type;

import static dev.tagjoin.internal.type.ValueRule.Leniency.IGNORE_CASE;
import static dev.tagjoin.internal.type.ValueRule.Leniency.TRIM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Slice;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TextDifferenceTest {
  /** Has letters that some leniency takes for the same, beside some that only look so. */
  private static final String[][] LIKE = {
    {"", " ", "\t", "\u00a0", "\u3000", "\u0001"},
    {"a", "A", "b"},
    {"@", "`"},
    {"ö", "Ö", "ô"},
    {"ß", "SS", "ss", "ẞ"},
    {"σ", "ς", "Σ"},
    {"i", "I", "ı", "İ"},
    {"k", "\u212a"},
    {"𐐀", "𐐨", "😀"}
  };

  private static boolean agree(String one, String other, ValueRule.Leniency... given) {
    ValueReader reader =
        new ValueReader(
            new ValueRule(
                Operand.of("v", Type.STRING), CommonType.in(Form.TEXT, List.of()), Set.of(given)));
    return reader.read(Slice.of(one)).text().equals(reader.read(Slice.of(other)).text());
  }

  private static @Nullable TextDifference of(String one, String other) {
    return TextDifference.of(Slice.of(one), Slice.of(other), false);
  }

  @Test
  void namesTheLeastLeniencyThatAReaderNeeds() {
    Random random = new Random(1);
    Set<TextDifference> seen = EnumSet.noneOf(TextDifference.class);
    for (int round = 0; round < 5_000; round++) {
      StringBuilder left = new StringBuilder();
      StringBuilder right = new StringBuilder();
      for (int place = 0; place < 4; place++) {
        String[] like =
            LIKE[place % 3 == 0 && random.nextBoolean() ? 0 : random.nextInt(LIKE.length)];
        String letter = like[random.nextInt(like.length)];
        left.append(letter);
        right.append(random.nextBoolean() ? letter : like[random.nextInt(like.length)]);
      }
      String one = left.toString();
      String other = right.toString();
      if (!one.equals(other)) {
        TextDifference found = of(one, other);
        assertThat(found == TextDifference.TRAILING_SPACES ? TextDifference.SPACES : found)
            .as("'%s' and '%s'", one, other)
            .isEqualTo(expected(one, other));
        if (found != null) {
          seen.add(found);
        }
      }
    }
    assertThat(seen).hasSize(4);
  }

  private static @Nullable TextDifference expected(String one, String other) {
    if (agree(one, other, TRIM)) {
      return TextDifference.SPACES;
    }
    if (agree(one, other, IGNORE_CASE)) {
      return TextDifference.CASE;
    }
    return agree(one, other, TRIM, IGNORE_CASE) ? TextDifference.SPACES_AND_CASE : null;
  }

  @Test
  void tellsTrailingSpacesFromLeadingOnes() {
    assertThat(of(" a", " a  ")).isEqualTo(TextDifference.TRAILING_SPACES);
    assertThat(of("a", " a  ")).isEqualTo(TextDifference.SPACES);
  }

  @Test
  void aNullIsCloseToEmptyAndBlankTextsAlone() {
    assertThat(TextDifference.of(null, Slice.of(""), false))
        .isEqualTo(TextDifference.NULL_OR_EMPTY);
    assertThat(TextDifference.of(Slice.of(" "), null, false))
        .isEqualTo(TextDifference.NULL_OR_SPACES);
    assertThat(TextDifference.of(Slice.of(" "), null, true))
        .isEqualTo(TextDifference.TRAILING_SPACES);
    assertThat(TextDifference.of(Slice.of(" a"), null, true)).isNull();
  }
}
