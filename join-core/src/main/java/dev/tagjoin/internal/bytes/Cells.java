package dev.tagjoin.internal.bytes;

import com.google.common.primitives.Bytes;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Values as bytes. A framed cell is a varint of its length plus one, and then its bytes; 0 is null.
 * A whole number is in two's complement, lowest byte first, in as few bytes as hold it and at least
 * one. So equal wholes have equal bytes, whatever the width of their columns.
 */
public final class Cells {
  private Cells() {}

  public static void putFramed(@Nullable Slice cell, ByteBuilder out) {
    if (cell == null) {
      out.write(0);
    } else {
      out.writeVarint(cell.length + 1);
      out.write(cell);
    }
  }

  /**
   * Points {@code view} at the framed cell at {@code at}; either way {@code view.end()} is the
   * offset after it.
   */
  public static @Nullable Slice framed(byte[] bytes, int at, Slice view) {
    int head = Varints.read(bytes, at);
    view.set(bytes, at + Varints.size(head), Math.max(0, head - 1));
    return head == 0 ? null : view;
  }

  /** The bytes that a whole takes. */
  public static int sizeOfWhole(long value) {
    return (72 - Long.numberOfLeadingZeros(value ^ (value >> 63))) >>> 3;
  }

  public static void putWhole(long value, ByteBuilder out) {
    Words.putLong(out.reserve(Long.BYTES), out.length(), value);
    out.setLength(out.length() + sizeOfWhole(value));
  }

  public static void putWhole(BigInteger value, ByteBuilder out) {
    byte[] bytes = value.toByteArray();
    Bytes.reverse(bytes);
    out.write(bytes);
  }

  public static void putDouble(double value, ByteBuilder out) {
    Words.putLong(out.reserve(Long.BYTES), out.length(), Double.doubleToRawLongBits(value));
    out.setLength(out.length() + Long.BYTES);
  }

  /** Appends a double, or with {@code single} a float. */
  public static void putFloating(double value, boolean single, ByteBuilder out) {
    if (single) {
      out.writeInt(Float.floatToRawIntBits((float) value));
    } else {
      putDouble(value, out);
    }
  }

  /** A whole of at most eight bytes. */
  public static long whole(Slice cell) {
    int spare = Long.SIZE - Byte.SIZE * cell.length;
    return Words.head(cell.bytes, cell.offset, cell.length) << spare >> spare;
  }

  public static BigInteger bigWhole(Slice cell) {
    byte[] bytes = cell.copy();
    Bytes.reverse(bytes);
    return new BigInteger(bytes);
  }

  /** The value of a {@code HALF}, {@code FLOAT} or {@code DOUBLE}. */
  public static double floating(Slice cell) {
    long bits = Words.head(cell.bytes, cell.offset, cell.length);
    if (cell.length > Short.BYTES) {
      return cell.length == Long.BYTES
          ? Double.longBitsToDouble(bits)
          : Float.intBitsToFloat((int) bits);
    }
    int exponent = (int) (bits >> 10) & 0x1F;
    double fraction = (double) (bits & 0x3FF);
    double size =
        exponent == 0x1F
            ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
            : Math.scalb(exponent == 0 ? fraction : fraction + 0x400, Math.max(1, exponent) - 25);
    return bits < 0x8000 ? size : -size;
  }

  /**
   * Starts a framed cell whose length is known only once it is written, and returns what {@link
   * #end} needs.
   */
  public static int begin(ByteBuilder out) {
    out.write(0);
    return out.length();
  }

  public static void end(int start, ByteBuilder out) {
    int length = out.length() - start;
    int more = Varints.size(length + 1) - 1;
    byte[] bytes = out.reserve(more);
    if (more > 0) {
      System.arraycopy(bytes, start, bytes, start + more, length);
      out.setLength(out.length() + more);
    }
    Varints.write(bytes, start - 1, length + 1);
  }
}
