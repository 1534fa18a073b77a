package dev.tagjoin.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Works on bytes eight at a time. */
public final class Words {
  /** The top bit of every byte. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /** Eight bytes, the first in the lowest bits. */
  public static long longAt(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static int intAt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  public static void putInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  /** Up to eight bytes, padded with zeros. */
  public static long head(byte[] bytes, int offset, int length) {
    if (length >= 8) {
      return longAt(bytes, offset);
    }
    if (offset + 8 <= bytes.length) {
      return longAt(bytes, offset) & ((1L << (length << 3)) - 1);
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << 8 | (bytes[offset + i] & 0xFF);
    }
    return word;
  }

  /**
   * Copies a range, faster than the library where it is short. It may write up to seven bytes past
   * its end, for which {@code to} must have room.
   */
  public static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length <= 8 && start + 8 <= from.length) {
      putLong(to, at, longAt(from, start));
    } else if (length > 8 && length <= 16) {
      putLong(to, at, longAt(from, start));
      putLong(to, at + length - 8, longAt(from, start + length - 8));
    } else {
      System.arraycopy(from, start, to, at, length);
    }
  }

  /** Returns the mask that keeps a word's first bytes: none below one, and all from eight on. */
  public static long maskOf(int bytes) {
    return bytes >= Long.BYTES ? -1 : ~(-1L << (Byte.SIZE * Math.max(0, bytes)));
  }

  public static long repeat(int value) {
    return (value & 0xFF) * LOW_BITS;
  }

  /** Flags the first zero byte by its top bit; flags above that one may be false. */
  public static long firstZero(long word) {
    return (word - LOW_BITS) & ~word & HIGH_BITS;
  }

  /** Flags every zero byte by its top bit. */
  public static long allZeros(long word) {
    return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word | ~HIGH_BITS);
  }

  /** The first index of {@code value} in the range, or {@code to}. */
  public static int indexOf(byte[] bytes, int from, int to, int value) {
    long pattern = repeat(value);
    int at = from;
    for (; at + 8 <= to; at += 8) {
      long found = firstZero(longAt(bytes, at) ^ pattern);
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (at < to && bytes[at] != (byte) value) {
      at++;
    }
    return at;
  }

  /** Orders two ranges as unsigned bytes. Most keys differ in their first word. */
  public static int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
    long aHead = head(a, aFrom, aLength);
    long bHead = head(b, bFrom, bLength);
    if (aHead != bHead) {
      return Long.compareUnsigned(Long.reverseBytes(aHead), Long.reverseBytes(bHead));
    }
    if (aLength <= 8 || bLength <= 8) {
      return aLength - bLength;
    }
    return Arrays.compareUnsigned(a, aFrom + 8, aFrom + aLength, b, bFrom + 8, bFrom + bLength);
  }

  /** A hash that is the same in every JVM. */
  public static long hash(byte[] bytes, int offset, int length) {
    long hash = length * GOLDEN;
    int at = offset;
    int end = offset + length;
    for (; end - at > 8; at += 8) {
      hash = mix(hash ^ longAt(bytes, at));
    }
    return mix(hash ^ head(bytes, at, end - at));
  }

  /** Returns the hash of up to 16 bytes that stand in two words, padded with zeros. */
  public static long hash(long first, long second, int length) {
    long hash = mix(length * GOLDEN ^ first);
    return length <= Long.BYTES ? hash : mix(hash ^ second);
  }

  /** Lets every input bit reach every output bit. */
  public static long mix(long value) {
    long mixed = (value ^ (value >>> 32)) * GOLDEN;
    mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 32);
  }

  /** One of {@code count} places, chosen by the upper half; hash tables use the lower half. */
  public static int place(long hash, int count) {
    return (int) (((hash >>> 32) * count) >>> 32);
  }
}
