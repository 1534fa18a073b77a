package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import java.util.List;

/**
 * The coloured box with which the page of a diff or a match starts.
 *
 * @param colour the box's class
 * @param badge the class and the text of its badge
 * @param detail may be empty
 */
record Verdict(String colour, String badge, String headline, String detail, List<Count> counts) {
  static final String GOOD = "good";
  static final String DOUBTFUL = "doubtful";
  static final String BAD = "bad";

  /** A number with its label. */
  record Count(String label, String number, boolean isZero) {
    static Count of(String label, long rows) {
      return new Count(label, Display.number(rows), rows == 0);
    }
  }
}
