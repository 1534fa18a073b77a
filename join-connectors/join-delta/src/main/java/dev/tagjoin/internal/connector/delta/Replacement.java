package dev.tagjoin.internal.connector.delta;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.connector.lake.LakeOutput;
import dev.tagjoin.internal.step.PartitionCounts;
import dev.tagjoin.internal.step.WriteMode;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Finds the files that give way to those of a run. */
record Replacement(BaseVersion base, Change change, LakeOutput output) {
  /**
   * Removes what a mode replaces with these partitions, and refuses to remove more than the user
   * has asked for.
   */
  PartitionCounts replace(Set<String> written, WriteMode mode) throws IOException {
    PartitionValues partitions = change.partitions();
    boolean isPartitioned = !partitions.columns().isEmpty();
    if (mode == WriteMode.APPEND && !isPartitioned) {
      return PartitionCounts.NONE;
    }
    Set<String> old = new HashSet<>();
    Map<Map<String, String>, String> names = new HashMap<>();
    base.forEachFile(
        file -> {
          String name = names.computeIfAbsent(file.partitionValues(), partitions::nameOf);
          old.add(name);
          if (mode == WriteMode.OVERWRITE_PARTITIONS) {
            partitions.requireZone(file, output);
          }
          if (!mode.keepsRows() || (mode != WriteMode.APPEND && written.contains(name))) {
            change.remove(file);
          }
        });
    if (mode == WriteMode.OVERWRITE_PARTITIONS) {
      change.failIfRivalAdds(file -> written.contains(partitions.nameOf(file.partitionValues())));
    } else if (mode != WriteMode.APPEND) {
      change.failIfRivalAdds(file -> true);
    }
    if (!isPartitioned) {
      return PartitionCounts.NONE;
    }
    if (mode == WriteMode.OVERWRITE && !written.containsAll(old)) {
      throw output.wouldRemove(Sets.difference(old, written));
    }
    return PartitionCounts.of(old, written, mode);
  }
}
