package dev.tagjoin.internal.column;

import com.google.common.base.Strings;
import java.util.Locale;

/** Tells whether one name could have been meant for another. */
final class Misspelling {
  private static final int LEAST_PART = 2;

  private Misspelling() {}

  /**
   * Returns whether one holds the other or a few slips part them, whatever their case and
   * punctuation.
   */
  static boolean isLikely(String one, String other) {
    String first = letters(one);
    String second = letters(other);
    int shorter = Math.min(first.length(), second.length());
    return (shorter > LEAST_PART && (first.contains(second) || second.contains(first)))
        || isWithin(first, second, shorter > 5 ? 2 : 1);
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /** A slip adds, drops or changes a letter, or swaps two. */
  private static boolean isWithin(String one, String other, int slips) {
    int same = Strings.commonPrefix(one, other).length();
    String first = one.substring(same);
    String second = other.substring(same);
    if (slips == 0 || first.isEmpty() || second.isEmpty()) {
      return Math.max(first.length(), second.length()) <= slips;
    }
    return isWithin(first.substring(1), second, slips - 1)
        || isWithin(first, second.substring(1), slips - 1)
        || isWithin(first.substring(1), second.substring(1), slips - 1)
        || (first.length() > 1
            && isWithin(
                "" + first.charAt(1) + first.charAt(0) + first.substring(2), second, slips - 1));
  }
}
