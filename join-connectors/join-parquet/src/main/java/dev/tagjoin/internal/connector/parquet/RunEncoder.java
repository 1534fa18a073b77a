package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;

/** Writes what {@link RunDecoder} reads. An instance encodes a page's levels as they come. */
final class RunEncoder {
  /** The most bits of a value. */
  static final int MAX_WIDTH = 16;

  private static final int GROUP = 8;
  private static final int MAX_PACKED = 63 * GROUP;
  private static final int MIN_REPEATED = 2 * GROUP;
  private static final int PENDING = 32 * GROUP;

  private final int width;
  private final ByteBuilder encoded = new ByteBuilder(0);

  /** A repeated level is only counted, so a page without nulls costs nothing for each row. */
  private int repeated;

  private int repeats;

  /** The levels that follow the repeated ones. */
  private int[] pending = {};

  private int pendingCount;

  /** With a width of 0 there are no levels, and it writes nothing. */
  RunEncoder(int width) {
    this.width = width;
  }

  void addRepeated(int level, int count) {
    int left = count;
    while (left > 0 && (pendingCount > 0 || (repeats > 0 && level != repeated))) {
      int taken = room(left);
      Arrays.fill(pending, pendingCount, pendingCount + taken, level);
      left -= taken;
      advance(taken);
    }
    if (left > 0) {
      repeated = level;
      repeats += left;
    }
  }

  void add(int[] levels, int count) {
    for (int done = 0; width > 0 && done < count; ) {
      int taken = room(count - done);
      System.arraycopy(levels, done, pending, pendingCount, taken);
      done += taken;
      advance(taken);
    }
  }

  private int room(int wanted) {
    pending = pending.length == 0 ? new int[PENDING] : pending;
    return Math.min(wanted, PENDING - pendingCount);
  }

  // Only a page's last group of packed values may be partial, so such a rest waits.
  private void advance(int taken) {
    pendingCount += taken;
    if (pendingCount == PENDING) {
      endRepeated();
      int done = encodeWholeGroups(pending, PENDING, width, encoded);
      pendingCount -= done;
      System.arraycopy(pending, done, pending, 0, pendingCount);
    }
  }

  private void endRepeated() {
    if (repeats > 0) {
      repeat(repeated, repeats, width, encoded);
      repeats = 0;
    }
  }

  /** Writes the length and the levels of a page, and starts the next. */
  void drainTo(ByteBuilder page) {
    if (width > 0) {
      endRepeated();
      encode(pending, pendingCount, width, encoded);
      page.writeInt(encoded.length());
      page.write(encoded.array(), 0, encoded.length());
    }
    encoded.clear();
    repeats = 0;
    pendingCount = 0;
  }

  static void encode(int[] values, int count, int width, ByteBuilder out) {
    int done = encodeWholeGroups(values, count, width, out);
    if (done < count) {
      int[] padded = new int[GROUP];
      System.arraycopy(values, done, padded, 0, count - done);
      pack(padded, 0, GROUP, width, out);
    }
  }

  /** Returns how many it wrote; fewer than a group are left. */
  private static int encodeWholeGroups(int[] values, int count, int width, ByteBuilder out) {
    int written = 0;
    int at = 0;
    while (at + GROUP <= count) {
      int end = endOfRun(values, at, count);
      if (end - at >= MIN_REPEATED) {
        pack(values, written, at, width, out);
        repeat(values[at], end - at, width, out);
        written = end;
        at = end;
      } else {
        at += GROUP;
      }
    }
    pack(values, written, at, width, out);
    return at;
  }

  // The first test has one branch, which stays predictable where few values alternate at random.
  private static int endOfRun(int[] values, int from, int count) {
    int first = values[from];
    int differences = 0;
    for (int i = 1; i < GROUP; i++) {
      differences |= values[from + i] ^ first;
    }
    int end = from;
    while (differences == 0 && end < count && values[end] == first) {
      end++;
    }
    return end;
  }

  private static void repeat(int value, int count, int width, ByteBuilder out) {
    out.writeVarint(count << 1);
    out.writeInt(value);
    out.setLength(out.length() - Integer.BYTES + (width + 7) / 8);
  }

  private static void pack(int[] values, int from, int to, int width, ByteBuilder out) {
    for (int start = from; start < to; start += MAX_PACKED) {
      int groups = (Math.min(to, start + MAX_PACKED) - start) / GROUP;
      out.writeVarint(groups << 1 | 1);
      byte[] bytes = out.reserve(groups * width + 2 * Long.BYTES);
      packGroups(values, start, groups, width, bytes, out.length());
      out.setLength(out.length() + groups * width);
    }
  }

  /** A group takes {@code width} bytes. The next one overwrites the rest of its two words. */
  private static void packGroups(
      int[] values, int from, int groups, int width, byte[] out, int at) {
    for (int group = 0; group < groups; group++) {
      long low = packFour(values, from + group * GROUP, width);
      long high = packFour(values, from + group * GROUP + 4, width);
      Words.putLong(out, at + group * width, low | (high << 1 << (4 * width - 1)));
      Words.putLong(out, at + group * width + Long.BYTES, high >>> (Long.SIZE - 4 * width));
    }
  }

  private static long packFour(int[] values, int at, int width) {
    long first = values[at] | ((long) values[at + 1] << width);
    long second = values[at + 2] | ((long) values[at + 3] << width);
    return first | (second << (2 * width));
  }
}
