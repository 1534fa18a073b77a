package dev.tagjoin.internal.connector.folder;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.ConnectorTable;
import dev.tagjoin.internal.connector.format.Formats;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.AddedColumn;
import dev.tagjoin.internal.connector.scan.KeyFilter;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.InputFiles;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The listed files of a table. Opening them finds the columns that all of them fit. */
final class FolderTable implements ConnectorTable {
  private static final Pattern PART = Pattern.compile("part-.*[mr]-\\d{5}");

  private final TableQuery query;
  private final RunContext run;
  private final List<Path> paths;
  private final List<InputFile> all;
  private final FolderPartitions folders;

  /** The files that no filter rules out. */
  private final List<InputFile> wanted;

  FolderTable(TableQuery query, RunContext run) throws IOException {
    this.query = query;
    this.run = run;
    InputFiles input = run.find(query.name(), query.options().paths());
    List<Path> given = new ArrayList<>();
    for (Path path : query.options().paths()) {
      given.add(Storage.qualify(path, run.conf()));
    }
    paths = input.allPaths();
    all = input.files().stream().map(InputFile::of).toList();
    folders = new FolderPartitions(all, given);
    wanted = folders.kept(query);
  }

  @Override
  public long size() {
    return wanted.stream().mapToLong(InputFile::size).sum();
  }

  /** Gives null wherever leaving out files could change the table's columns or their types. */
  @Override
  public @Nullable Operand partitionColumn(String name) {
    TableOptions options = query.options();
    boolean columnsFollowRows =
        options.unionByName()
            || options.inferTypes()
            || options.format() == FileFormat.JSONL
            || wanted.stream().anyMatch(file -> Formats.ofName(file.path()) == FileFormat.JSONL);
    List<Integer> named = ColumnNames.named(folders.columns(), name);
    return columnsFollowRows || named.isEmpty()
        ? null
        : FolderPartitions.operand(query, folders.columns().get(named.get(0)));
  }

  @Override
  public TableContents openFirstPart() throws IOException {
    return open(firstOf(wanted), List.of());
  }

  private static List<InputFile> firstOf(List<InputFile> files) {
    return files.stream().filter(file -> file.size() > 0).limit(1).toList();
  }

  @Override
  public TableContents open(List<KeyFilter> partitionKeys) throws IOException {
    return open(wanted, partitionKeys);
  }

  private TableContents open(List<InputFile> candidates, List<KeyFilter> partitions)
      throws IOException {
    TableOptions options = query.options();
    List<InputFile> kept = new ArrayList<>();
    Listing.Skipped skipped = Listing.Skipped.NONE;
    // There is a filter only if no null can match.
    List<Predicate<InputFile>> tests =
        partitions.stream()
            .map(
                key ->
                    folders.mayPass(
                        query,
                        key.rule().operand().name(),
                        cell -> cell != null && key.mayMatch(cell, cell)))
            .toList();
    for (InputFile file : candidates) {
      // The first file is always read, since it sets the order of the columns and the separator.
      if (kept.stream().allMatch(known -> known.size() == 0)
          || tests.stream().allMatch(test -> test.test(file))) {
        kept.add(file);
      } else {
        skipped = skipped.plus(file.size());
      }
    }
    List<String> notes = new ArrayList<>();
    if (kept.isEmpty() && !all.isEmpty()) {
      notes.add(
          "No partition of " + query.name() + " passes " + Setting.WHERE + ", so it has no rows.");
    }
    // A table that is ruled out whole still has columns.
    List<InputFile> seen = new ArrayList<>(kept.isEmpty() ? firstOf(all) : kept);
    // The partitions that are read may all be older than the table's last growth.
    InputFile widest = widestOf(all);
    if (widest != null && !seen.contains(widest)) {
      seen.add(widest);
    }
    FileFormat format = options.format() != null ? options.format() : Formats.of(seen, run.conf());
    List<TableFile> files =
        Formats.load(format).inspect(seen, textOptions(format, seen), notes::add, run);
    boolean readsWidest = kept.contains(widest);
    List<TableFile> read =
        files.stream()
            .filter(file -> !kept.isEmpty() && (readsWidest || !file.file().equals(widest)))
            .toList();
    return new FolderSchema(query, folders, files, notes).layOut(format, paths, read, skipped);
  }

  /** Returns a part of the table's last growth, or null if it has never grown. */
  private static @Nullable InputFile widestOf(List<InputFile> files) {
    ToIntFunction<InputFile> width = file -> GrownColumns.widthOf(file.path().getName());
    return files.stream()
        .filter(file -> file.size() > 0 && width.applyAsInt(file) > 0)
        .max(Comparator.comparingInt(width).thenComparingLong(InputFile::modified))
        .orElse(null);
  }

  /** Returns the columns that the files are sure to have if the table has this one. */
  private Stream<String> storedFor(String column) {
    AddedColumn added = query.addedAs(column);
    return added == null
        ? Stream.of(column)
        : added.optional() ? Stream.empty() : added.columns().stream();
  }

  private TextOptions textOptions(FileFormat format, List<InputFile> files) {
    TableOptions options = query.options();
    List<String> inHeader =
        (options.keys().isEmpty() ? query.named() : options.keys())
            .stream()
                .flatMap(this::storedFor)
                .filter(column -> ColumnNames.named(folders.columns(), column).isEmpty())
                .toList();
    for (String key : inHeader) {
      if (format == FileFormat.CSV && !options.text().header() && ColumnNames.number(key) < 0) {
        throw Arguments.invalid(
            "With %s the columns of %s are numbers from 1, so there is no %q.",
            Setting.NO_HEADER, query.name(), key);
      }
    }
    // A header is found by the key's names, which the older parts of a grown table may lack.
    TextOptions text = options.text().withKeys(widestOf(files) == null ? inHeader : List.of());
    // Below a partition's folder, a row without a stored value still has the folder's. A job's
    // parts have no empty rows but those of their table.
    boolean areParts =
        files.stream().allMatch(file -> PART.matcher(file.path().getName()).lookingAt());
    return folders.columns().isEmpty() && !areParts ? text : text.keepingEmptyRows();
  }
}
