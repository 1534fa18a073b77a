package dev.tagjoin.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.key.KeyCodec;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Collects the parts of a key as bytes that compare as the values do. Text orders by code point,
 * null comes first, and an int and a long of equal value are one key.
 */
public final class KeyWriter {
  private final ByteBuilder bytes = new ByteBuilder();
  private boolean hasNull;
  private boolean reversed;

  /** Creates an empty key. */
  public KeyWriter() {}

  /** Adds a whole number. */
  public KeyWriter putLong(long value) {
    int start = bytes.length();
    KeyCodec.putLong(bytes, value);
    return ended(start);
  }

  /** Adds text, or a null part. */
  public KeyWriter putText(@Nullable String value) {
    if (value == null) {
      return putNull();
    }
    int start = bytes.length();
    byte[] utf8 = value.getBytes(UTF_8);
    KeyCodec.putText(bytes, utf8, 0, utf8.length);
    return ended(start);
  }

  /** Adds bytes, or a null part. */
  public KeyWriter putBytes(byte @Nullable [] value) {
    if (value == null) {
      return putNull();
    }
    int start = bytes.length();
    KeyCodec.putBytes(bytes, value);
    return ended(start);
  }

  /** Adds an exact number, or a null part. Scale is ignored: 1.50 equals 1.5. */
  public KeyWriter putDecimal(@Nullable BigDecimal value) {
    if (value == null) {
      return putNull();
    }
    int start = bytes.length();
    KeyCodec.putDecimal(bytes, value);
    return ended(start);
  }

  /** Adds a null part. A key with one matches nothing, unless the join lets nulls match. */
  public KeyWriter putNull() {
    int start = bytes.length();
    KeyCodec.putNull(bytes);
    hasNull = true;
    return ended(start);
  }

  /** Switches between ascending and descending order for the parts that follow. */
  public KeyWriter reverseOrder() {
    reversed = !reversed;
    return this;
  }

  /** Empties the key for reuse. */
  public KeyWriter clear() {
    bytes.clear();
    hasNull = false;
    reversed = false;
    return this;
  }

  /** Returns whether any part is null. */
  public boolean hasNull() {
    return hasNull;
  }

  /** Returns the backing array, valid up to {@link #getLength} and until the next change. */
  public byte[] getBytes() {
    return bytes.array();
  }

  /** Returns the number of bytes written. */
  public int getLength() {
    return bytes.length();
  }

  private KeyWriter ended(int start) {
    if (reversed) {
      KeyCodec.invert(bytes, start);
    }
    return this;
  }
}
