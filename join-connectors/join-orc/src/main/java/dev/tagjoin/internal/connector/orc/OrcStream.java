package dev.tagjoin.internal.connector.orc;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.PrimitiveIterator;

/**
 * The plain bytes of one stream, fetched as they are needed. Its buffer grows only with bytes that
 * exist, so a damaged length ends in an error and does not take the heap.
 */
final class OrcStream {
  private static final int HEADER = 3;

  private final StreamSource source;
  private final long start;
  private final long end;
  private final int readAhead;
  private final ByteBuilder plain = new ByteBuilder(Long.BYTES);
  private int at;
  private byte[] stored = {};
  private int storedAt;
  private int storedEnd;
  private long fetched;

  OrcStream(StreamSource source, long start, long length, int readAhead) {
    this.source = source;
    this.start = start;
    this.readAhead = readAhead;
    end = start + length;
    fetched = start;
  }

  /** The array that {@link #take} points into. A word can be read at each of its taken bytes. */
  byte[] bytes() {
    return plain.array();
  }

  /** Passes so many bytes, and returns their offset in {@link #bytes}, until the next call. */
  int take(int count) throws IOException {
    if (count > plain.length() - at) {
      fill(count);
    }
    at += count;
    return at - count;
  }

  int readByte() throws IOException {
    int offset = take(1);
    return plain.array()[offset] & 0xFF;
  }

  long readVarint() throws IOException {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
  }

  /** All that is left. */
  byte[] readAll() throws IOException {
    while (append()) {
      // Each call appends one block.
    }
    return Arrays.copyOfRange(plain.array(), at, plain.length());
  }

  /** Goes to a place that the row index names, before anything was read or later. */
  void seek(PrimitiveIterator.OfLong place) throws IOException {
    long offset = place.nextLong();
    if (offset < 0 || offset > end - start) {
      throw new EOFException("the index points outside a stream");
    }
    fetched = start + offset;
    storedAt = storedEnd;
    plain.clear();
    at = 0;
    if (source.isCompressed()) {
      take(toCount(place.nextLong()));
    }
  }

  static int toCount(long value) throws IOException {
    if (value < 0 || value > Integer.MAX_VALUE - 2 * Long.BYTES) {
      throw new IOException("a length is out of range");
    }
    return (int) value;
  }

  private void fill(int count) throws IOException {
    System.arraycopy(plain.array(), at, plain.array(), 0, plain.length() - at);
    plain.setLength(plain.length() - at);
    at = 0;
    while (plain.length() < count) {
      if (!append()) {
        throw new EOFException("a stream ends early");
      }
    }
  }

  private boolean append() throws IOException {
    if (storedAt == storedEnd && fetched == end) {
      return false;
    }
    if (!source.isCompressed()) {
      int count = (int) Math.min(readAhead, end - fetched);
      source.read(fetched, plain.reserve(count + Long.BYTES), plain.length(), count);
      plain.setLength(plain.length() + count);
      fetched += count;
      return true;
    }
    int headerAt = takeStored(HEADER);
    int header = (int) Words.head(stored, headerAt, HEADER);
    int from = takeStored(header >>> 1);
    boolean isPlain = (header & 1) == 1;
    int size = isPlain ? header >>> 1 : source.decompress(stored, from, header >>> 1);
    plain.reserve(size + Long.BYTES);
    plain.write(isPlain ? stored : source.block(), isPlain ? from : 0, size);
    return true;
  }

  private int takeStored(int count) throws IOException {
    int kept = storedEnd - storedAt;
    if (count > kept) {
      int more = (int) Math.min(end - fetched, Math.max(count - kept, readAhead));
      if (kept + more < count) {
        throw new EOFException("a block is longer than its stream");
      }
      byte[] old = stored;
      stored = old.length < kept + more ? new byte[kept + more] : old;
      System.arraycopy(old, storedAt, stored, 0, kept);
      source.read(fetched, stored, kept, more);
      fetched += more;
      storedAt = 0;
      storedEnd = kept + more;
    }
    storedAt += count;
    return storedAt - count;
  }
}
