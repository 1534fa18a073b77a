package dev.tagjoin.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A movable view of bytes that belong to someone else. */
public final class Slice implements Comparable<Slice> {
  private static final byte[] NONE = {};

  public byte[] bytes = NONE;
  public int offset;
  public int length;

  public static Slice of(byte[] bytes) {
    return new Slice().set(bytes, 0, bytes.length);
  }

  /** Returns a view of a text's UTF-8. */
  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public Slice set(byte[] newBytes, int newOffset, int newLength) {
    // Storing a reference costs a collector barrier, and the array rarely changes.
    if (bytes != newBytes) {
      bytes = newBytes;
    }
    offset = newOffset;
    length = newLength;
    return this;
  }

  public Slice set(Slice other) {
    return set(other.bytes, other.offset, other.length);
  }

  /** Views the bytes that follow a length at {@code at}, and returns the offset after them. */
  public int setCounted(byte[] newBytes, int at) {
    int count = Varints.read(newBytes, at);
    set(newBytes, at + Varints.size(count), count);
    return end();
  }

  public int end() {
    return offset + length;
  }

  public long hash() {
    return Words.hash(bytes, offset, length);
  }

  public boolean sameBytes(byte[] other, int from, int count) {
    return length == count
        && (count <= Long.BYTES
            ? Words.head(bytes, offset, count) == Words.head(other, from, count)
            : Arrays.equals(bytes, offset, end(), other, from, from + count));
  }

  /** Orders as unsigned bytes. */
  @Override
  public int compareTo(Slice other) {
    return Words.compare(bytes, offset, length, other.bytes, other.offset, other.length);
  }

  public byte[] copy() {
    return Arrays.copyOfRange(bytes, offset, end());
  }

  public String text() {
    return new String(bytes, offset, length, UTF_8);
  }
}
