package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table whose files are listed, and may not have been opened yet. */
public final class FoundTable {
  private final TableQuery query;
  private final FolderProvider.@Nullable Found folder;
  private final TableProvider provider;
  private @Nullable InputTable opened;

  public FoundTable(TableQuery query, RunContext run) throws IOException {
    this.query = query;
    provider = LakeKind.providerOf(query, run.conf());
    folder = provider instanceof FolderProvider ? FolderProvider.find(query, run) : null;
    // A lake table has no listing apart from its log.
    opened = folder == null ? open(List.of(), run) : null;
  }

  public TableQuery query() {
    return query;
  }

  /** The bytes of the files that no filter rules out. */
  public long size(RunContext run) throws IOException {
    return folder == null
        ? open(run).listing().size()
        : folder.kept().stream().mapToLong(InputFile::size).sum();
  }

  /**
   * A column that folders name, if files can be left out by it without a change to the table's
   * columns; otherwise null.
   */
  public @Nullable Operand partitionColumn(String name) {
    TableOptions options = query.options();
    boolean columnsFollowRows =
        options.unionByName()
            || options.inferTypes()
            || options.format() == FileFormat.JSONL
            || folder == null
            || folder.kept().stream()
                .anyMatch(file -> Formats.ofName(file.path()) == FileFormat.JSONL);
    if (folder == null || columnsFollowRows) {
      return null;
    }
    List<String> names = folder.folders().columns();
    return ColumnNames.named(names, name).stream()
        .findFirst()
        .map(index -> FolderPartitions.operand(query, names.get(index)))
        .orElse(null);
  }

  public InputTable open(RunContext run) throws IOException {
    if (opened == null) {
      opened = open(List.of(), run);
    }
    return opened;
  }

  /** The table as far as its first file shows it, which is enough to know its partition columns. */
  public InputTable openFirstFile(RunContext run) throws IOException {
    return folder == null
        ? open(run)
        : open(
            new FolderProvider.Found(
                folder.paths(),
                folder.all(),
                folder.folders(),
                folder.kept().stream().filter(file -> file.size() > 0).limit(1).toList()),
            List.of(),
            run);
  }

  /**
   * Opens the files whose partitions pass these filters of {@linkplain #partitionColumn partition
   * columns}.
   */
  public InputTable open(List<KeyFilter> partitions, RunContext run) throws IOException {
    return open(folder, partitions, run);
  }

  private InputTable open(
      FolderProvider.@Nullable Found files, List<KeyFilter> partitions, RunContext run)
      throws IOException {
    if (opened != null) {
      return opened;
    }
    try {
      TableProvider.Listed listed =
          files == null
              ? provider.list(query, run)
              : FolderProvider.open(query, files, partitions, run);
      TableOptions options =
          listed.snapshot() == null ? query.options() : query.options().pinned(listed.snapshot());
      return new TableInspector(
              new TableQuery(query.name(), options, query.required(), query.shared()), listed)
          .inspect(run);
    } catch (BadRow bad) {
      throw bad.toError(query.name(), "", run.conf());
    }
  }
}
