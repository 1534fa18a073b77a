package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes JSON that has the same structure as a sample, without parsing it. Such text differs
 * from the sample only inside its values: by a digit for a digit, or in a string by one of the 32
 * characters around the small letters for another. Many objects that machines write, such as the
 * source of a change event, are that alike.
 */
final class Stencil {
  private static final int SHORT = 3 * Long.BYTES;

  private final int length;

  // Most stencils are a name with its punctuation, and so are short and allow no other text. Then
  // these words have the text, and the masks leave out what follows it.
  private final long first;
  private final long firstMask;
  private final long second;
  private final long secondMask;
  private final long third;
  private final long thirdMask;
  private final boolean isShortAndExact;

  // This is null if some place allows several characters.
  private final byte @Nullable [] exactText;

  // Each place of the text allows a run of characters. These arrays have, eight places to a
  // long, the run's first character and its margin, which is 128 less the run's length. A
  // byte fits if its exclusive or with the first character, plus the margin, stays below
  // 128. The places after the last whole long have their own fields.
  private final long[] firsts;
  private final long[] margins;
  private final long restFirsts;
  private final long restMargins;
  private final long restBits;

  private Stencil(byte[] characters, byte[] runs, int from, int to) {
    length = to - from;
    boolean isExact = IntStream.range(from, to).allMatch(at -> runs[at] == Byte.MAX_VALUE);
    isShortAndExact = isExact && length <= SHORT;
    exactText = isExact ? Arrays.copyOfRange(characters, from, to) : null;
    firstMask = Words.maskOf(length);
    secondMask = Words.maskOf(length - Long.BYTES);
    thirdMask = Words.maskOf(length - 2 * Long.BYTES);
    first = Words.longAt(characters, from) & firstMask;
    second = Words.longAt(characters, from + Long.BYTES) & secondMask;
    third = Words.longAt(characters, from + 2 * Long.BYTES) & thirdMask;
    firsts = new long[exactText == null ? length / Long.BYTES : 0];
    margins = new long[firsts.length];
    for (int word = 0; word < firsts.length; word++) {
      firsts[word] = Words.longAt(characters, from + word * Long.BYTES);
      margins[word] = Words.longAt(runs, from + word * Long.BYTES);
    }
    restFirsts = Words.longAt(characters, from + firsts.length * Long.BYTES);
    restMargins = Words.longAt(runs, from + firsts.length * Long.BYTES);
    restBits = Words.maskOf(length % Long.BYTES) & Words.HIGH_BITS;
  }

  int length() {
    return length;
  }

  /** Returns whether the text fits from an offset on. Three words must be readable there. */
  boolean fits(byte[] text, int from) {
    return isShortAndExact ? fitsShort(text, from) : fitsAny(text, from);
  }

  private boolean fitsShort(byte[] text, int from) {
    return (((Words.longAt(text, from + 2 * Long.BYTES) & thirdMask) ^ third)
            | ((Words.longAt(text, from) & firstMask) ^ first)
            | ((Words.longAt(text, from + Long.BYTES) & secondMask) ^ second))
        == 0;
  }

  private boolean fitsAny(byte[] text, int from) {
    if (length + Long.BYTES > text.length - from) {
      return false;
    }
    if (exactText != null) {
      return Arrays.equals(text, from, from + length, exactText, 0, length);
    }
    long[] ownFirsts = firsts;
    long[] ownMargins = margins;
    long misfits = 0;
    for (int word = 0; word < ownFirsts.length; word++) {
      misfits |=
          misfits(Words.longAt(text, from + word * Long.BYTES), ownFirsts[word], ownMargins[word]);
    }
    long rest = Words.longAt(text, from + ownFirsts.length * Long.BYTES);
    return ((misfits & Words.HIGH_BITS) | (misfits(rest, restFirsts, restMargins) & restBits)) == 0;
  }

  private static long misfits(long characters, long firsts, long margins) {
    long differences = characters ^ firsts;
    return differences | (differences + margins);
  }

  /** Makes stencils of the parts of a sample, which at first only the sample fits. */
  static final class Builder {
    private static final int DIGITS = 10;

    // The 32 characters from the backtick on include the small letters, and none ends a string.
    private static final int SMALL_LETTERS = 32;

    private final int start;
    private final byte[] firsts;
    private final byte[] margins;

    Builder(byte[] text, int from, int to) {
      start = from;
      firsts = Arrays.copyOfRange(text, from, to + SHORT);
      margins = new byte[firsts.length];
      Arrays.fill(margins, Byte.MAX_VALUE);
    }

    /** Lets the value in a range of the text vary, if it is a string or has only digits. */
    void loosen(int from, int to) {
      if (firsts[from - start] != '"'
          && !IntStream.range(from, to).allMatch(at -> JsonScanner.isDigit(firsts[at - start]))) {
        return;
      }
      for (int at = from - start; at < to - start; at++) {
        if (JsonScanner.isDigit(firsts[at])) {
          allow(at, '0', DIGITS);
        } else if (firsts[at] >= '`') {
          allow(at, '`', SMALL_LETTERS);
        }
      }
    }

    private void allow(int at, int first, int characters) {
      firsts[at] = (byte) first;
      margins[at] = (byte) (0x80 - characters);
    }

    boolean isObjectAt(int offset) {
      return firsts[offset - start] == '{';
    }

    /** Returns a hash that is equal for ranges that would give equal stencils. */
    long hashOf(int from, int to) {
      return Words.hash(firsts, from - start, to - from);
    }

    /** Returns the stencil of a range of the text. */
    Stencil cut(int from, int to) {
      return new Stencil(firsts, margins, from - start, to - start);
    }
  }
}
