package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/**
 * Reads {@code DELTA_BINARY_PACKED}: a first value, and then blocks of differences. A block has its
 * least difference, and miniblocks of what each adds to that, in as few bits as they need.
 */
final class DeltaDecoder implements ValueDecoder {
  private static final String MALFORMED = "a page of differences is malformed";

  private final byte[] page;
  private final int end;
  private final int spareBits;
  private final int miniblocks;
  private final int miniblockSize;

  /** Where the next miniblock, or the next block's header, starts. */
  private int next;

  /** The values that are not yet read. */
  private long left;

  private boolean started;
  private long value;
  private long leastDelta;
  private int widthAt;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int width;
  private long bit;

  /** Sums wrap around at {@code valueBytes}. */
  DeltaDecoder(Slice values, int valueBytes) {
    page = values.bytes;
    next = values.offset;
    end = values.end();
    spareBits = Long.SIZE - Byte.SIZE * valueBytes;
    long blockSize = readVarint();
    miniblocks = (int) readVarint();
    checkState(miniblocks > 0 && blockSize == (int) blockSize, MALFORMED);
    miniblockSize = (int) blockSize / miniblocks;
    checkState(miniblockSize > 0 && miniblockSize % Byte.SIZE == 0, MALFORMED);
    left = readVarint();
    value = readZigzag();
  }

  @Override
  public void read(Vector into, int count) {
    read(((LongVector) into).values, count);
  }

  void read(long[] values, int count) {
    checkState(count <= left, "a page has too few values");
    left -= count;
    int done = 0;
    if (!started && count > 0) {
      started = true;
      values[done++] = value << spareBits >> spareBits;
    }
    while (done < count) {
      if (leftInMiniblock == 0) {
        startMiniblock();
      }
      int taken = Math.min(leftInMiniblock, count - done);
      checkState(bit + (long) taken * width <= (long) end * Byte.SIZE, MALFORMED);
      unpack(values, done, done + taken);
      done += taken;
      leftInMiniblock -= taken;
    }
  }

  /** Passes over all values of a new decoder, and returns the offset after them. */
  int skipAll() {
    for (left--; left > 0; left -= miniblockSize) {
      startMiniblock();
    }
    return next;
  }

  private void unpack(long[] values, int from, int to) {
    long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    long sum = value;
    long at = bit;
    for (int i = from; i < to; i++, at += width) {
      int offset = (int) (at >>> 3);
      long word = Words.longAt(page, offset) >>> (at & 7);
      if (width > Long.SIZE - Byte.SIZE) {
        word |= (long) page[offset + Long.BYTES] << 1 << (63 - (at & 7));
      }
      sum += leastDelta + (word & mask);
      values[i] = sum << spareBits >> spareBits;
    }
    value = sum;
    bit = at;
  }

  private void startMiniblock() {
    if (miniblocksLeft == 0) {
      leastDelta = readZigzag();
      checkState(miniblocks <= end - next, MALFORMED);
      widthAt = next;
      next += miniblocks;
      miniblocksLeft = miniblocks;
    }
    miniblocksLeft--;
    width = page[widthAt++];
    checkState(width >= 0 && width <= Long.SIZE, MALFORMED);
    bit = (long) next * Byte.SIZE;
    next = (int) Math.min(end, next + (long) miniblockSize / Byte.SIZE * width);
    leftInMiniblock = miniblockSize;
  }

  private long readVarint() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      checkState(next < end && shift < Long.SIZE, MALFORMED);
      byte part = page[next++];
      number |= (part & 0x7FL) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }

  private long readZigzag() {
    long number = readVarint();
    return (number >>> 1) ^ -(number & 1);
  }
}
