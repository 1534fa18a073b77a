package dev.tagjoin.internal.connector.delta;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.lake.LakeErrors;
import dev.tagjoin.internal.connector.lake.LakeField;
import dev.tagjoin.internal.connector.lake.LakeListing;
import dev.tagjoin.internal.connector.lake.LakeLog;
import dev.tagjoin.internal.connector.lake.StoredFile;
import dev.tagjoin.internal.connector.scan.SnapshotChoice;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.TableSnapshot;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.JoinException;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Lists a version of a Delta table by its log. */
final class DeltaListing {
  private DeltaListing() {}

  static TableContents list(TableQuery query, RunContext run) throws IOException {
    Path root = Storage.qualify(query.options().paths().get(0), run.conf());
    LogFiles log = new LogFiles(run.conf());
    LogEngine engine = new LogEngine(log);
    try {
      return list(query, root, load(query, root, engine, run), engine, run);
    } catch (JoinException e) {
      throw e;
    } catch (UnsupportedTableFeatureException | UnsupportedProtocolVersionException e) {
      throw Arguments.invalid(
          "The Delta table %t needs a reader that tagjoin is not. %s", root, LakeErrors.reason(e));
    } catch (RuntimeException e) {
      // Kernel has no exception of its own for a table that a catalog manages.
      if (e instanceof IllegalArgumentException && engine.sawCatalogFeature()) {
        throw Arguments.invalid(
            "The Delta table %t is managed by a catalog (the feature catalogManaged), and"
                + " only that knows its latest commits. Export it with an engine that uses the"
                + " catalog.",
            root);
      }
      throw LakeErrors.damagedLog(DeltaConnector.TITLE, log.blame(e, root), e);
    }
  }

  private static io.delta.kernel.Snapshot load(
      TableQuery query, Path root, LogEngine engine, RunContext run) throws IOException {
    SnapshotChoice choice = query.options().snapshot();
    try {
      if (choice instanceof SnapshotChoice.Id version) {
        return TableManager.loadSnapshot(root.toString()).atVersion(version.id()).build(engine);
      }
      io.delta.kernel.Snapshot latest =
          run.pin(
              root,
              io.delta.kernel.Snapshot.class,
              () -> TableManager.loadSnapshot(root.toString()).build(engine));
      return choice instanceof SnapshotChoice.AsOf past
              && past.time().isBefore(Instant.ofEpochMilli(latest.getTimestamp(engine)))
          ? TableManager.loadSnapshot(root.toString())
              .atTimestamp(past.time().toEpochMilli(), latest)
              .build(engine)
          : latest;
    } catch (io.delta.kernel.exceptions.KernelException | IllegalArgumentException e) {
      if (choice == null
          || (e instanceof IllegalArgumentException && engine.sawCatalogFeature())
          || e instanceof UnsupportedTableFeatureException
          || e instanceof UnsupportedProtocolVersionException) {
        throw e;
      }
      throw Arguments.invalid(
          "The Delta table %t has no version for %s. %s",
          root, Setting.SNAPSHOT.to(choice), LakeErrors.reason(e));
    }
  }

  private static TableContents list(
      TableQuery query, Path root, io.delta.kernel.Snapshot version, Engine engine, RunContext run)
      throws IOException {
    ColumnMapping.ColumnMappingMode mode =
        ColumnMapping.getColumnMappingMode(version.getTableProperties());
    List<LakeField> fields = new DeltaFields(mode).of(version.getSchema());
    LakeListing listing =
        new LakeListing(
            query,
            new TableSnapshot(
                DeltaConnector.SCHEME,
                root,
                version.getVersion(),
                version.getPartitionColumnNames()),
            fields,
            run);
    List<LakeField> partitions =
        fields.stream()
            .filter(
                field ->
                    version.getPartitionColumnNames().stream()
                        .anyMatch(field.column().name()::equalsIgnoreCase))
            .toList();
    LakeLog log =
        mode == ColumnMapping.ColumnMappingMode.ID
            ? new LakeLog(
                DeltaConnector.TITLE,
                "version",
                StoredFile.Matching.IDS,
                "its columns have no ids, but its table maps columns by id.")
            : new LakeLog(DeltaConnector.TITLE, "version", StoredFile.Matching.NAMES, null);
    DeltaEntry.Context table =
        new DeltaEntry.Context(query, listing, root, log, partitions, run.conf());
    try (CloseableIterator<FilteredColumnarBatch> batches =
        version.getScanBuilder().build().getScanFiles(engine, true)) {
      while (batches.hasNext()) {
        try (CloseableIterator<Row> files = batches.next().getRows()) {
          while (files.hasNext()) {
            listing.add(new DeltaEntry(files.next(), table));
          }
        }
      }
    }
    return listing.finish(FileFormat.PARQUET);
  }
}
