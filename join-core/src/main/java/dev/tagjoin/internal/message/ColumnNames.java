package dev.tagjoin.internal.message;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** How a user's word for a column is read: as a name, whatever its case and spaces, or a number. */
public final class ColumnNames {
  private ColumnNames() {}

  public static String fold(String name) {
    return CharMatcher.whitespace()
        .trimAndCollapseFrom(Normalizer.normalize(name, Normalizer.Form.NFC), ' ')
        .toLowerCase(Locale.ROOT);
  }

  /** What names have in common that Spark and Hive take for one. */
  public static String caseless(String name) {
    return name.toLowerCase(Locale.ROOT);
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

  /**
   * For each name, the index of its partner among {@code others}, or -1. Exact names are paired
   * first, then other spellings, and the columns of one name in their order.
   */
  public static List<Integer> pair(List<String> names, List<String> others) {
    return pair(names, others, ColumnNames::fold);
  }

  /** Pairs names whose other spellings are those that {@code loosely} makes equal. */
  public static List<Integer> pair(
      List<String> names, List<String> others, UnaryOperator<String> loosely) {
    Integer[] partners = new Integer[names.size()];
    Arrays.fill(partners, -1);
    boolean[] taken = new boolean[others.size()];
    for (UnaryOperator<String> spelling : List.<UnaryOperator<String>>of(name -> name, loosely)) {
      Map<String, Deque<Integer>> free = new HashMap<>();
      for (int other = 0; other < others.size(); other++) {
        if (!taken[other]) {
          free.computeIfAbsent(spelling.apply(others.get(other)), unused -> new ArrayDeque<>())
              .add(other);
        }
      }
      for (int own = 0; own < names.size(); own++) {
        Deque<Integer> namesakes = free.get(spelling.apply(names.get(own)));
        if (partners[own] < 0 && namesakes != null && !namesakes.isEmpty()) {
          partners[own] = namesakes.remove();
          taken[partners[own]] = true;
        }
      }
    }
    return List.of(partners);
  }

  private static List<Integer> indexes(List<String> names, Predicate<String> test) {
    return IntStream.range(0, names.size()).filter(i -> test.test(names.get(i))).boxed().toList();
  }
}
