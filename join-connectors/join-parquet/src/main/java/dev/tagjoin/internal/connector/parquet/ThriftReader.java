package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads Thrift's compact protocol field by field. The library's reader makes objects of a whole
 * footer, which can outgrow the heap, and allocates whatever a damaged length asks for.
 */
final class ThriftReader {
  /** What {@link #nextField} gives after a struct's last field. */
  static final int END = Integer.MIN_VALUE;

  static final int I32 = 5;
  static final int I64 = 6;
  static final int BINARY = 8;
  static final int LIST = 9;
  static final int STRUCT = 12;

  /** From this size on, a list's size follows its first byte. */
  static final int LONG_LIST = 15;

  private static final int TRUE = 1;
  private static final int FALSE = 2;
  private static final int BYTE = 3;
  private static final int I16 = 4;
  private static final int DOUBLE = 7;
  private static final int SET = 10;
  private static final int MAP = 11;
  private static final int MAX_DEPTH = 32;
  private static final String MALFORMED = "its metadata is malformed";

  private final FileCursor in;
  private int type;

  ThriftReader(FileCursor in) {
    this.in = in;
  }

  /** The id of a struct's next field, whose value must be read or skipped. The first follows 0. */
  int nextField(int previous) throws IOException {
    int head = in.readByte() & 0xFF;
    type = head & 0xF;
    if (head == 0) {
      return END;
    }
    return head >>> 4 == 0 ? (short) readZigzag() : previous + (head >>> 4);
  }

  boolean readBoolean() {
    checkState(type == TRUE || type == FALSE, MALFORMED);
    return type == TRUE;
  }

  long readLong() throws IOException {
    checkState(type >= I16 && type <= I64, MALFORMED);
    return readZigzag();
  }

  int readInt() throws IOException {
    return (int) readLong();
  }

  /** Skips a longer value, and then returns null. */
  byte @Nullable [] readBinary(int maxLength) throws IOException {
    checkState(type == BINARY, MALFORMED);
    int length = readSize();
    if (length <= maxLength) {
      return in.readBytes(length);
    }
    in.seek(in.position() + length);
    return null;
  }

  /** Starts a list, and returns its size. */
  int readList() throws IOException {
    checkState(type == LIST || type == SET, MALFORMED);
    int head = in.readByte() & 0xFF;
    type = head & 0xF;
    return head >>> 4 == LONG_LIST ? readSize() : head >>> 4;
  }

  void skip() throws IOException {
    skip(0);
  }

  private void skip(int depth) throws IOException {
    checkState(depth < MAX_DEPTH, MALFORMED);
    switch (type) {
      case TRUE, FALSE -> {}
      case BYTE -> in.readByte();
      case I16, I32, I64 -> in.readVarint();
      case DOUBLE -> in.seek(in.position() + Double.BYTES);
      case BINARY -> readBinary(-1);
      case LIST, SET -> {
        int size = readList();
        for (int element = type; size > 0; size--) {
          skipElement(element, depth);
        }
      }
      case MAP -> {
        int size = readSize();
        for (int types = size == 0 ? 0 : in.readByte() & 0xFF; size > 0; size--) {
          skipElement(types >>> 4, depth);
          skipElement(types & 0xF, depth);
        }
      }
      case STRUCT -> {
        while (nextField(0) != END) {
          skip(depth + 1);
        }
      }
      default -> throw new IllegalStateException(MALFORMED);
    }
  }

  // Outside a struct, a boolean takes a byte of its own.
  private void skipElement(int element, int depth) throws IOException {
    type = element == TRUE || element == FALSE ? BYTE : element;
    skip(depth + 1);
  }

  private int readSize() throws IOException {
    long size = in.readVarint();
    checkState(size >= 0 && size <= Integer.MAX_VALUE, MALFORMED);
    return (int) size;
  }

  private long readZigzag() throws IOException {
    long value = in.readVarint();
    return (value >>> 1) ^ -(value & 1);
  }
}
