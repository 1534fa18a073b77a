package dev.tagjoin.internal.key;

import com.google.common.math.LongMath;
import com.google.common.primitives.Shorts;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers of any size and scale as bytes that order as the numbers do, so that equal values have
 * equal bytes. An ordinal is the number's floor, then the rest in pairs of digits, then one end
 * byte. That byte can also mean "just below" or "just above", which makes an open bound a closed
 * one.
 */
public final class Ordinals {
  public static final int JUST_BELOW = 0;
  public static final int EXACT = 1;
  public static final int JUST_ABOVE = 2;
  public static final long NO_UNITS = Long.MIN_VALUE;

  private static final int FIRST_PAIR = 3;
  // These start the floors that KeyCodec.putLong cannot write, and order around its own.
  private static final int MINUS_INFINITY = 0x01;
  private static final int HUGE_NEGATIVE = 0x0B;
  private static final int HUGE_POSITIVE = 0x1D;
  private static final int INFINITY = 0x7E;
  private static final int NOT_A_NUMBER = 0x7F;
  private static final int LONG_DIGITS = 18;
  private static final int BYTES_IN_FLOOR = 6;
  private static final double BEYOND_LONGS = 0x1p64;
  private static final long[] TENS =
      LongStream.rangeClosed(0, LONG_DIGITS).map(power -> LongMath.pow(10, (int) power)).toArray();

  private Ordinals() {}

  /** Writes {@code digits} with its last {@code scale} digits after the point. */
  public static void put(long digits, int scale, ByteBuilder out) {
    if (scale == 0) {
      out.setLength(putWhole(digits, out.reserve(KeyCodec.PART_ROOM), out.length()));
    } else if (scale < 0 || scale > LONG_DIGITS) {
      put(BigDecimal.valueOf(digits, scale), out);
    } else {
      put(Math.floorDiv(digits, TENS[scale]), Math.floorMod(digits, TENS[scale]), scale, out);
    }
  }

  /**
   * Writes a whole number into an array that has room for {@link KeyCodec#PART_ROOM} bytes, and
   * returns the offset after it.
   */
  public static int putWhole(long value, byte[] out, int at) {
    int end = KeyCodec.putLong(out, at, value);
    out[end] = EXACT;
    return end + 1;
  }

  /** Writes a floor and a fraction of up to 18 digits. */
  public static void put(long floor, long fraction, int scale, ByteBuilder out) {
    KeyCodec.putLong(out, floor);
    byte[] bytes = out.reserve(LONG_DIGITS / 2 + 1);
    int end = out.length();
    if (fraction != 0) {
      long rest = scale % 2 == 0 ? fraction : fraction * 10;
      end += (scale + 1) / 2;
      for (int at = end - 1; at >= out.length(); at--, rest /= 100) {
        bytes[at] = (byte) (FIRST_PAIR + rest % 100);
      }
      while (bytes[end - 1] == FIRST_PAIR) {
        end--;
      }
    }
    bytes[end] = EXACT;
    out.setLength(end + 1);
  }

  public static void put(BigDecimal value, ByteBuilder out) {
    BigInteger floor = value.setScale(0, RoundingMode.FLOOR).toBigInteger();
    if (floor.bitLength() < Long.SIZE) {
      KeyCodec.putLong(out, floor.longValue());
    } else {
      byte[] bytes = floor.toByteArray();
      out.write(floor.signum() < 0 ? HUGE_NEGATIVE : HUGE_POSITIVE);
      out.write(Shorts.toByteArray(Shorts.checkedCast((long) floor.signum() * bytes.length)));
      out.write(bytes);
    }
    for (BigDecimal rest = value.subtract(new BigDecimal(floor)); rest.signum() != 0; ) {
      int pair = rest.movePointRight(2).intValue();
      out.write(FIRST_PAIR + pair);
      rest = rest.movePointRight(2).subtract(BigDecimal.valueOf(pair));
    }
    out.write(EXACT);
  }

