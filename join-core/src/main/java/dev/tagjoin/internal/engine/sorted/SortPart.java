package dev.tagjoin.internal.engine.sorted;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.KeyCodec;
import dev.tagjoin.key.TaggedKey;

/**
 * What orders a key's rows: the user's sort key, then the row's place in the input to settle ties.
 */
final class SortPart {
  private static final int ORDINAL_BYTES = 3;
  private static final int ROW_BYTES = 5;

  private SortPart() {}

  static void write(
      Slice order, int partOrdinal, long rowNumber, boolean reversed, ByteBuilder out) {
    out.clear();
    out.write(order);
    long place = ((long) partOrdinal << (ROW_BYTES * Byte.SIZE)) | rowNumber;
    for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      out.write((int) (place >> shift));
    }
    if (reversed) {
      KeyCodec.invert(out, 0);
    }
  }

  /** Points {@code view} at the user's sort key inside a shuffle key. */
  static Slice orderOf(TaggedKey key, Slice view) {
    view.setCounted(key.getBytes(), view.setCounted(key.getBytes(), 0) + 1);
    view.length -= ORDINAL_BYTES + ROW_BYTES;
    return view;
  }
}
