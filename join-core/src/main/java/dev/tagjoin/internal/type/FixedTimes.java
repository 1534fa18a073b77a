package dev.tagjoin.internal.type;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tagjoin.internal.bytes.Slice;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts the digits of a usual pattern, such as {@code dd.MM.yyyy HH:mm}, in the order of ISO-8601,
 * which is read without an object. It serves one thread.
 */
final class FixedTimes {
  private static final String ISO = "yyyy-MM-dd HH:mm:ss";
  private static final Pattern USUAL =
      Pattern.compile("(dd[-./]MM[-./]yyyy|MM[-./]dd[-./]yyyy|yyyy[-./]MM[-./]dd)( HH:mm(:ss)?)?");

  private final byte[] pattern;
  // For each letter of the pattern, the array has its digit's place in ISO-8601, or else -1.
  private final int[] places;
  private final Slice iso = Slice.of("0000-00-00 00:00:00");

  private FixedTimes(String pattern) {
    this.pattern = pattern.getBytes(US_ASCII);
    places = new int[pattern.length()];
    for (int at = 0; at < places.length; at++) {
      char letter = pattern.charAt(at);
      places[at] =
          Character.isLetter(letter) ? ISO.indexOf(letter) + at - pattern.indexOf(letter) : -1;
    }
  }

  /** Returns null unless the pattern is a usual one. */
  static @Nullable FixedTimes of(@Nullable String pattern) {
    return pattern != null && USUAL.matcher(pattern).matches() ? new FixedTimes(pattern) : null;
  }

  /** Returns the text rearranged, until the next call; null if it has another shape. */
  @Nullable Slice inIso(Slice text) {
    if (text.length != places.length) {
      return null;
    }
    for (int at = 0; at < places.length; at++) {
      byte next = text.bytes[text.offset + at];
      if (places[at] >= 0) {
        iso.bytes[places[at]] = next;
      } else if (next != pattern[at]) {
        return null;
      }
    }
    // A year with a leading zero is left to the formatter, which knows when to refuse it.
    return iso.bytes[0] == '0' ? null : iso;
  }
}
