package dev.tagjoin.internal.bytes;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A copy of some bytes that can be the key of a map. */
public final class ByteKey implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;

  public ByteKey(Slice content) {
    bytes = content.copy();
  }

  public Slice slice() {
    return Slice.of(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByteKey key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return (int) Words.hash(bytes, 0, bytes.length);
  }
}
