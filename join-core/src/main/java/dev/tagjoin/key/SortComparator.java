package dev.tagjoin.key;

import dev.tagjoin.internal.key.TaggedLayout;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.jspecify.annotations.Nullable;

/** Orders serialized keys by key, then by the job's {@link TagOrder}, then by sort part. */
public final class SortComparator implements RawComparator<TaggedKey>, Configurable {
  private @Nullable Configuration conf;
  private IntUnaryOperator rank = IntUnaryOperator.identity();

  /** Creates a comparator with the primary source first, until it is configured. */
  public SortComparator() {}

  @Override
  public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    return TaggedLayout.compare(a, aStart, b, bStart, rank);
  }

  @Override
  public int compare(TaggedKey a, TaggedKey b) {
    return TaggedLayout.compare(a.getBytes(), 0, b.getBytes(), 0, rank);
  }

  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
    int[] ranks = TagOrder.ranks(conf);
    rank = tag -> ranks[tag];
  }

  @Override
  public @Nullable Configuration getConf() {
    return conf;
  }
}