  /** Writes an infinity, or the one value above it that stands for not a number. */
  public static void putNonFinite(double value, ByteBuilder out) {
    out.write(Double.isNaN(value) ? NOT_A_NUMBER : value < 0 ? MINUS_INFINITY : INFINITY);
    out.write(EXACT);
  }

  /**
   * Eight leading bytes as a signed number. Where two of these differ, they order as their bytes
   * do.
   */
  public static long abbreviate(Slice bytes) {
    return abbreviate(bytes.bytes, bytes.offset, bytes.length);
  }

  /** Returns the {@linkplain #abbreviate(Slice) abbreviation} of a range of an array. */
  public static long abbreviate(byte[] bytes, int offset, int length) {
    return Long.reverseBytes(Words.head(bytes, offset, length)) ^ Long.MIN_VALUE;
  }

  /**
   * Returns whether an ordinal equals every other with the same abbreviation. No ordinal is the
   * start of another.
   */
  public static boolean isExact(Slice ordinal) {
    return ordinal.length <= Long.BYTES;
  }

  /**
   * Returns about the number that an ordinal with this abbreviation has. A greater abbreviation of
   * an ordinal never gives less.
   */
  public static double approximate(long abbreviated) {
    int size = (int) ((abbreviated ^ Long.MIN_VALUE) >>> 56) - KeyCodec.INTEGER_ZERO;
    if (Math.abs(size) > Long.BYTES) {
      return size * BEYOND_LONGS;
    }
    double digits = (abbreviated << Byte.SIZE >>> 11) * 0x1p-53 + (size >> 31);
    return digits
        * Double.longBitsToDouble((long) (Double.MAX_EXPONENT + Byte.SIZE * Math.abs(size)) << 52);
  }

  /** Returns the offset after the ordinal at {@code at}. */
  public static int end(byte[] bytes, int at) {
    int end = fractionAt(bytes, at);
    while (bytes[end] >= FIRST_PAIR) {
      end++;
    }
    return end + 1;
  }

  /** Returns whether these bytes are the ordinal of a whole number that fits a long. */
  static boolean isWhole(byte[] bytes, int from, int to) {
    int size = Math.abs(bytes[from] - KeyCodec.INTEGER_ZERO);
    return size <= Long.BYTES && size + 2 == to - from;
  }

  private static int fractionAt(byte[] bytes, int at) {
    return switch (bytes[at]) {
      case MINUS_INFINITY, INFINITY, NOT_A_NUMBER -> at + 1;
      case HUGE_NEGATIVE, HUGE_POSITIVE ->
          at + 3 + Math.abs(Shorts.fromBytes(bytes[at + 1], bytes[at + 2]));
      default -> at + 1 + Math.abs(bytes[at] - KeyCodec.INTEGER_ZERO);
    };
  }

  /** Returns a {@code BigDecimal}, or a {@code Double} that is not finite. */
  public static Number decode(byte[] bytes, int at) {
    int type = bytes[at];
    if (type < HUGE_NEGATIVE || type > HUGE_POSITIVE) {
      return type == NOT_A_NUMBER
          ? Double.NaN
          : type == INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }
    int from = fractionAt(bytes, at);
    BigDecimal value =
        type == HUGE_NEGATIVE || type == HUGE_POSITIVE
            ? new BigDecimal(new BigInteger(bytes, at + 3, from - at - 3))
            : BigDecimal.valueOf(floor(bytes, at));
    for (int pair = from; bytes[pair] >= FIRST_PAIR; pair++) {
      value = value.add(BigDecimal.valueOf(bytes[pair] - FIRST_PAIR, 2 * (pair - from + 1)));
    }
    return value.stripTrailingZeros();
  }

  /** Returns the greatest long that is not above the number, or the nearest to a huge one. */
  public static long floorOf(Slice ordinal) {
    int type = ordinal.bytes[ordinal.offset];
    return type <= HUGE_NEGATIVE
        ? Long.MIN_VALUE
        : type >= HUGE_POSITIVE ? Long.MAX_VALUE : floor(ordinal.bytes, ordinal.offset);
  }

