package dev.tagjoin.internal.connector.write;

import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.message.ColumnNames;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a table that is written again spells its {@code column=value} folders.
 *
 * @param names the name of each folder, by the folders above it and its own value
 * @param haveEmpty the folded names of the columns that have a folder for the empty string
 */
public record FolderNames(Map<Place, String> names, Set<String> haveEmpty) implements Serializable {
  /** For a new table. */
  public static final FolderNames NONE = new FolderNames(Map.of(), Set.of());

  record Place(List<String> above, String column, @Nullable String value) implements Serializable {}

  /** Where a value has several folders, that of the first file wins. */
  public static FolderNames of(List<TableFile> files, Path root) {
    Map<Place, String> names = new HashMap<>();
    Set<String> haveEmpty = new HashSet<>();
    for (TableFile file : files) {
      List<String> above = new ArrayList<>();
      for (Partitions.Folder folder : Partitions.above(file.file().path(), List.of(root))) {
        String column = ColumnNames.fold(folder.column());
        names.putIfAbsent(new Place(List.copyOf(above), column, folder.value()), folder.name());
        above.add(folder.name());
        if ("".equals(folder.value())) {
          haveEmpty.add(column);
        }
      }
    }
    return new FolderNames(names, haveEmpty);
  }

  /**
   * Returns the columns that the folders between a table's root and a file name, in their order.
   */
  public static List<String> columnsAbove(TableFile file, Path root) {
    return Partitions.above(file.file().path(), List.of(root)).stream()
        .map(Partitions.Folder::column)
        .toList();
  }

  /** Spark refuses a folder without a value, so only a table that has one gets more. */
  boolean allowsEmpty(String column) {
    return haveEmpty.contains(ColumnNames.fold(column));
  }

  /** Returns the name of a value's folder below some others. */
  String nameOf(List<String> above, String column, @Nullable String value) {
    String known = names.get(new Place(above, ColumnNames.fold(column), value));
    return known != null ? known : Partitions.folder(column, value);
  }
}
