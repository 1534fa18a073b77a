package dev.tagjoin.internal.bytes;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Non-negative ints in groups of seven bits, lowest first. */
public final class Varints {
  public static final int MAX_SIZE = 5;

  private Varints() {}

  public static int size(int value) {
    return value < 0x80 ? 1 : (38 - Integer.numberOfLeadingZeros(value)) / 7;
  }

  public static int read(byte[] bytes, int offset) {
    int first = bytes[offset];
    return first >= 0 ? first : readLong(bytes, offset);
  }

  private static int readLong(byte[] bytes, int offset) {
    int value = 0;
    for (int at = offset, shift = 0; ; at++, shift += 7) {
      value |= (bytes[at] & 0x7F) << shift;
      if (bytes[at] >= 0) {
        return value;
      }
    }
  }

  public static int read(DataInput in) throws IOException {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.readByte();
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  /** Returns the offset after the value. */
  public static int write(byte[] bytes, int offset, int value) {
    int at = offset;
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    bytes[at] = (byte) rest;
    return at + 1;
  }

  public static void write(DataOutput out, int value) throws IOException {
    int rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.writeByte(rest | 0x80);
    }
    out.writeByte(rest);
  }
}
