package dev.tagjoin.internal.key;

import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.bytes.Words;
import java.util.function.IntUnaryOperator;

/**
 * The stored form of a tagged key: the key's length, the key, one tag byte and, if that byte's top
 * bit is set, the length and bytes of a sort part.
 */
public final class TaggedLayout {
  public static final int MAX_TAG = 0x7F;
  public static final int HAS_SORT_PART = 0x80;

  private TaggedLayout() {}

  public static int compareKeys(byte[] a, int aAt, byte[] b, int bAt) {
    int aLength = Varints.read(a, aAt);
    int bLength = Varints.read(b, bAt);
    return Words.compare(
        a, aAt + Varints.size(aLength), aLength, b, bAt + Varints.size(bLength), bLength);
  }

  /** Orders by key, then by the rank of the tag, then by sort part. */
  public static int compare(byte[] a, int aAt, byte[] b, int bAt, IntUnaryOperator rank) {
    int byKey = compareKeys(a, aAt, b, bAt);
    if (byKey != 0) {
      return byKey;
    }
    int keyLength = Varints.read(a, aAt);
    int toTag = Varints.size(keyLength) + keyLength;
    byte aTag = a[aAt + toTag];
    byte bTag = b[bAt + toTag];
    if (aTag == bTag) {
      return aTag >= 0 ? 0 : compareKeys(a, aAt + toTag + 1, b, bAt + toTag + 1);
    }
    int byTag = rank.applyAsInt(aTag & MAX_TAG) - rank.applyAsInt(bTag & MAX_TAG);
    return byTag != 0 ? byTag : bTag - aTag;
  }
}