  private static long floor(byte[] bytes, int at) {
    int signedSize = bytes[at] - KeyCodec.INTEGER_ZERO;
    int size = Math.abs(signedSize);
    int unused = Long.SIZE - Byte.SIZE * size;
    long digits = Long.reverseBytes(Words.head(bytes, at + 1, size)) >>> unused;
    return signedSize < 0 ? digits | ~(-1L >>> unused) : digits;
  }

  /**
   * Returns the number in units of so many digits after the point, without making an object; {@link
   * #NO_UNITS} if it is no whole number of them, or large.
   */
  public static long toUnits(Slice ordinal, int scale) {
    if (scale < 0 || scale > LONG_DIGITS || !isSmall(ordinal)) {
      return NO_UNITS;
    }
    long floor = floor(ordinal.bytes, ordinal.offset);
    long fraction = fraction(ordinal);
    long unit = TENS[LONG_DIGITS - scale];
    long units = fraction == 0 ? 0 : fraction / unit;
    return Math.abs(floor) >= 9 * unit || units * unit != fraction
        ? NO_UNITS
        : floor * TENS[scale] + units;
  }

  /** Returns how many digits a finite number has after its point. */
  public static int scaleOf(Slice ordinal) {
    int pairs = ordinal.end() - 1 - fractionAt(ordinal.bytes, ordinal.offset);
    boolean endsInZero = pairs > 0 && (ordinal.bytes[ordinal.end() - 2] - FIRST_PAIR) % 10 == 0;
    return 2 * pairs - (endsInZero ? 1 : 0);
  }

  /** Writes an ordinal for a text. Such ordinals order as the texts' bytes do. */
  public static void putText(Slice text, ByteBuilder out) {
    long floor = 0;
    for (int at = 0; at < BYTES_IN_FLOOR; at++) {
      floor = floor * 257 + (at < text.length ? (text.bytes[text.offset + at] & 0xFF) + 1 : 0);
    }
    KeyCodec.putLong(out, floor);
    for (int at = text.offset + BYTES_IN_FLOOR; at < text.end(); at++) {
      out.write(FIRST_PAIR + 1 + (text.bytes[at] >> 4 & 0xF));
      out.write(FIRST_PAIR + 1 + (text.bytes[at] & 0xF));
    }
    out.write(EXACT);
  }

  /** Compares the gap from {@code a} up to {@code b} with that from {@code c} up to {@code d}. */
  public static int compareGaps(Slice a, Slice b, Slice c, Slice d) {
    if (isSmall(a) && isSmall(b) && isSmall(c) && isSmall(d)) {
      long wholes =
          floor(b.bytes, b.offset)
              - floor(a.bytes, a.offset)
              - floor(d.bytes, d.offset)
              + floor(c.bytes, c.offset);
      return Long.signum(
          Math.abs(wholes) > 2
              ? wholes
              : wholes * TENS[LONG_DIGITS] + fraction(b) - fraction(a) - fraction(d) + fraction(c));
    }
    BigDecimal first = gap(a, b);
    BigDecimal second = gap(c, d);
    return first == null || second == null
        ? Boolean.compare(first == null, second == null)
        : first.compareTo(second);
  }

  // Null for an endless one.
  private static @Nullable BigDecimal gap(Slice from, Slice to) {
    return decode(from.bytes, from.offset) instanceof BigDecimal low
            && decode(to.bytes, to.offset) instanceof BigDecimal high
        ? high.subtract(low)
        : from.compareTo(to) == 0 ? BigDecimal.ZERO : null;
  }

  private static boolean isSmall(Slice ordinal) {
    return Math.abs(ordinal.bytes[ordinal.offset] - KeyCodec.INTEGER_ZERO) < Long.BYTES
        && ordinal.end() - fractionAt(ordinal.bytes, ordinal.offset) <= LONG_DIGITS / 2 + 1;
  }

  private static long fraction(Slice ordinal) {
    long value = 0;
    int digits = 0;
    for (int at = fractionAt(ordinal.bytes, ordinal.offset);
        at < ordinal.end() - 1;
        at++, digits += 2) {
      value = value * 100 + ordinal.bytes[at] - FIRST_PAIR;
    }
    return value * TENS[LONG_DIGITS - digits];
  }
}
