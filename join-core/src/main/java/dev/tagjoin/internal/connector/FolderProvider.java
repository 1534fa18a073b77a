package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.InputFiles;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Lists a table that is files, folders or globs, and finds the columns that all its parts fit. */
final class FolderProvider implements TableProvider {
  private static final Pattern PART = Pattern.compile("part-.*[mr]-\\d{5}");

  @Override
  public Listed list(TableQuery query, RunContext run) throws IOException {
    return open(query, find(query, run), List.of(), run);
  }

  /** A table's files, and those of them that no filter rules out. */
  record Found(
      List<Path> paths, List<InputFile> all, FolderPartitions folders, List<InputFile> kept) {}

  static Found find(TableQuery query, RunContext run) throws IOException {
    TableOptions options = query.options();
    InputFiles input = run.find(query.name(), options.paths());
    List<Path> given = new ArrayList<>();
    for (Path path : options.paths()) {
      given.add(Storage.qualify(path, run.conf()));
    }
    List<InputFile> all = input.files().stream().map(InputFile::of).toList();
    FolderPartitions folders = new FolderPartitions(all, given);
    return new Found(input.allPaths(), all, folders, folders.kept(query));
  }

  /** Looks at the files whose partitions could have a key of the other side. */
  static Listed open(TableQuery query, Found found, List<KeyFilter> partitions, RunContext run)
      throws IOException {
    TableOptions options = query.options();
    List<InputFile> all = found.all();
    FolderPartitions folders = found.folders();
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
    for (InputFile file : found.kept()) {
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
    List<InputFile> seen =
        kept.isEmpty() ? all.stream().filter(file -> file.size() > 0).limit(1).toList() : kept;
    FileFormat format = options.format() != null ? options.format() : Formats.of(seen, run.conf());
    List<TableFile> files =
        Formats.load(format)
            .inspect(seen, textOptions(query, format, folders, seen), notes::add, run);
    Listed listed =
        new FolderSchema(query, folders, files, notes)
            .layOut(format, found.paths(), kept.isEmpty() ? List.of() : files);
    return listed.with(new TableListing(found.paths(), listed.listing().parts(), null, skipped));
  }

  private static TextOptions textOptions(
      TableQuery query, FileFormat format, FolderPartitions folders, List<InputFile> files) {
    TableOptions options = query.options();
    List<String> inHeader =
        (options.keys().isEmpty() ? query.named() : options.keys())
            .stream()
                .filter(column -> ColumnNames.named(folders.columns(), column).isEmpty())
                .toList();
    for (String key : inHeader) {
      if (format == FileFormat.CSV && !options.text().header() && ColumnNames.number(key) < 0) {
        throw new InvalidJoinException(
            "With "
                + Setting.NO_HEADER
                + " the columns of "
                + query.name()
                + " are numbers from 1, so there is no "
                + Display.quoted(key)
                + ".");
      }
    }
    TextOptions text = options.text().withKeys(inHeader);
    // Below a partition's folder, a row without a stored value still has the folder's. A job's
    // parts have no empty rows but those of their table.
    boolean areParts =
        files.stream().allMatch(file -> PART.matcher(file.path().getName()).lookingAt());
    return folders.columns().isEmpty() && !areParts ? text : text.keepingEmptyRows();
  }
}
