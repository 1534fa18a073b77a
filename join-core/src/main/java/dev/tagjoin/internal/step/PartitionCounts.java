package dev.tagjoin.internal.step;

import com.google.common.collect.Sets;
import dev.tagjoin.result.JoinReport;
import java.util.Set;

/** What a run did to the partitions of its output. */
public record PartitionCounts(long added, long replaced, long kept, long removed)
    implements JoinReport.Partitions {
  public static final PartitionCounts NONE = new PartitionCounts(0, 0, 0, 0);

  /** Compares the partitions that an output had with those that the run wrote. */
  public static <P> PartitionCounts of(Set<P> before, Set<P> own, WriteMode mode) {
    long shared = Sets.intersection(before, own).size();
    long replaced = mode == WriteMode.APPEND ? 0 : shared;
    long others = before.size() - replaced;
    return new PartitionCounts(
        own.size() - shared,
        replaced,
        mode.keepsRows() ? others : 0,
        mode.keepsRows() ? 0 : others);
  }
}
