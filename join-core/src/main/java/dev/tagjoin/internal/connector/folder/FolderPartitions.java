package dev.tagjoin.internal.connector.folder;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.ColumnTest;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.write.Partitions;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeInference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The {@code column=value} folders above a table's files. */
final class FolderPartitions {
  // By the folded name, since Hive and Spark take DT= and dt= for one column.
  private final Map<String, String> names = new LinkedHashMap<>();
  private final Map<InputFile, Map<String, Partitions.Folder>> values = new LinkedHashMap<>();

  /** {@code given} are the qualified paths that name the table. */
  FolderPartitions(List<InputFile> files, List<Path> given) {
    Map<Path, Map<String, Partitions.Folder>> byFolder = new HashMap<>();
    for (InputFile file : files) {
      values.put(
          file,
          byFolder.computeIfAbsent(file.path().getParent(), unused -> read(file.path(), given)));
    }
  }

  private Map<String, Partitions.Folder> read(Path file, List<Path> given) {
    Map<String, Partitions.Folder> own = new HashMap<>();
    for (Partitions.Folder folder : Partitions.above(file, given)) {
      own.put(
          names.computeIfAbsent(ColumnNames.fold(folder.column()), unused -> folder.column()),
          folder);
    }
    return own;
  }

  List<String> columns() {
    return List.copyOf(names.values());
  }

  /** Returns null if no folder above the file names the column. */
  Partitions.@Nullable Folder folder(InputFile file, String column) {
    return requireNonNull(values.get(file)).get(column);
  }

  /** Returns the files that the filters do not rule out. */
  List<InputFile> kept(TableQuery query) {
    Stream<InputFile> files = values.keySet().stream();
    for (Filter filter : query.valueFilters()) {
      String column = names.get(ColumnNames.fold(filter.column()));
      if (column != null) {
        files =
            files.filter(
                mayPass(query, column, new ColumnTest(filter, operand(query, column))::passes));
      }
    }
    return files.toList();
  }

  /** Returns a column as the join sees it. */
  static Operand operand(TableQuery query, String column) {
    Operand text = query.operand(column, Type.TEXT, Operand.Origin.TEXT);
    Type declared = query.declaredType(column);
    return declared == null ? text : text.withType(declared).stated();
  }

  /** Tries a test of a column's cells on the folders of files, once for each value. */
  Predicate<InputFile> mayPass(TableQuery query, String column, Predicate<@Nullable Slice> test) {
    Type declared = query.declaredType(column);
    Conversion cast =
        declared == null
            ? Casts::copy
            : Casts.of(query.operand(column, Type.TEXT, Operand.Origin.TEXT), declared);
    Map<Partitions.Folder, Boolean> verdicts = new HashMap<>();
    return file -> {
      Partitions.Folder folder = folder(file, column);
      return folder == null
          || verdicts.computeIfAbsent(folder, unused -> mayPass(folder.value(), cast, test));
    };
  }

  private static boolean mayPass(
      @Nullable String value, Conversion cast, Predicate<@Nullable Slice> test) {
    ByteBuilder cell = new ByteBuilder();
    try {
      return test.test(
          value != null && cast.apply(Slice.of(value), cell) ? cell.viewIn(new Slice()) : null);
    } catch (IllegalArgumentException leftToTheJob) {
      return true;
    }
  }

  /**
   * Returns a column's type in a typed result: {@code stored} if that holds all folders' values.
   */
  Type type(String column, @Nullable Type stored) {
    List<Slice> all =
        values.values().stream()
            .map(own -> own.get(column))
            .filter(Objects::nonNull)
            .map(Partitions.Folder::value)
            .filter(Objects::nonNull)
            .distinct()
            .map(value -> Slice.of(value))
            .toList();
    if (stored != null && stored.kind() != Type.Kind.TEXT && stored.kind() != Type.Kind.NULL) {
      Conversion cast = Casts.of(Operand.of(column, Type.TEXT), stored);
      return all.stream()
              .allMatch(value -> Casts.tryApply(cast, new Slice().set(value), new ByteBuilder()))
          ? stored
          : Type.TEXT;
    }
    TypeInference inference = TypeInference.ofFolders();
    all.forEach(inference::add);
    return inference.type();
  }
}
