package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;

/** Reads levels and dictionary ids, which are runs that either repeat a value or pack bits. */
final class RunDecoder {
  /** Four values of this width fit a word, wherever in a byte they start. */
  private static final int NARROW = 14;

  private byte[] bytes = {};
  private int next;
  private int end;
  private int width;
  private int left;
  private boolean packed;
  private int repeated;
  private long bit;

  /** The array goes on for {@link PageReader#SLACK} bytes after {@code to}. */
  void reset(byte[] page, int from, int to, int bitWidth) {
    checkState(bitWidth >= 0 && bitWidth <= Integer.SIZE, "a page has the wrong bit width");
    bytes = page;
    next = from;
    end = to;
    width = bitWidth;
    left = 0;
  }

  /** Starts on single bits that have no header. */
  void resetToBits(byte[] page, int from, int to) {
    reset(page, to, to, 1);
    packed = true;
    bit = 8L * from;
    left = (int) Math.min(8L * (to - from), Integer.MAX_VALUE);
  }

  static int widthOf(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  /** Passes over so many values if one run shows that they all equal this one. */
  boolean skipRepeated(int value, int count) {
    startRun();
    boolean same = !packed && repeated == value && left >= count;
    left -= same ? count : 0;
    return same;
  }

  void read(int[] values, int count) {
    for (int done = 0; done < count; ) {
      startRun();
      int taken = Math.min(left, count - done);
      if (packed) {
        unpack(values, done, done + taken);
      } else {
        Arrays.fill(values, done, done + taken, repeated);
      }
      done += taken;
      left -= taken;
    }
  }

  private void unpack(int[] values, int from, int to) {
    byte[] page = bytes;
    int step = width;
    long mask = (1L << step) - 1;
    long at = bit;
    int i = from;
    for (; step <= NARROW && i + 4 <= to; i += 4, at += 4L * step) {
      long word = Words.longAt(page, (int) (at >>> 3)) >>> (at & 7);
      values[i] = (int) (word & mask);
      values[i + 1] = (int) ((word >>> step) & mask);
      values[i + 2] = (int) ((word >>> (2 * step)) & mask);
      values[i + 3] = (int) ((word >>> (3 * step)) & mask);
    }
    for (; i < to; i++, at += step) {
      values[i] = (int) ((Words.longAt(page, (int) (at >>> 3)) >>> (at & 7)) & mask);
    }
    bit = at;
  }

  private void startRun() {
    while (left == 0) {
      checkState(next < end, "a page has too few values");
      int header = Varints.read(bytes, next);
      while (bytes[next] < 0) {
        next++;
      }
      next++;
      packed = (header & 1) == 1;
      long count = Integer.toUnsignedLong(header) >>> 1;
      if (packed) {
        // Some writers do not pad the last run.
        long length = Math.min(count * width, Math.max(0, end - next));
        left = (int) Math.min(width == 0 ? count * 8 : length * 8 / width, Integer.MAX_VALUE);
        bit = 8L * next;
        next += (int) length;
      } else {
        left = (int) count;
        repeated = (int) Words.head(bytes, next, (width + 7) / 8);
        next += (width + 7) / 8;
      }
      checkState(next <= end, "a page has too few values");
    }
  }
}
