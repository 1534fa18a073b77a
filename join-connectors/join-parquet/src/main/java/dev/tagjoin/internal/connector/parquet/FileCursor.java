package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import java.io.IOException;

/** A place in a file, with a buffer of the bytes that follow it. Many can share one stream. */
final class FileCursor {
  /** Reads exactly the bytes asked for. */
  interface Source {
    void read(long position, byte[] bytes, int offset, int length) throws IOException;
  }

  private static final int FIRST_FETCH = 1 << 16;

  private final Source source;
  private final long end;
  private final int mostAhead;
  private int readAhead;
  private long wantedEnd;
  private byte[] buffer = {};
  private long bufferStart;
  private int next;
  private int filled;

  /**
   * Each fetch reads further ahead, up to {@code mostAhead}, so a sample reads little and a task
   * asks its store seldom. Nothing at or after {@code end} is read.
   */
  FileCursor(Source source, long end, int mostAhead) {
    this.source = source;
    this.end = end;
    this.mostAhead = mostAhead;
    readAhead = Math.min(mostAhead, FIRST_FETCH);
    wantedEnd = end;
  }

  long position() {
    return bufferStart + next;
  }

  void seek(long position) {
    checkState(position >= 0 && position <= end, "a part of it lies outside the file");
    if (position >= bufferStart && position <= bufferStart + filled) {
      next = (int) (position - bufferStart);
    } else {
      bufferStart = position;
      next = 0;
      filled = 0;
    }
  }

  /** Bytes from this offset on are fetched only when they are asked for. */
  void readAheadUpTo(long offset) {
    wantedEnd = Math.min(end, offset);
  }

  byte readByte() throws IOException {
    if (next == filled) {
      fetch(1);
    }
    return buffer[next++];
  }

  /** Seven bits of each byte, the lowest first. */
  long readVarint() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte part = readByte();
      value |= (part & 0x7FL) << shift;
      if (part >= 0) {
        return value;
      }
    }
    throw new IllegalStateException("a number is too long");
  }

  /**
   * Points {@code view} at the next bytes, until the next call. Those that are too many for the
   * cursor's own buffer go into {@code spare}.
   */
  Slice read(int length, ByteBuilder spare, Slice view) throws IOException {
    checkState(length >= 0 && length <= end - position(), "a part of it lies outside the file");
    int kept = filled - next;
    if (length > kept && length > mostAhead) {
      spare.clear();
      byte[] bytes = spare.reserve(length);
      System.arraycopy(buffer, next, bytes, 0, kept);
      source.read(position() + kept, bytes, kept, length - kept);
      seek(position() + length);
      return view.set(bytes, 0, length);
    }
    if (length > kept) {
      fetch(length);
    }
    next += length;
    return view.set(buffer, next - length, length);
  }

  byte[] readBytes(int length) throws IOException {
    return read(length, new ByteBuilder(0), new Slice()).copy();
  }

  private void fetch(int count) throws IOException {
    long from = position();
    checkState(count <= end - from, "a part of it lies outside the file");
    int kept = filled - next;
    int length = (int) Math.max(count, Math.min(readAhead, wantedEnd - from));
    byte[] target = length > buffer.length ? new byte[length] : buffer;
    System.arraycopy(buffer, next, target, 0, kept);
    buffer = target;
    bufferStart = from;
    next = 0;
    filled = kept;
    source.read(from + kept, buffer, kept, length - kept);
    filled = length;
    readAhead = (int) Math.min(mostAhead, 4L * readAhead);
  }
}
