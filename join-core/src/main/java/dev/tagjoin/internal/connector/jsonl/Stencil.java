package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Recognizes JSON that has the same structure as a sample, without parsing it. Such text differs
 * from the sample only inside its values: by a digit for a digit, or in a string by one of the 32
 * characters around the small letters for another. Many objects that machines write, such as the
 * source of a change event, are that alike.
 */
final class Stencil {
  private final int length;

  // Each place of the text allows a run of characters. These arrays have, eight places to a
  // long, the run's first character and its margin, which is 128 less the run's length. A
  // byte fits if its exclusive or with the first character, plus the margin, stays below
  // 128. The last long may overlap the one before it.
  private final long[] firsts;
  private final long[] margins;

  private Stencil(byte[] firsts, byte[] margins) {
    length = firsts.length;
    this.firsts = wordsOf(firsts);
    this.margins = wordsOf(margins);
  }

  private static long[] wordsOf(byte[] bytes) {
    return IntStream.range(0, (bytes.length + Long.BYTES - 1) / Long.BYTES)
        .mapToLong(
            word -> Words.longAt(bytes, Math.min(word * Long.BYTES, bytes.length - Long.BYTES)))
        .toArray();
  }

  int length() {
    return length;
  }

  /** Returns whether the text fits from an offset on. */
  boolean fits(byte[] text, int from) {
    if (length > text.length - from) {
      return false;
    }
    int last = firsts.length - 1;
    long misfits = misfits(Words.longAt(text, from + length - Long.BYTES), last);
    for (int word = 0; word < last; word++) {
      misfits |= misfits(Words.longAt(text, from + word * Long.BYTES), word);
    }
    return (misfits & Words.HIGH_BITS) == 0;
  }

  private long misfits(long characters, int word) {
    long differences = characters ^ firsts[word];
    return differences | (differences + margins[word]);
  }

  /** Makes a stencil of a sample of at least eight bytes, which at first only the sample fits. */
  static final class Builder {
    private static final int DIGITS = 10;

    // The 32 characters from the backtick on include the small letters, and none ends a string.
    private static final int SMALL_LETTERS = 32;

    private final int start;
    private final byte[] firsts;
    private final byte[] margins;

    Builder(byte[] text, int from, int to) {
      start = from;
      firsts = Arrays.copyOfRange(text, from, to);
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

    Stencil build() {
      return new Stencil(firsts, margins);
    }
  }
}
