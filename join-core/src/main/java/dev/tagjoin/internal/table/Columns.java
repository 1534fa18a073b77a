package dev.tagjoin.internal.table;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.model.Display;
import dev.tagjoin.result.InvalidJoinException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds columns by name, whatever their case and surrounding spaces, or by number. */
final class Columns {
  static final int MAX_COLUMNS = 65_536;

  private Columns() {}

  static String fold(String name) {
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(Normalizer.normalize(name, Normalizer.Form.NFC), ' ')
        .toLowerCase(Locale.ROOT);
  }

  /** The number that {@code column} spells, or -1. */
  static int number(String column) {
    String digits = column.strip();
    boolean numeric =
        !digits.isEmpty()
            && digits.length() < 10
            && CharMatcher.inRange('0', '9').matchesAllOf(digits);
    return numeric ? Integer.parseInt(digits) : -1;
  }

  /** The indexes of the exact name or, if there are none, of its other spellings. */
  static List<Integer> named(List<String> names, String column) {
    List<Integer> exact =
        IntStream.range(0, names.size()).filter(i -> names.get(i).equals(column)).boxed().toList();
    if (!exact.isEmpty()) {
      return exact;
    }
    String folded = fold(column);
    return IntStream.range(0, names.size())
        .filter(i -> fold(names.get(i)).equals(folded))
        .boxed()
        .toList();
  }

  /** The index of one column of {@code owner}. A name wins over a number. */
  static int find(List<String> names, String column, String owner) {
    List<Integer> found = named(names, column);
    if (found.size() > 1) {
      throw new InvalidJoinException(
          "Columns "
              + (found.get(0) + 1)
              + " and "
              + (found.get(1) + 1)
              + " of "
              + owner
              + " are both named "
              + Display.quoted(column)
              + ". Choose one by its number.");
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    int number = number(column);
    if (number < 1 || number > names.size()) {
      throw new InvalidJoinException(missing(names, column, owner));
    }
    return number - 1;
  }

  static String missing(List<String> names, String column, String owner) {
    String known =
        number(column) < 0
            ? "Its columns are: " + Display.list(names)
            : "Its columns are numbered from 1 to " + names.size() + ".";
    return "There is no column " + Display.quoted(column) + " in " + owner + ".\n" + known;
  }
}
