package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.key.Ordinals;

/**
 * What a rule needs of a row, as one run of bytes: an ordinal for each of its tests, and then the
 * row's place in its input. A row that a null keeps out of the rule has no bytes.
 *
 * <p>The first ordinal is padded to eight bytes. Ranges are cut by those, so equal values always
 * lie in one range.
 */
public final class TestedValues {
  private TestedValues() {}

  /** Appends the ordinal of the test with this index. */
  public static void putValue(int test, Slice ordinal, ByteBuilder out) {
    int start = out.length();
    if (test == 0) {
      Words.putLong(out.reserve(Long.BYTES), start, 0);
    }
    out.write(ordinal);
    out.setLength(start + sizeOf(test, ordinal));
  }

  /** Appends the place, which ends the run. */
  public static void putPlace(long place, ByteBuilder out) {
    Words.putLong(out.reserve(Long.BYTES), out.length(), place);
    out.setLength(out.length() + Long.BYTES);
  }

  /** Points a view at the ordinal of each test. */
  static void split(Slice run, Slice[] values) {
    int at = run.offset;
    for (int test = 0; test < values.length; test++) {
      at += sizeOf(test, values[test].set(run.bytes, at, Ordinals.end(run.bytes, at) - at));
    }
  }

  static long placeOf(Slice run) {
    return Words.longAt(run.bytes, run.end() - Long.BYTES);
  }

  private static int sizeOf(int test, Slice ordinal) {
    return test == 0 ? Math.max(Long.BYTES, ordinal.length) : ordinal.length;
  }
}
