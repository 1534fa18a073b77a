package dev.tagjoin.internal.type;

import com.google.common.base.Utf8;
import dev.tagjoin.internal.bytes.Words;

/** Checks that text is UTF-8, faster than the library, which takes a byte at a time. */
public final class Utf8Text {
  /** A first byte of two without one of these bits would spell ASCII. */
  private static final long BEYOND_ASCII = Words.repeat(0x1E);

  private Utf8Text() {}

  public static boolean isValid(byte[] bytes, int from, int to) {
    int first = from;
    while (first <= to - 4 * Long.BYTES && isAscii(bytes, first)) {
      first += 4 * Long.BYTES;
    }
    return hasOnlyShortCharacters(bytes, first, to) || areRunsValid(bytes, first, to);
  }

  private static boolean isAscii(byte[] bytes, int at) {
    long half = Words.longAt(bytes, at) | Words.longAt(bytes, at + Long.BYTES);
    return ((half
                | Words.longAt(bytes, at + 2 * Long.BYTES)
                | Words.longAt(bytes, at + 3 * Long.BYTES))
            & Words.HIGH_BITS)
        == 0;
  }

  /** Returns whether the text is valid, with at most two bytes for each character. */
  private static boolean hasOnlyShortCharacters(byte[] bytes, int from, int to) {
    int words = (to - from) / Long.BYTES;
    long flaws = 0;
    long before = 0;
    for (int index = 0; index < words; index++) {
      long word = Words.longAt(bytes, from + index * Long.BYTES);
      flaws |= flawsIn(word, before);
      before = word;
    }
    flaws |=
        flawsIn(Words.head(bytes, from + words * Long.BYTES, (to - from) % Long.BYTES), before);
    return (flaws & Words.HIGH_BITS) == 0;
  }

  private static long flawsIn(long word, long before) {
    long firsts = word & word << 1;
    long expected = firsts << Byte.SIZE | (before & before << 1) >>> (Long.SIZE - Byte.SIZE);
    return (expected ^ word ^ firsts)
        | (firsts & (word << 2 | ~((word & BEYOND_ASCII) + ~Words.HIGH_BITS)));
  }

  private static boolean areRunsValid(byte[] bytes, int from, int to) {
    for (int at = from; at < to; ) {
      long high = Words.head(bytes, at, to - at) & Words.HIGH_BITS;
      at += Long.numberOfTrailingZeros(high) >>> 3;
      if (high != 0) {
        int run = at;
        while (at < to && bytes[at] < 0) {
          at++;
        }
        if (!Utf8.isWellFormed(bytes, run, at - run)) {
          return false;
        }
      }
    }
    return true;
  }
}
