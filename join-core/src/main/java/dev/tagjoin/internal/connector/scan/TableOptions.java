package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.Feed;
import dev.tagjoin.option.FileFormat;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What the user said about one table. */
public record TableOptions(TableName name, Settings settings) {
  public TableOptions(List<Path> paths, Settings settings) {
    this(TableName.of(paths), settings);
  }

  public List<Path> paths() {
    return name.paths();
  }

  /** Returns the key's columns, as names or as numbers from 1. */
  public List<String> keys() {
    return text().keys();
  }

  /** Returns the format that the user named, or null if the files are to tell it. */
  public @Nullable FileFormat format() {
    return settings.get(Setting.FORMAT, FileFormat.class);
  }

  /** Returns the kind of feed that the table is, or null. */
  public @Nullable Feed feed() {
    return settings.get(Setting.FEED, Feed.class);
  }

  public TextOptions text() {
    return new TextOptions(settings);
  }

  public List<Filter> filters() {
    return settings.list(Setting.WHERE, Filter.class);
  }

  public List<AddedColumn> added() {
    return settings.list(Setting.ADD, AddedColumn.class);
  }

  public boolean unionByName() {
    return settings.has(Setting.UNION_BY_NAME);
  }

  /** Returns whether a text table shows its partition folders as columns. */
  public boolean partitions() {
    return settings.has(Setting.PARTITIONS);
  }

  public Map<String, Type> types() {
    return settings.map(Setting.TYPES, Type.class);
  }

  public boolean inferTypes() {
    return settings.has(Setting.INFER_TYPES);
  }

  /** Returns the state that the user chose, or null for the current one. */
  public @Nullable SnapshotChoice snapshot() {
    return settings.get(Setting.SNAPSHOT, SnapshotChoice.class);
  }

  public TableOptions with(Setting setting, @Nullable Object value) {
    return new TableOptions(name, settings.with(setting, value));
  }

  public TableOptions withPaths(List<Path> others) {
    return new TableOptions(name.at(others), settings);
  }

  /**
   * Returns these options with the place at which the table was found, and the state that is read.
   */
  public TableOptions pinned(TableSnapshot snapshot) {
    TableOptions placed =
        name.table().isEmpty() || snapshot.location() == null
            ? this
            : withPaths(List.of(snapshot.location()));
    // A name stays, since a change of the table must know that it was read off the main branch.
    return snapshot.id() == null || snapshot() instanceof SnapshotChoice.Named
        ? placed
        : placed.with(Setting.SNAPSHOT, new SnapshotChoice.Id(snapshot.id()));
  }
}
