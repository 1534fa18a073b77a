package dev.tagjoin.internal.report;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.tagjoin.internal.message.Display;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value as a page shows it, with its padding made visible.
 *
 * @param word stands for a value that has nothing to show: "null" or "empty"
 * @param note has the value as it was written, if it is shown in another form
 */
record ShownValue(List<Piece> pieces, String word, String note) {
  /** In a shorter value the eye finds the difference by itself. */
  private static final int LONG = 30;

  /** A stretch of the value, with the class that marks it or none. */
  record Piece(String kind, String text) {}

  static ShownValue of(@Nullable String text) {
    return against(text, null);
  }

  /** Returns a value that, if it is long, has the part marked in which the other differs. */
  static ShownValue against(@Nullable String text, @Nullable String other) {
    if (text == null || text.isEmpty()) {
      return new ShownValue(List.of(), text == null ? "null" : "empty", "");
    }
    int end = CharMatcher.whitespace().trimTrailingFrom(text).length();
    String core = CharMatcher.whitespace().trimLeadingFrom(text.substring(0, end));
    int from = core.length();
    int to = core.length();
    if (other != null && core.length() > LONG) {
      String otherCore = CharMatcher.whitespace().trimFrom(other);
      from = Strings.commonPrefix(core, otherCore).length();
      to -= Strings.commonSuffix(core.substring(from), otherCore.substring(from)).length();
    }
    return new ShownValue(
        Stream.of(
                padding(text.substring(0, end - core.length())),
                new Piece("", Display.plain(core.substring(0, from))),
                new Piece("marked", Display.plain(core.substring(from, to))),
                new Piece("", Display.plain(core.substring(to))),
                padding(text.substring(end)))
            .filter(piece -> !piece.text().isEmpty())
            .toList(),
        "",
        "");
  }

  private static Piece padding(String spaces) {
    StringBuilder shown = new StringBuilder();
    spaces
        .chars()
        .forEach(
            space ->
                shown.append(
                    space == ' '
                        ? "·"
                        : space < ' '
                            ? Display.plain(Character.toString(space))
                            : String.format("\\u%04x", space)));
    return new Piece("padding", shown.toString());
  }

  ShownValue noting(String written) {
    return new ShownValue(pieces, word, written);
  }
}
