package dev.tagjoin.internal.connector.iceberg;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.tagjoin.internal.connector.format.WriteOptions;
import dev.tagjoin.internal.connector.lake.DataFileWriters;
import dev.tagjoin.internal.connector.lake.DeletedRows;
import dev.tagjoin.internal.connector.lake.DeletionVector;
import dev.tagjoin.internal.connector.lake.FileRewrite;
import dev.tagjoin.internal.connector.lake.LakeFile;
import dev.tagjoin.internal.connector.lake.LakeListing;
import dev.tagjoin.internal.connector.lake.PositionDeletes;
import dev.tagjoin.internal.connector.lake.RangeRows;
import dev.tagjoin.internal.connector.scan.RowRange;
import dev.tagjoin.internal.connector.scan.TableSnapshot;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Adds rows to a table and deletes others by their positions: by delete files where the table takes
 * those, and otherwise by rewriting the data files that had them. It fails if another writer has
 * added or deleted rows that the run would have had to look at.
 */
final class RowChange implements Commit {
  private final TableMetadata base;
  private final RunContext run;
  private final List<DataFile> added;
  private final List<DataFile> removed = new ArrayList<>();
  private final List<DeleteFile> deletes = new ArrayList<>();
  private final List<DeleteFile> superseded = new ArrayList<>();
  private final List<String> touched = new ArrayList<>();
  private final IcebergEntry.Context context;
  private Expression contested = Expressions.alwaysTrue();
  private boolean copiesRows;

  RowChange(TableMetadata base, List<DataFile> added, RunContext run) {
    this.base = base;
    this.added = new ArrayList<>(added);
    this.run = run;
    context = new IcebergEntry.Context(base, base.schema(), run.conf());
  }

  /**
   * Writes the files that delete the listed rows. {@code parts} is how many files the run has read,
   * which must be all of the table's.
   */
  void deleteListed(
      List<FileStatus> lists, int parts, DataFileWriters writers, WriteOptions options)
      throws IOException {
    List<FileScanTask> files;
    try (CloseableIterable<FileScanTask> tasks =
        TablePlace.view(base, run.conf()).newScan().planFiles()) {
      files = IcebergListing.inOrder(tasks);
    }
    checkState(files.size() == parts, "Not all of the table was read.");
    delete(lists, files, writers, options);
  }

  /**
   * Writes the files that delete the rows of a range. Other writers may then work outside it.
   *
   * @param before the table's columns before this run made it grow
   */
  void deleteRange(
      RowRange range, Schema before, Path scratch, DataFileWriters writers, WriteOptions options)
      throws IOException {
    Path location = Storage.qualify(new Path(base.location()), run.conf());
    LakeListing listing =
        new LakeListing(
            range.query(),
            new TableSnapshot(IcebergConnector.SCHEME, location, null, List.of()),
            context.columns(),
            run);
    IcebergListing.addFiles(TablePlace.view(base, run.conf()).newScan(), context, listing);
    // Iceberg cannot match partitions against a column that the same commit widens, so such a
    // test is left out, and more commits conflict.
    contested =
        IcebergFilters.of(
            listing.tests().stream()
                .filter(test -> !isWidened(base.schema().columns().get(test.column()), before))
                .toList());
    RangeRows rows = RangeRows.find(range, listing, scratch, run);
    for (FileScanTask task : tasksOf(rows.inside())) {
      removed.add(task.file());
      task.deletes().stream().filter(RowChange::isForOneFile).forEach(superseded::add);
    }
    delete(rows.lists(), tasksOf(rows.crossing()), writers, options);
  }

  private static boolean isWidened(Types.NestedField column, Schema before) {
    Types.NestedField old = before.findField(column.fieldId());
    return old != null && !old.type().equals(column.type());
  }

  private static List<FileScanTask> tasksOf(List<LakeListing.Entry> entries) {
    return entries.stream().map(entry -> ((IcebergEntry) entry).task()).toList();
  }

  private static boolean isForOneFile(DeleteFile file) {
    return file.content() == FileContent.POSITION_DELETES && ContentFileUtil.isFileScoped(file);
  }

