package dev.tagjoin.internal.connector.avro;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Decompresses raw Snappy piece by piece, which the library can do only whole. The format lets a
 * copy reach back to the very start, but the usual writers stay within 64 KiB. So that much is
 * kept, and a copy from further back starts the stream again with a window that holds it.
 */
final class SnappyStream extends InputStream {
  private static final int PIECE = 1 << 16;
  private static final int LONGEST_COPY = 64;
  private static final int LONGEST_TAG = 5;
  private static final int LONGEST_SHORT_LITERAL = 60;

  private final Source source;
  private final byte[] stored = new byte[PIECE];
  private InputStream in = InputStream.nullInputStream();
  private int at;
  private int end;
  private int window = PIECE;
  private byte[] plain = {};
  // The position in the whole of the array's first byte, and of the next byte to hand out.
  private long base;
  private long next;
  private int filled;
  private long size;
  private long literalLeft;

  /** Gives the compressed bytes from their start, as often as it is asked. */
  interface Source {
    InputStream open() throws IOException;
  }

  SnappyStream(Source source) throws IOException {
    this.source = source;
    start();
  }

  private void start() throws IOException {
    in = source.open();
    plain = new byte[2 * window + LONGEST_COPY];
    at = 0;
    end = 0;
    base = 0;
    filled = 0;
    size = 0;
    literalLeft = 0;
    fetch();
    for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
      if (shift > Integer.SIZE) {
        throw new IOException("a block has a wrong length");
      }
      part = (int) number(1);
      size |= (long) (part & 0x7F) << shift;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    while (next >= base + filled) {
      if (base + filled == size) {
        fetch();
        if (at < end) {
          throw new IOException("a block is longer than it says");
        }
        return -1;
      }
      decodePiece();
    }
    int count = (int) Math.min(length, base + filled - next);
    System.arraycopy(plain, (int) (next - base), bytes, offset, count);
    next += count;
    return count;
  }

  private void decodePiece() throws IOException {
    if (filled > window) {
      System.arraycopy(plain, filled - window, plain, 0, window);
      base += filled - window;
      filled = window;
    }
    while (filled < 2 * window && base + filled < size) {
      if (end - at < LONGEST_TAG) {
        fetch();
      }
      if (literalLeft > 0) {
        copyLiteral();
        continue;
      }
      int tag = (int) number(1);
      int high = tag >>> 2;
      switch (tag & 3) {
        case 0 -> {
          literalLeft =
              1 + (high < LONGEST_SHORT_LITERAL ? high : number(high - LONGEST_SHORT_LITERAL + 1));
          requireRoom(literalLeft);
        }
        case 1 -> copy(4 + (high & 7), (long) (high >>> 3) << Byte.SIZE | number(1));
        case 2 -> copy(1 + high, number(Short.BYTES));
        default -> copy(1 + high, number(Integer.BYTES));
      }
    }
  }

  private void copyLiteral() throws IOException {
    int count = (int) Math.min(literalLeft, Math.min(end - at, plain.length - filled));
    if (count == 0) {
      throw new EOFException("a block is shorter than it says");
    }
    System.arraycopy(stored, at, plain, filled, count);
    at += count;
    filled += count;
    literalLeft -= count;
  }

  private void copy(int length, long distance) throws IOException {
    requireRoom(length);
    if (distance == 0 || distance > base + filled) {
      throw new IOException("a block repeats bytes that it does not have");
    }
    if (distance > filled) {
      BlockInput.requireHeapFor(4 * distance);
      window = (int) Math.max(distance, 2L * window);
      start();
    } else if (distance >= length) {
      System.arraycopy(plain, filled - (int) distance, plain, filled, length);
      filled += length;
    } else {
      for (int stop = filled + length; filled < stop; filled++) {
        plain[filled] = plain[filled - (int) distance];
      }
    }
  }

  private void requireRoom(long length) throws IOException {
    if (length > size - base - filled) {
      throw new IOException("a block is longer than it says");
    }
  }

  private void fetch() throws IOException {
    System.arraycopy(stored, at, stored, 0, end - at);
    end -= at;
    at = 0;
    end += in.readNBytes(stored, end, stored.length - end);
  }

  /** Reads a number of so many bytes, the lowest first. */
  private long number(int bytes) throws IOException {
    if (bytes > end - at) {
      throw new EOFException("a block is shorter than it says");
    }
    long value = 0;
    for (int index = 0; index < bytes; index++) {
      value |= (stored[at++] & 0xFFL) << (Byte.SIZE * index);
    }
    return value;
  }
}
