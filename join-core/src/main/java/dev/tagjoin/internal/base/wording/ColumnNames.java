package dev.tagjoin.internal.base.wording;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** How a user's word for a column is read: as a name, whatever its case and spaces, or a number. */
public final class ColumnNames {
  private ColumnNames() {}

  public static String fold(String name) {
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(Normalizer.normalize(name, Normalizer.Form.NFC), ' ')
        .toLowerCase(Locale.ROOT);
  }

  /** The number that {@code column} spells, or -1. */
  public static int number(String column) {
    String digits = column.strip();
    boolean numeric =
        !digits.isEmpty()
            && digits.length() < 10
            && CharMatcher.inRange('0', '9').matchesAllOf(digits);
    return numeric ? Integer.parseInt(digits) : -1;
  }

  /** The indexes of the exact name or, if there are none, of its other spellings. */
  public static List<Integer> named(List<String> names, String column) {
    int first = names.indexOf(column);
    if (first >= 0) {
      return first == names.lastIndexOf(column) ? List.of(first) : indexes(names, column::equals);
    }
    String folded = fold(column);
    return indexes(names, name -> fold(name).equals(folded));
  }

  private static List<Integer> indexes(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).boxed().toList();
  }
}
