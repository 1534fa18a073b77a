package dev.tagjoin.internal.connector.iceberg;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.storage.Rights;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/**
 * The old entries of a table whose rights its new data files and their folder get. One folder takes
 * rows of any partition, so each model is the least readable of its kind.
 */
record TableRights(Path file, Path folder) {
  // Each look at a file costs a call to the store.
  private static final int MOST_FILES = 1000;

  /**
   * Returns null if the store has no rights, or nothing of the table yet. {@code parent} is the
   * nearest folder above the new one that exists.
   */
  static @Nullable TableRights of(TableMetadata table, Path parent, Configuration conf)
      throws IOException {
    if (!Storage.hasRealFolders(parent, conf)) {
      return null;
    }
    List<String> locations = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        TablePlace.view(table, conf).newScan().planFiles()) {
      Iterables.limit(tasks, MOST_FILES).forEach(task -> locations.add(task.file().location()));
    }
    Collections.sort(locations);
    List<Path> files = Parallel.map(locations, location -> beside(parent, location, conf));
    if (files.isEmpty()) {
      Path metadata = beside(parent, table.metadataFileLocation(), conf);
      if (metadata == null) {
        return null;
      }
      files = List.of(metadata);
    }
    Set<Path> folders = new LinkedHashSet<>();
    for (Path file : files) {
      folders.add(file.getParent());
      for (Path above = file.getParent();
          above.toString().startsWith(parent + "/");
          above = above.getParent()) {
        folders.add(above);
      }
    }
    return new TableRights(
        Rights.leastReadable(files, conf), Rights.leastReadable(List.copyOf(folders), conf));
  }

  /** Returns the file at a location, if it exists on the store of {@code place}; else null. */
  static @Nullable Path beside(Path place, @Nullable String location, Configuration conf)
      throws IOException {
    if (location == null) {
      return null;
    }
    Path file = new Path(location);
    Path whole = file.toUri().getAuthority() == null ? Storage.qualify(file, conf) : file;
    return Objects.equals(whole.toUri().getScheme(), place.toUri().getScheme())
            && Objects.equals(whole.toUri().getAuthority(), place.toUri().getAuthority())
            && Storage.of(whole, conf).exists(whole)
        ? whole
        : null;
  }
}
