package dev.tagjoin.internal.key;

import com.google.common.base.Splitter;
import java.util.Locale;
import java.util.stream.Collectors;

/** Unicode's default case folding, which the JDK has only in parts. */
public final class Folding {
  private static final String DOTLESS_I = "\u0131";

  private Folding() {}

  /** Text that differs only in case gives the same result. */
  public static String ofCase(String text) {
    // Through upper case, so that ß equals SS. That differs from the standard only in making an I
    // of the dotless one.
    return Splitter.on(DOTLESS_I).splitToList(text).stream()
        .map(
            part -> part.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(DOTLESS_I));
  }
}
