package dev.tagjoin.internal.connector.lake;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.Bucket;
import dev.tagjoin.internal.connector.FileFilter;
import dev.tagjoin.internal.connector.FileMetrics;
import dev.tagjoin.internal.connector.Formats;
import dev.tagjoin.internal.connector.LakeKind;
import dev.tagjoin.internal.connector.TableFile;
import dev.tagjoin.internal.connector.TableListing;
import dev.tagjoin.internal.connector.TablePart;
import dev.tagjoin.internal.connector.TableProvider;
import dev.tagjoin.internal.connector.TableQuery;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.option.FileFormat;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Makes the parts of one snapshot out of the files that its log names. */
public final class LakeListing {
  private static final int BYTES_PER_DELETED_KEY = 60;

  private final TableQuery query;
  private final TableProvider.Snapshot snapshot;
  private final LakeColumns columns;
  private final RunContext run;
  private final FileFilter filter;
  private final Set<Integer> keys = new TreeSet<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Object, Integer> partitions = new HashMap<>();
  private final Map<Path, TableFile> deleteFiles = new ConcurrentHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** A data file in the log. */
  public interface Entry {
    /** By field id, the cells that its partition gives all its rows; a null stands for a null. */
    Map<Integer, byte @Nullable []> constants();

    /** Cells that no value of the column lies beyond; null if unknown. */
    FileMetrics.@Nullable Bounds bounds(LakeField column);

    /** Equal for the files of one partition. */
    Object partition();

    /** Null unless its partition is a bucket of the column. */
    default @Nullable Bucket bucket(LakeField column) {
      return null;
    }

    /** Looks at the file. Any thread may call this, and the next. */
    StoredFile open() throws IOException;

    Deletes deletes() throws IOException;
  }

  public LakeListing(
      TableQuery query, TableProvider.Snapshot snapshot, List<LakeField> fields, RunContext run) {
    this.query = query;
    this.snapshot = snapshot;
    this.run = run;
    columns = LakeColumns.of(fields);
    filter = new FileFilter(query, columns.schema());
    query.named().forEach(name -> keys.addAll(FileFilter.columnsNamed(name, columns.schema())));
  }

  public List<FileFilter.Test> tests() {
    return filter.tests();
  }

  /** The columns whose bounds are of use. */
  public List<LakeField> boundedColumns() {
    return Stream.concat(keys.stream(), tests().stream().map(FileFilter.Test::column))
        .distinct()
        .map(columns.fields()::get)
        .filter(field -> !field.type().isNested())
        .toList();
  }

  public void note(String note) {
    notes.add(note);
  }

  /** Takes a file, unless the filters rule it out. */
  public void add(Entry entry) {
    FileFilter.Statistics statistics =
        new FileFilter.Statistics() {
          @Override
          public boolean isConstant(int column) {
            return entry.constants().containsKey(columns.fields().get(column).id());
          }

          @Override
          public byte @Nullable [] constant(int column) {
            return entry.constants().get(columns.fields().get(column).id());
          }

          @Override
          public FileMetrics.@Nullable Bounds bounds(int column) {
            return entry.bounds(columns.fields().get(column));
          }
        };
    if (filter.mayPass(statistics)) {
      entries.add(entry);
      partitions.putIfAbsent(entry.partition(), partitions.size());
    }
  }

  /** Finds a file that the log names. */
  public InputFile find(Path path) throws IOException {
    try {
      return InputFile.of(Storage.of(path, run.conf()).getFileStatus(path));
    } catch (FileNotFoundException e) {
      throw new InputFile(path, 0, 0)
          .damaged(
              "the file is missing, but the log of the "
                  + snapshot.kind()
                  + " table names it. It may have been removed with an old "
                  + unit()
                  + ".",
              e);
    }
  }

  /** Looks at a file that the log names with this size. */
  public TableFile inspect(Path path, long size, FileFormat format) throws IOException {
    InputFile file = find(path);
    List<TableFile> found =
        file.size() != size
            ? List.of()
            : Formats.load(format).inspect(List.of(file), query.options().text(), note -> {}, run);
    if (found.isEmpty()) {
      throw file.damaged(
          "the file has "
              + Display.count(file.size(), "byte")
              + ", but the log of the "
              + snapshot.kind()
              + " table says "
              + Display.number(size)
              + ".",
          null);
    }
    return found.get(0);
  }

  /** The same for a file that many data files share. */
  public TableFile inspectOnce(Path path, long size, FileFormat format) throws IOException {
    if (!deleteFiles.containsKey(path)) {
      deleteFiles.putIfAbsent(path, inspect(path, size, format));
    }
    return requireNonNull(deleteFiles.get(path));
  }

  /** {@code shown} is how many of the first columns the table shows by default. */
  public TableProvider.Listed finish(FileFormat format, int shown) throws IOException {
    List<TablePart> parts = Parallel.map(entries, this::partOf);
    String root = snapshot.location() + "/";
    List<Path> paths =
        Stream.concat(
                Stream.of(snapshot.location()),
                parts.stream()
                    .map(part -> part.file().file().path())
                    .filter(path -> !path.toString().startsWith(root)))
            .toList();

    return new TableProvider.Listed(
        format,
        columns.schema(),
        shown,
        new TableListing(paths, parts, snapshot.id()),
        Map.of(),
        unreadableColumns(),
        List.copyOf(notes),
        snapshot);
  }

  private TablePart partOf(Entry entry) throws IOException {
    Map<Integer, FileMetrics.Bounds> bounds = new HashMap<>();
    Map<Integer, Bucket> buckets = new HashMap<>();
    for (int key : keys) {
      Optional.ofNullable(entry.bucket(columns.fields().get(key)))
          .ifPresent(own -> buckets.put(key, own));
      Optional.ofNullable(entry.bounds(columns.fields().get(key)))
          .ifPresent(known -> bounds.put(key, known));
    }
    StoredFile data = entry.open();
    Deletes deletes = entry.deletes();
    // A row takes a bit, and hardly any row takes less than a byte of its file.
    long memory =
        (deletes.positions().isEmpty() ? 0 : data.file().file().size() / Byte.SIZE)
            + deletes.equalities().stream().mapToLong(EqualityDeletes::rows).sum()
                * BYTES_PER_DELETED_KEY;
    return new TablePart(
        new LakeFile(
            data,
            columns,
            deletes,
            Map.copyOf(bounds),
            Map.copyOf(buckets),
            Math.min(memory, DeleteMemory.budget(run.conf())),
            requireNonNull(partitions.get(entry.partition()))),
        List.of(),
        Map.of());
  }

  private Map<Integer, BadRow> unreadableColumns() {
    Map<Integer, BadRow> errors = new HashMap<>();
    for (int index = 0; index < columns.fields().size(); index++) {
      LakeField field = columns.fields().get(index);
      String type = field.unreadableTypes().findFirst().orElse(null);
      if (type != null) {
        errors.put(
            index,
            new InputFile(snapshot.location(), 0, 0)
                .damaged(
                    "its column "
                        + Display.quoted(field.column().name())
                        + " holds the type "
                        + Display.plain(type)
                        + ", which tagjoin cannot read. Leave it out with "
                        + Setting.SELECT
                        + ".",
                    null));
      }
    }
    return errors;
  }

  private String unit() {
    return snapshot.kind() == LakeKind.DELTA ? "version" : "snapshot";
  }
}
