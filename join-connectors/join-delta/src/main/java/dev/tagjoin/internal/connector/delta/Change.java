package dev.tagjoin.internal.connector.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagjoin.internal.connector.lake.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that one commit adds to a table and removes from it. */
final class Change {
  private final PartitionValues partitions;
  private final FileStatistics statistics;
  private final long time = System.currentTimeMillis();
  private final List<Added> added = new ArrayList<>();
  private final Map<String, String> removals = new LinkedHashMap<>();
  private final Set<String> ownFiles = new HashSet<>();
  private Rivalry rivalry = file -> false;
  private boolean isMerge;
  private boolean copiesRows;

  /** Tells whether a file that another writer has added may have rows that the run replaces. */
  interface Rivalry {
    boolean concerns(LiveFile file) throws IOException;
  }

  /** An action that adds a file of so many rows, deleted ones included. */
  record Added(ObjectNode action, long rows) {}

  Change(PartitionValues partitions, FileStatistics statistics) {
    this.partitions = partitions;
    this.statistics = statistics;
  }

  PartitionValues partitions() {
    return partitions;
  }

  /** Adds a file of the run's folder, and returns the name of its partition. */
  String add(WrittenFile file) {
    String name = file.path().getName();
    Map<String, @Nullable String> values = partitions.of(file);
    ObjectNode action =
        LogJson.object().put("path", file.path().getParent().getName() + "/" + name);
    values.forEach(action.putObject("partitionValues")::put);
    action
        .put("size", file.metrics().length())
        .put("modificationTime", time)
        .put("dataChange", true)
        .put("stats", statistics.of(file.metrics()));
    added.add(new Added(action, file.metrics().rows()));
    ownFiles.add(name);
    return partitions.nameOf(values);
  }

  void remove(LiveFile file) {
    ObjectNode action =
        file.action()
            .retain(
                "path",
                "partitionValues",
                "size",
                "tags",
                "deletionVector",
                "baseRowId",
                "defaultRowCommitVersion")
            .put("deletionTimestamp", time)
            .put("dataChange", true)
            .put("extendedFileMetadata", true);
    removals.put(action.path("path").asText(), LogJson.line("remove", action));
  }

  /** Gives a file of so many rows another deletion vector, which the run has written. */
  void mark(LiveFile file, long rows, VectorFile.Entry vector) {
    remove(file);
    ObjectNode action =
        file.action()
            .put("dataChange", true)
            .put(
                "stats",
                file.statistics().put("numRecords", rows).put("tightBounds", false).toString());
    added.add(new Added(action.set("deletionVector", vector.descriptor()), rows));
    ownFiles.add(vector.file().getName());
  }

  /** Adds a file that holds old rows. */
  void addCopy(WrittenFile file) {
    add(file);
    copiesRows = true;
  }

  /** Makes the commit fail if another writer has added such a file. */
  void failIfRivalAdds(Rivalry files) {
    rivalry = files;
  }

  /** Marks a change by key, which conflicts with any change of rows by a rival. */
  void merge() {
    isMerge = true;
  }

  boolean isMerge() {
    return isMerge;
  }

  /** Returns whether some of the added rows are old ones, changed or copied. */
  boolean movesRows() {
    return isMerge || copiesRows;
  }

  /** Returns whether another writer's action that adds or removes a file rules the commit out. */
  boolean conflictsWith(JsonNode action, boolean adds) throws IOException {
    // A compaction changes no rows, so it is in the way only if it has taken one of our files.
    return removals.containsKey(action.path("path").asText())
        || (action.path("dataChange").asBoolean(true)
            && (isMerge || (adds && rivalry.concerns(LiveFile.of(action)))));
  }

  boolean isEmpty() {
    return added.isEmpty() && removals.isEmpty();
  }

  List<Added> added() {
    return added;
  }

  /** Returns the lines of the actions that remove files. */
  Collection<String> removals() {
    return removals.values();
  }

  /** Returns the names of the files in the run's folder that the table gets. */
  Set<String> ownFiles() {
    return ownFiles;
  }
}
