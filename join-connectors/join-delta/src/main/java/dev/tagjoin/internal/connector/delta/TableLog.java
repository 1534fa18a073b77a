package dev.tagjoin.internal.connector.delta;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.lake.LakeErrors;
import dev.tagjoin.internal.connector.scan.SnapshotChoice;
import dev.tagjoin.internal.connector.scan.TableName;
import dev.tagjoin.internal.connector.sign.LogSign;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The log of a Delta table, which Kernel reads. */
final class TableLog {
  private final Path root;
  private final Configuration conf;
  private final LogFiles files;
  private final LogEngine engine;

  /** Work that reads the log. */
  interface Reading<T> {
    T run() throws IOException;
  }

  /** Hears of the files of a version. */
  interface Visitor {
    void visit(LiveFile file) throws IOException;
  }

  TableLog(Path table, Configuration conf) throws IOException {
    this.conf = conf;
    root = Storage.qualify(table, conf);
    files = new LogFiles(conf);
    engine = new LogEngine(files);
  }

  /** Returns the table's folder. */
  Path root() {
    return root;
  }

  /** Returns the log's own folder. */
  Path folder() {
    return new Path(root, LogSign.DELTA.logFolder());
  }

  LogEngine engine() {
    return engine;
  }

  /** Returns the name of a version's commit or checkpoint. */
  static String nameOf(long version, String suffix) {
    return Strings.padStart(Long.toString(version), 20, '0') + suffix;
  }

  /**
   * Returns false if there is no log, or only what a run leaves before its first commit. A run
   * looks once, so that it does not take a table for missing as an input and replace it as the
   * output.
   */
  static boolean exists(Path table, RunContext run) throws IOException {
    Path log = new Path(Storage.resolve(table, run.conf()), LogSign.DELTA.logFolder());
    return Connectors.signOf(TableName.of(List.of(table)), run) == LogSign.DELTA
        && run.pin(log, Boolean.class, () -> !Storage.visibleIn(log, run.conf()).isEmpty());
  }

  /** Returns the newest version that the run has seen, whichever way the table was spelled. */
  Snapshot latest(RunContext run) throws IOException {
    return read(
        () ->
            run.pin(
                Storage.resolve(root, conf),
                Snapshot.class,
                () -> TableManager.loadSnapshot(root.toString()).build(engine)));
  }

  /** Returns the version that the user has chosen. */
  Snapshot chosen(SnapshotChoice choice, RunContext run) throws IOException {
    Arguments.require(
        !(choice instanceof SnapshotChoice.Named),
        "The Delta table %t has no tags or branches, so %s takes a version, or a time like"
            + " 2026-03-01T12:00Z, and not %q.",
        root,
        Setting.SNAPSHOT,
        choice);
    return read(
        () -> {
          try {
            return choice instanceof SnapshotChoice.AsOf past
                ? asOf(past.time(), latest(run))
                : at(((SnapshotChoice.Id) choice).id());
          } catch (KernelException | IllegalArgumentException e) {
            throw requireNonNullElse(
                refusalFor(e),
                Arguments.invalid(
                    "The Delta table %t has no version for %s. %s",
                    root, Setting.SNAPSHOT.to(choice), LakeErrors.reason(e)));
          }
        });
  }

  Snapshot at(long version) {
    return TableManager.loadSnapshot(root.toString()).atVersion(version).build(engine);
  }

  private Snapshot asOf(Instant time, Snapshot latest) {
    return time.isBefore(Instant.ofEpochMilli(latest.getTimestamp(engine)))
        ? TableManager.loadSnapshot(root.toString())
            .atTimestamp(time.toEpochMilli(), latest)
            .build(engine)
        : latest;
  }

  void forEachFile(Snapshot version, Visitor visitor) throws IOException {
    visitFiles(version, Long.MAX_VALUE, visitor);
  }

  /** Visits at most so many files of a version. */
  void visitFiles(Snapshot version, long most, Visitor visitor) throws IOException {
    read(
        () -> {
          long count = 0;
          try (CloseableIterator<FilteredColumnarBatch> batches =
              version.getScanBuilder().build().getScanFiles(engine, true)) {
            while (count < most && batches.hasNext()) {
              try (CloseableIterator<Row> rows = batches.next().getRows()) {
                for (; count < most && rows.hasNext(); count++) {
                  visitor.visit(
                      new LiveFile(rows.next().getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)));
                }
              }
            }
          }
          return count;
        });
  }

  /** Runs some work, and turns Kernel's failures into errors for the user. */
  <T> T read(Reading<T> work) throws IOException {
    try {
      return work.run();
    } catch (JoinException e) {
      throw e;
    } catch (RuntimeException e) {
      InvalidJoinException refusal = refusalFor(e);
      if (refusal != null) {
        throw refusal;
      }
      throw LakeErrors.damagedLog(DeltaConnector.TITLE, files.blame(e, root), e);
    }
  }

  private @Nullable InvalidJoinException refusalFor(RuntimeException failure) {
    if (failure instanceof UnsupportedTableFeatureException
        || failure instanceof UnsupportedProtocolVersionException) {
      return Arguments.invalid(
          "The Delta table %t needs a reader that tagjoin is not. %s",
          root, LakeErrors.reason(failure));
    }
    // Kernel has no exception of its own for a table that a catalog manages.
    return failure instanceof IllegalArgumentException && engine.sawCatalogFeature()
        ? Arguments.invalid(
            "The Delta table %t is managed by a catalog (the feature catalogManaged), and"
                + " only that knows its latest commits. Export it with an engine that uses the"
                + " catalog.",
            root)
        : null;
  }
}
