package dev.tagjoin.internal.operator.compare;

import dev.tagjoin.internal.bytes.ByteKey;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** In a diff: that a shard of a spread key has rows of a source which did not cancel. */
public final class LeftOver implements Serializable {
  private static final long serialVersionUID = 1;

  private final ByteKey key;
  private final int source;
  private final byte @Nullable [] frame;

  public LeftOver(ByteKey key, int source, byte @Nullable [] frame) {
    this.key = key;
    this.source = source;
    this.frame = frame;
  }

  public ByteKey key() {
    return key;
  }

  public int source() {
    return source;
  }

  /** The one such row; null if the shard had too many for a pair, and has written them. */
  public byte @Nullable [] frame() {
    return frame;
  }
}
