package dev.tagjoin.key;

import dev.tagjoin.internal.key.TaggedLayout;
import org.apache.hadoop.io.RawComparator;

/** Compares serialized keys without their tags, so one reduce call sees every source of a key. */
public final class GroupingComparator implements RawComparator<TaggedKey> {
  /** Creates the comparator; Hadoop calls this. */
  public GroupingComparator() {}

  @Override
  public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    return TaggedLayout.compareKeys(a, aStart, b, bStart);
  }

  @Override
  public int compare(TaggedKey a, TaggedKey b) {
    return TaggedLayout.compareKeys(a.getBytes(), 0, b.getBytes(), 0);
  }
}
