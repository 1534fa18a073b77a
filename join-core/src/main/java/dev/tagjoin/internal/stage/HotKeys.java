package dev.tagjoin.internal.stage;

import com.google.common.primitives.ImmutableLongArray;
import dev.tagjoin.internal.key.Ordinals;
import java.io.Serializable;
import java.util.List;

/**
 * The keys that are spread over several reducers. One source's rows are dealt over the shards and
 * the others are copied to each. Each mapper sends a hot key's first row to shard 0. So if shard 0
 * gets no row, no shard does, and it alone may report a copied row as unmatched.
 *
 * <p>Keys are told by their 64-bit hash: spreading is exact for any key, so a collision is
 * harmless.
 */
public final class HotKeys implements Serializable {
  public static final HotKeys NONE = new HotKeys(List.of());
  private static final long serialVersionUID = 1;

  /**
   * One spread key.
   *
   * @param cuts if there are any, the key is not dealt but cut at these {@linkplain
   *     Ordinals#abbreviate abbreviated} values
   */
  public record Spread(
      long hash, String shown, int dealtSource, int shards, ImmutableLongArray cuts)
      implements Serializable {}

  private final List<Spread> spreads;
  private final long[] hashes;
  // Index in spreads plus one; 0 is a free slot.
  private final int[] slots;

  public HotKeys(List<Spread> spreads) {
    this.spreads = List.copyOf(spreads);
    slots = new int[Integer.highestOneBit(spreads.size() + 1) * 16];
    hashes = new long[slots.length];
    for (int i = 0; i < spreads.size(); i++) {
      int slot = slotOf(spreads.get(i).hash());
      slots[slot] = i + 1;
      hashes[slot] = spreads.get(i).hash();
    }
  }

  public List<Spread> spreads() {
    return spreads;
  }

  /** Returns the index in {@link #spreads} of the key with this hash, or -1. */
  public int indexOf(long hash) {
    return slots[slotOf(hash)] - 1;
  }

  private int slotOf(long hash) {
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    while (slots[slot] != 0 && hashes[slot] != hash) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
