package dev.tagjoin.internal.connector.sign;

import com.google.common.collect.ImmutableList;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The kinds of table that keep a log in their folder. An earlier one wins if a folder has two. */
public enum LogSign {
  DELTA("Delta Lake", "dev.tagjoin:join-delta", "_delta_log"),
  ICEBERG("Iceberg", "dev.tagjoin:join-iceberg", "metadata", ".metadata.json", ".metadata.json.gz"),
  HUDI("Hudi", null, ".hoodie");

  private final String title;
  private final @Nullable String artifact;
  private final String logFolder;
  private final ImmutableList<String> stateSuffixes;

  LogSign(String title, @Nullable String artifact, String logFolder, String... stateSuffixes) {
    this.title = title;
    this.artifact = artifact;
    this.logFolder = logFolder;
    this.stateSuffixes = ImmutableList.copyOf(stateSuffixes);
  }

  /** Returns the artifact whose connector reads such tables, or null if there is none. */
  public @Nullable String artifact() {
    return artifact;
  }

  /** Returns the name of the folder inside a table that holds its log. */
  public String logFolder() {
    return logFolder;
  }

  /** Returns whether the log folder's name is so common that only a state file in it is proof. */
  public boolean needsStateFile() {
    return !stateSuffixes.isEmpty();
  }

  /** Returns whether this is the name of a file that describes one whole state of a table. */
  public boolean isStateFile(Path file) {
    return stateSuffixes.stream().anyMatch(file.getName()::endsWith);
  }

  /** Returns the folder of the table that this entry of a folder proves, or null. */
  public @Nullable Path tableShownBy(Path folder, String entry) {
    if (!needsStateFile()) {
      return entry.equals(logFolder) ? folder : null;
    }
    return stateSuffixes.stream().anyMatch(entry::endsWith) && folder.getName().equals(logFolder)
        ? folder.getParent()
        : null;
  }

  @Override
  public String toString() {
    return title;
  }
}
