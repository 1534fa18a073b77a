package dev.tagjoin.internal.publish;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.connector.OutputFiles;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.result.JoinReport;
import java.util.List;
import java.util.Set;

/** What a run did to the partitions of its output. */
public record PartitionCounts(long added, long replaced, long kept, long removed)
    implements JoinReport.Partitions {
  public static final PartitionCounts NONE = new PartitionCounts(0, 0, 0, 0);

  static PartitionCounts of(OutputFiles old, OutputFiles written, WriteMode mode) {
    Set<List<String>> before = old.partitions();
    Set<List<String>> own = written.partitions();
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
