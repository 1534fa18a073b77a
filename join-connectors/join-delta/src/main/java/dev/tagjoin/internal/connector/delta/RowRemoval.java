package dev.tagjoin.internal.connector.delta;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tagjoin.internal.connector.lake.DataFileWriters;
import dev.tagjoin.internal.connector.lake.DeletedRows;
import dev.tagjoin.internal.connector.lake.DeletionVector;
import dev.tagjoin.internal.connector.lake.FileRewrite;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.lake.LakeFile;
import dev.tagjoin.internal.connector.lake.LakeOutput;
import dev.tagjoin.internal.connector.lake.PositionDeletes;
import dev.tagjoin.internal.connector.lake.RangeRows;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.RowRange;
import dev.tagjoin.internal.connector.scan.TablePart;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.storage.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Takes rows out of a table by their positions: by deletion vectors where the table has them
 * enabled, and otherwise by rewriting the files that had them.
 */
final class RowRemoval {
  private final BaseVersion base;
  private final List<LakeField> fields;
  private final Change change;
  private final DataFileWriters writers;
  private final LakeOutput output;
  private final RunContext run;
  private final List<Cut> cut = new ArrayList<>();

  /** A file to rewrite. No version gets its vector, which only says what to leave out. */
  private record Cut(LakeFile file, VectorFile.Entry rows) {}

  /** {@code fields} are the columns that the table has after the commit. */
  RowRemoval(
      BaseVersion base,
      List<LakeField> fields,
      Change change,
      DataFileWriters writers,
      LakeOutput output,
      RunContext run) {
    this.base = base;
    this.fields = fields;
    this.change = change;
    this.writers = writers;
    this.output = output;
    this.run = run;
  }

  /** Removes the rows that the tasks have listed of an input, which is the table itself. */
  void removeListed(List<FileStatus> lists, InputTable input) throws IOException {
    change.merge();
    List<TablePart> parts = input.listing().parts();
    remove(
        contextOf(
            new RowRange(List.of(), input.zone()),
            requireNonNull(requireNonNull(input.snapshot()).location())),
        Set.of(),
        lists,
        part -> ((LakeFile) parts.get(part).stored()).data().path());
  }

  /** Removes the rows of a range. Other writers may then add rows outside it. */
  void removeRange(RowRange range, Path scratch) throws IOException {
    DeltaEntry.Context table = contextOf(range, base.log().root());
    base.forEachFile(
        file -> {
          change.partitions().requireZone(file, output);
          table.listing().add(new DeltaEntry(file, table));
        });
    change.failIfRivalAdds(file -> table.listing().mayPass(new DeltaEntry(file, table)));
    RangeRows rows = RangeRows.find(range, table.listing(), scratch, run);
    remove(
        table,
        rows.inside().stream().map(entry -> entry.file().path()).collect(Collectors.toSet()),
        rows.lists(),
        part -> rows.crossing().get(part).file().path());
  }

  private DeltaEntry.Context contextOf(RowRange range, Path root) {
    return DeltaEntry.Context.of(range.query(), root, base.snapshot(), fields, run);
  }

  private void remove(
      DeltaEntry.Context table, Set<Path> whole, List<FileStatus> lists, IntFunction<Path> parts)
      throws IOException {
    Map<Path, Roaring64NavigableMap> touched = new HashMap<>();
    DeletedRows.listedIn(lists, run.conf())
        .forEach((part, positions) -> touched.put(parts.apply(part), positions));
    if (touched.isEmpty() && whole.isEmpty()) {
      return;
    }
    try (VectorFile vectors = new VectorFile(writers.folder(), run.conf())) {
      base.forEachFile(
          file -> {
            Path path = file.pathIn(table.root());
            Roaring64NavigableMap positions = touched.remove(path);
            if (positions != null) {
              LakeFile read = LakeFile.of(new DeltaEntry(file, table), fields, run.conf());
              remove(file, read, positions, vectors);
            } else if (whole.contains(path)) {
              change.remove(file);
            }
          });
    }
    checkState(touched.isEmpty(), "Rows were read from files that the table does not have.");
    List<LakeFile> rewritten =
        Parallel.map(
            cut,
            own ->
                own.file.without(
                    new DeletionVector(
                        table.log().find(own.rows.file(), run.conf()), own.rows.offset(), null)));
    FileRewrite.of(rewritten, writers, run).forEach(change::addCopy);
  }

  private void remove(
      LiveFile file, LakeFile read, Roaring64NavigableMap positions, VectorFile vectors)
      throws IOException {
    JsonNode logged = file.statistics().path("numRecords");
    long count = logged.isIntegralNumber() ? logged.asLong() : read.data().countRows(run.conf());
    for (PositionDeletes older : read.deletes().positions()) {
      DeletedRows.absorb(older, count, positions, run.conf());
    }
    if (positions.getLongCardinality() == count) {
      change.remove(file);
    } else if (base.table().takesVectors()) {
      change.mark(file, count, vectors.write(positions));
    } else {
      change.partitions().requireZone(file, output);
      change.remove(file);
      cut.add(new Cut(read, vectors.write(positions)));
    }
  }
}
