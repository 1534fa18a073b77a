package dev.tagjoin.internal.connector.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.tagjoin.internal.connector.format.Formats;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.connector.scan.TablePart;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.connector.write.Partitions;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.FileFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The columns of a folder's files and partitions, and where each file has them. */
final class FolderSchema {
  private final TableQuery query;
  private final FolderPartitions folders;
  private final List<String> notes;
  private final SchemaMerger merger;
  private final List<Column> columns;
  private final int fileColumns;
  private final boolean isEmpty;
  private final Map<Integer, String> partitions = new TreeMap<>();
  private final Map<Integer, Type> partitionTypes = new HashMap<>();

  FolderSchema(
      TableQuery query, FolderPartitions folders, List<TableFile> files, List<String> notes)
      throws BadRow {
    this.query = query;
    this.folders = folders;
    this.notes = notes;
    isEmpty = files.isEmpty();
    merger = new SchemaMerger(query.options().unionByName(), grownColumns(files));
    for (TableFile file : files) {
      merger.add(file);
    }
    columns = new ArrayList<>(isEmpty ? standIns(query.options().keys()) : merger.columns());
    fileColumns = columns.size();
    folders.columns().forEach(this::addPartition);
  }

  private static Set<String> grownColumns(List<TableFile> files) {
    Set<String> names = new HashSet<>();
    for (TableFile file : files) {
      GrownColumns grown = GrownColumns.of(file.file().path().getName());
      if (grown != null) {
        file.schema().names().stream()
            .skip(grown.original())
            .map(ColumnNames::fold)
            .forEach(names::add);
      }
    }
    return names;
  }

  // Where the files have the column too, it keeps its place, and the folder's value wins.
  private void addPartition(String name) {
    List<Integer> stored = ColumnNames.named(new TableSchema(columns).names(), name);
    int index = stored.isEmpty() ? columns.size() : stored.get(0);
    partitions.put(index, name);
    partitionTypes.put(
        index, folders.type(name, stored.isEmpty() ? null : columns.get(index).type()));
    if (stored.isEmpty()) {
      columns.add(Column.text(name));
    } else {
      columns.set(index, Column.text(columns.get(index).name()));
    }
  }

  TableContents layOut(
      FileFormat format, List<Path> paths, List<TableFile> files, Listing.Skipped skipped) {
    int shown =
        format != FileFormat.CSV || query.options().partitions() ? columns.size() : fileColumns;
    if (shown < columns.size()) {
      notes.add(
          Message.of(
              "The folders of %s name the columns %s, which the result has only if they are"
                  + " selected. Add them with %s.",
              query.name(),
              Display.list(new TableSchema(columns).names().subList(shown, columns.size())),
              Setting.PARTITIONS));
    }
    if (isEmpty) {
      notes.add("The input of " + query.name() + " is empty.");
      Stream<String> tested = query.options().filters().stream().flatMap(Filter::columns);
      standIns(
              Streams.concat(
                      query.named().stream(), tested, query.options().types().keySet().stream())
                  .toList())
          .stream()
          .filter(
              column ->
                  ColumnNames.named(new TableSchema(columns).names(), column.name()).isEmpty())
          .forEach(columns::add);
    }
    TableSchema schema = new TableSchema(List.copyOf(columns));
    Map<List<Object>, List<Integer>> positions = new HashMap<>();
    List<TablePart> parts = new ArrayList<>();
    for (TableFile file : files) {
      List<Integer> named =
          partitions.keySet().stream().filter(column -> folderOf(file, column) != null).toList();
      Map<Integer, byte[]> constants = new HashMap<>();
      for (int column : named) {
        String value = requireNonNull(folderOf(file, column)).value();
        if (value != null) {
          constants.put(column, value.getBytes(UTF_8));
        }
      }
      parts.add(
          new TablePart(
              file,
              positions.computeIfAbsent(
                  List.of(file.schema(), named), unused -> positions(file.schema(), schema, named)),
              Map.copyOf(constants)));
    }
    Map<Integer, BadRow> conflicts = new HashMap<>(merger.conflicts());
    conflicts.keySet().removeAll(partitions.keySet());
    return new TableContents(
        format,
        Formats.load(format).typing(),
        schema,
        shown,
        new TableListing(paths, parts, null, skipped),
        partitionTypes,
        conflicts,
        notes,
        null);
  }

  private Partitions.@Nullable Folder folderOf(TableFile file, int column) {
    return folders.folder(file.file(), requireNonNull(partitions.get(column)));
  }

  private List<Integer> positions(
      TableSchema file, TableSchema table, List<Integer> namedByFolders) {
    if (namedByFolders.isEmpty() && file.equals(table)) {
      return List.of();
    }
    List<Integer> positions = merger.positions(file, table.size());
    namedByFolders.forEach(column -> positions.set(column, -1));
    return positions;
  }

  // An input without even a header is known to have the columns that the join names, and no others.
  private static List<Column> standIns(List<String> columns) {
    int width = columns.stream().mapToInt(ColumnNames::number).max().orElse(0);
    return Stream.concat(
            Columns.numbered(Math.min(width, Columns.MAX_COLUMNS)).stream(),
            columns.stream().filter(column -> ColumnNames.number(column) < 0).distinct())
        .map(column -> new Column(column, Type.NULL, true))
        .toList();
  }
}
