package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/**
 * A number as the page draws it.
 *
 * @param kind its colour's class
 * @param share of the whole, in words; may be empty
 * @param width in percent
 */
record Bar(String kind, String label, String rows, String share, String width) {
  /** {@code scale} rows fill the width. A {@code whole} of 0 gives no share. */
  static Bar of(String kind, String label, long rows, long whole, long scale) {
    return new Bar(
        kind,
        label,
        Display.number(rows),
        whole == 0 ? "" : percent(rows, whole),
        BigDecimal.valueOf(Math.round(rows * 10_000.0 / Math.max(1, scale)), 2).toPlainString());
  }

  /** Never rounds some to none, or most to all. */
  static String percent(long part, long whole) {
    long tenths = Math.round(part * 1000.0 / whole);
    if (tenths == 0 && part > 0) {
      return "<0.1%";
    }
    if (tenths == 1000 && part < whole) {
      return ">99.9%";
    }
    return Display.number(tenths / 10) + (tenths % 10 == 0 ? "" : "." + tenths % 10) + "%";
  }

  /** Returns the bars that have rows. */
  static List<Bar> drawn(Bar... bars) {
    return Arrays.stream(bars).filter(bar -> !bar.rows().equals("0")).toList();
  }

  /** Returns this bar with other words for its number. */
  Bar reading(String words) {
    return new Bar(kind, label, words, share, width);
  }
}
