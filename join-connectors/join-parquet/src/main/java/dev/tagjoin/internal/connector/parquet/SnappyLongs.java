package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;

/**
 * Writes Snappy's format for a page that ends in plain longs. Most share their upper bytes with the
 * one before. Looking only there is several times faster than the library's search, and takes about
 * a byte more for each.
 */
final class SnappyLongs {
  /** The tag of a literal whose length follows in four bytes. */
  private static final int LONG_LITERAL = 63 << 2;

  private static final int LEAST_COPY = 4;

  /** The tag and the offset of a copy of the least length from one long before. */
  private static final long COPY = 1 | Long.BYTES << Byte.SIZE;

  private SnappyLongs() {}

  /** Replaces the content of {@code out}. The page has at least one long from {@code first} on. */
  static void compress(ByteBuilder page, int first, ByteBuilder out) {
    int second = first + Long.BYTES;
    out.clear();
    out.writeVarint(page.length());
    out.write(LONG_LITERAL);
    out.writeInt(second - 1);
    out.write(page.array(), 0, second);
    int count = (page.length() - second) / Long.BYTES;
    byte[] bytes = out.reserve(count * (Long.BYTES + 1) + Long.BYTES);
    out.setLength(append(page.array(), second, count, bytes, out.length()));
  }

  private static int append(byte[] page, int from, int count, byte[] out, int start) {
    int at = start;
    long before = Words.longAt(page, from - Long.BYTES);
    for (int index = 0; index < count; index++) {
      long value = Words.longAt(page, from + index * Long.BYTES);
      int shared = Long.numberOfLeadingZeros((value ^ before) | 1) >>> 3;
      int own = Long.BYTES - shared;
      if (shared < LEAST_COPY) {
        out[at] = (Long.BYTES - 1) << 2;
        Words.putLong(out, at + 1, value);
        at += 1 + Long.BYTES;
      } else {
        long literal = value & (-1L >>> (shared * Byte.SIZE));
        long copy = COPY | (shared - LEAST_COPY) << 2;
        Words.putLong(out, at, (own - 1) << 2 | (literal | copy << (own * Byte.SIZE)) << Byte.SIZE);
        at += own + 3;
      }
      before = value;
    }
    return at;
  }
}