  private void delete(
      List<FileStatus> lists,
      List<FileScanTask> files,
      DataFileWriters writers,
      WriteOptions options)
      throws IOException {
    List<DeleteWriter.Rows> marked = new ArrayList<>();
    List<DeleteWriter.Rows> cut = new ArrayList<>();
    List<LakeFile> rewritten = new ArrayList<>();
    for (Map.Entry<Integer, Roaring64NavigableMap> own :
        DeletedRows.listedIn(lists, run.conf()).entrySet()) {
      FileScanTask task = files.get(own.getKey());
      LakeFile read = new IcebergEntry(task, context).open();
      DeleteWriter.Rows rows = new DeleteWriter.Rows(task, own.getValue());
      absorbOlderDeletes(rows, read);
      if (rows.positions().getLongCardinality() == task.file().recordCount()) {
        removed.add(task.file());
      } else if (takesDeleteFiles(task.spec())) {
        touched.add(task.file().location());
        marked.add(rows);
      } else {
        removed.add(task.file());
        cut.add(rows);
        rewritten.add(read);
        copiesRows = true;
      }
    }
    DeleteWriter writer = new DeleteWriter(writers.folder(), options, run.conf());
    deletes.addAll(
        base.formatVersion() > 2 ? writer.vectors(marked) : writer.positionFiles(marked));
    // These vectors only tell the rewrite which rows to leave out, and no snapshot gets them.
    Map<String, DeleteFile> vectors =
        Maps.uniqueIndex(writer.vectors(cut), DeleteFile::referencedDataFile);
    for (int index = 0; index < cut.size(); index++) {
      DeleteFile vector = requireNonNull(vectors.get(cut.get(index).task().file().location()));
      Path path = new Path(vector.location());
      InputFile puffin = InputFile.of(Storage.of(path, run.conf()).getFileStatus(path));
      rewritten.set(
          index,
          rewritten.get(index).without(new DeletionVector(puffin, vector.contentOffset(), null)));
    }
    ManifestEntries entries = new ManifestEntries(base);
    FileRewrite.of(rewritten, writers, run).forEach(file -> added.add(entries.dataFile(file)));
  }

  // The values of a partition whose column was dropped have no type, and so cannot be written.
  private boolean takesDeleteFiles(PartitionSpec spec) {
    return base.formatVersion() > 1
        && !asksForCopyOnWrite()
        && spec.fields().stream()
            .allMatch(field -> base.schema().findField(field.sourceId()) != null);
  }

  // An apply is a merge. If the table sets no mode for merges but wants no delete files from
  // updates or deletes, its readers are likely unable to read any.
  private boolean asksForCopyOnWrite() {
    List<String> modes =
        base.properties().containsKey(TableProperties.MERGE_MODE)
            ? List.of(TableProperties.MERGE_MODE)
            : List.of(TableProperties.UPDATE_MODE, TableProperties.DELETE_MODE);
    return modes.stream()
        .anyMatch(mode -> "copy-on-write".equalsIgnoreCase(base.property(mode, "")));
  }

  /**
   * Takes in the older deletes that are for this data file alone, and removes their files. A vector
   * hides those that serve several data files too, so from version 3 on it takes in all.
   */
  private void absorbOlderDeletes(DeleteWriter.Rows rows, LakeFile read) throws IOException {
    Iterator<PositionDeletes> opened = read.deletes().positions().iterator();
    for (DeleteFile file : rows.task().deletes()) {
      if (file.content() != FileContent.POSITION_DELETES) {
        continue;
      }
      PositionDeletes older = opened.next();
      if (ContentFileUtil.isFileScoped(file)) {
        superseded.add(file);
      } else if (base.formatVersion() == 2) {
        continue;
      }
      DeletedRows.absorb(older, rows.task().file().recordCount(), rows.positions(), run.conf());
    }
  }

  @Override
  public Stream<ContentFile<?>> files() {
    return Stream.concat(added.stream(), deletes.stream());
  }

  @Override
  public void apply(org.apache.iceberg.Table table) {
    if (added.isEmpty() && deletes.isEmpty() && removed.isEmpty()) {
      return;
    }
    RowDelta change =
        table
            .newRowDelta()
            .validateDataFilesExist(touched)
            .validateDeletedFiles()
            .conflictDetectionFilter(contested)
            .validateNoConflictingDataFiles()
            .validateNoConflictingDeleteFiles();
    Optional.ofNullable(base.currentSnapshot())
        .ifPresent(seen -> change.validateFromSnapshot(seen.snapshotId()));
    if (copiesRows) {
      change.validateWith(this::hasNoNewEqualityDeletes);
    }
    added.forEach(change::addRows);
    removed.forEach(change::removeRows);
    deletes.forEach(change::addDeletes);
    superseded.forEach(change::removeDeletes);
    change.commit();
  }

  // Iceberg ignores a rival's equality deletes outside the range, but the rewritten copies
  // would bring those rows back.
  private boolean hasNoNewEqualityDeletes(Iterable<Snapshot> ancestors) {
    return Streams.stream(ancestors)
        .filter(snapshot -> snapshot.sequenceNumber() > base.lastSequenceNumber())
        .noneMatch(
            snapshot ->
                snapshot.summary() != null
                    && snapshot.summary().containsKey(SnapshotSummary.ADD_EQ_DELETE_FILES_PROP));
  }
}
