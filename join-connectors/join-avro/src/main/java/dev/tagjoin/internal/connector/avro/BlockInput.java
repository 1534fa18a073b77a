package dev.tagjoin.internal.connector.avro;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.vector.Batch;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads Avro's binary encoding from a range of an array, and never past its block. More of a long
 * block is appended as it is needed, so offsets stay valid, but the array may become another.
 */
final class BlockInput {
  /** Items may take no bytes, as nulls do, so a count this small is not held against the block. */
  private static final int TRUSTED_COUNT = 1 << 20;

  private static final int LONGEST_NUMBER = 10;

  private byte[] bytes = {};
  private int at;
  private int end;
  private @Nullable Block block;
  private ByteBuilder buffer = new ByteBuilder(0);

  BlockInput use(byte[] array, int from, int to) {
    bytes = array;
    at = from;
    end = to;
    return this;
  }

  /** Starts on a block, whose bytes go to the end of {@code into}. */
  void start(Block next, ByteBuilder into) throws IOException {
    block = next;
    buffer = into;
    use(into.array(), into.length(), into.length());
    fetch(1);
  }

  /** Drops the bytes that were read, unless they are fewer than those that would have to move. */
  void dropRead() {
    if (at >= end - at) {
      System.arraycopy(bytes, at, bytes, 0, end - at);
      buffer.setLength(end - at);
      use(bytes, 0, end - at);
    }
  }

  /** Whether so many bytes are left in the block. If so, they are in the array afterwards. */
  private boolean fetch(long count) throws IOException {
    if (count > end - at && block != null && !block.isWhole()) {
      requireHeapFor(count);
      block.read(buffer, (int) Math.max(count - (end - at), Batch.FULL_BYTES));
      use(buffer.array(), at, buffer.length());
    }
    return count <= end - at;
  }

  /** Fails for a length that would exhaust the heap, since damage is its likelier cause. */
  static void requireHeapFor(long count) throws IOException {
    if (count > Math.min(Runtime.getRuntime().maxMemory(), Integer.MAX_VALUE * 2L) / 4) {
      throw new IOException(
          "it asks for "
              + Display.count(count, "byte")
              + " at once; if that is right, it needs a larger heap");
    }
  }

  byte[] bytes() {
    return bytes;
  }

  /** The offset of the next byte. */
  int offset() {
    return at;
  }

  boolean isAtEnd() throws IOException {
    return !fetch(1);
  }

  boolean readBoolean() throws IOException {
    int offset = take(1);
    return bytes[offset] == 1;
  }

  int readFloatBits() throws IOException {
    int offset = take(Float.BYTES);
    return Words.intAt(bytes, offset);
  }

  long readDoubleBits() throws IOException {
    int offset = take(Double.BYTES);
    return Words.longAt(bytes, offset);
  }

  long readLong() throws IOException {
    if (at > end - Long.BYTES) {
      return readByBytes();
    }
    long word = Words.longAt(bytes, at);
    long lasts = ~word & Words.HIGH_BITS;
    if (lasts == 0) {
      return readByBytes();
    }
    // The groups of seven bits are drawn together, with no branch for their number.
    word &= lasts ^ (lasts - 1);
    word = (word & 0x007F007F007F007FL) | (word & 0x7F007F007F007F00L) >>> 1;
    word = (word & 0x00003FFF00003FFFL) | (word & 0x3FFF00003FFF0000L) >>> 2;
    word = (word & 0x0FFFFFFFL) | (word & 0x0FFFFFFF00000000L) >>> 4;
    at += (Long.numberOfTrailingZeros(lasts) >>> 3) + 1;
    return word >>> 1 ^ -(word & 1);
  }

  /** Whether a union of two takes the second. */
  boolean readBranch() throws IOException {
    if (at < end && (bytes[at] & ~2) == 0) {
      return bytes[at++] != 0;
    }
    long branch = readByBytes();
    if (branch >>> 1 != 0) {
      throw new IOException("a union has no such branch");
    }
    return branch == 1;
  }

  private long readByBytes() throws IOException {
    fetch(LONGEST_NUMBER);
    long zigzag = 0;
    for (int shift = 0, next = at; shift < Long.SIZE && next < end; shift += 7) {
      byte part = bytes[next++];
      zigzag |= (long) (part & 0x7F) << shift;
      if (part >= 0) {
        at = next;
        return zigzag >>> 1 ^ -(zigzag & 1);
      }
    }
    throw new EOFException("a number does not end");
  }

  int readInt() throws IOException {
    return Math.toIntExact(readLong());
  }

  /** Passes so many bytes, and returns their offset in what {@link #bytes} gives afterwards. */
  int take(int count) throws IOException {
    if (count < 0 || (count > end - at && !fetch(count))) {
      throw new EOFException("a value is longer than its block");
    }
    at += count;
    return at - count;
  }

  void copy(int count, ByteBuilder out) throws IOException {
    int offset = take(count);
    out.write(bytes, offset, count);
  }

  /** How many items of an array or a map follow; 0 at its end. */
  long readCount() throws IOException {
    long count = readLong();
    if (count < 0) {
      // The items' size in bytes.
      readLong();
    }
    if (count == Long.MIN_VALUE || (Math.abs(count) > TRUSTED_COUNT && !fetch(Math.abs(count)))) {
      throw new EOFException("a list is longer than its block");
    }
    return Math.abs(count);
  }
}
