package dev.tagjoin.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.LakeTarget;
import dev.tagjoin.internal.connector.TableDestination;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.publish.PartitionCounts;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.publish.Target;
import dev.tagjoin.internal.publish.Targets;
import dev.tagjoin.internal.report.ReportContent;
import dev.tagjoin.internal.report.ReportFiles;
import dev.tagjoin.internal.report.Run;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where a run's outputs are written, and how they get from there to the user. */
final class RunOutputs {
  private final Request request;
  private final Configuration conf;
  private final Publication publication;
  private final Folders folders;
  private final @Nullable Path singleFile;
  private final @Nullable Path reportFile;
  private final @Nullable LakeTarget lake;

  RunOutputs(Request request, Platform platform, Publication publication) throws IOException {
    this.request = request;
    this.conf = platform.conf();
    this.publication = publication;
    Request.Handling handling = request.handling();
    Destination destination = request.destination();
    lake = TableDestination.lakeOf(destination);
    checkMode(request);
    checkApart();
    Targets.refuseFolder(handling.report(), conf);
    Targets.refuseFolder(destination.assembly() == null ? null : destination.path(), conf);
    Path staged = stageResult();
    reportFile = stageReport();
    Path work = platform.workFolder(publication, request);
    singleFile = destination.assembly() == null ? null : staged;
    folders =
        new Folders(
            work,
            destination.assembly() == null && lake == null ? staged : new Path(work, "result"),
            stageSideOutput(handling.unmatched()),
            stageSideOutput(handling.rejects()));
  }

  /** Refuses a way of writing that the destination does not have. */
  static void checkMode(Request request) throws IOException {
    WriteMode mode = request.handling().mode();
    Destination destination = request.destination();
    LakeTarget lake = TableDestination.lakeOf(destination);
    if (lake != null) {
      lake.check(mode);
      return;
    }
    if (mode.keepsRows() && (destination.path() == null || destination.assembly() != null)) {
      throw new InvalidJoinException(
          mode.mention() + " needs a folder to write to, and not one file or a stream.");
    }
    if (mode == WriteMode.OVERWRITE_PARTITIONS
        && destination.table() != null
        && destination.partitions().isEmpty()) {
      throw new InvalidJoinException(
          mode.mention()
              + " needs "
              + Setting.PARTITION_BY
              + ". To replace an output without partitions, use "
              + Setting.OVERWRITE
              + ".");
    }
  }

  private void checkApart() throws IOException {
    List<Path> targets = targets(request, conf);
    List<Listing> inputs = request.listings();
    if (request.destination().rewritten() != null) {
      Targets.checkApart(targets.subList(1, targets.size()), inputs.subList(0, 1), conf);
      inputs = inputs.subList(1, inputs.size());
    }
    Targets.checkApart(targets, inputs, conf);
    if (lake != null) {
      // A commit removes no file, so a table that exists may be an input too.
      List<Path> table = List.of(Targets.resolve(lake.location(), conf));
      Targets.checkApart(
          Stream.concat(table.stream(), targets.stream()).toList(),
          lake.columns() == null ? inputs : List.of(),
          conf);
    }
  }

  private @Nullable Path stageResult() throws IOException {
    Destination destination = request.destination();
    if (destination.path() == null) {
      return null;
    }
    Target target =
        new Target(
            Targets.resolve(destination.path(), conf),
            request.handling().mode(),
            destination.table(),
            Set.of(),
            destination.rewritten());
    return destination.assembly() != null
        ? publication.stageFile(target)
        : publication.stageResult(target, request.output().namesParts());
  }

  private @Nullable Path stageReport() throws IOException {
    Path report = request.handling().report();
    if (report == null) {
      return null;
    }
    WriteMode mode = request.handling().mode();
    if (ReportFiles.isReplaceable(report, conf)) {
      mode = WriteMode.OVERWRITE;
    }
    return publication.stageFile(
        Target.of(Targets.resolve(report, conf), mode.keepsRows() ? WriteMode.CREATE : mode));
  }

  private @Nullable Path stageSideOutput(@Nullable Path folder) throws IOException {
    if (folder == null) {
      return null;
    }
    Set<String> sources =
        request.steps().stream()
            .flatMap(step -> step.join().sources().stream())
            .map(SourceSpec::name)
            .collect(Collectors.toSet());
    return publication.stageFolder(
        new Target(
            Targets.resolve(folder, conf),
            request.handling().mode().ofSideOutputs(),
            null,
            sources,
            null));
  }

  static List<Path> targets(Request request, Configuration conf) throws IOException {
    Request.Handling handling = request.handling();
    List<Path> targets = new ArrayList<>();
    for (Path path :
        Arrays.asList(
            request.destination().path(),
            handling.unmatched(),
            handling.rejects(),
            handling.report())) {
      if (path != null) {
        targets.add(Targets.resolve(path, conf));
      }
    }
    return targets;
  }

  Folders folders() {
    return folders;
  }

  /**
   * Publishes what tells why a check failed, and no result. Rows are kept only if they are all
   * there.
   */
  void publishEvidence(Run run) throws IOException {
    publication.leaveOut(singleFile == null ? folders.result() : singleFile);
    if (!run.sawEveryRow()) {
      publication.leaveOut(folders.unmatched());
      publication.leaveOut(folders.rejects());
    }
    write(ReportContent.of(run, PartitionCounts.NONE, conf));
    publication.publishRest(() -> {});
  }

  private void write(ReportContent findings) throws IOException {
    if (reportFile != null) {
      Storage.write(
          reportFile,
          ReportFiles.render(requireNonNull(request.handling().report()), findings).getBytes(UTF_8),
          conf);
    }
  }

  JoinReport publish(Run run) throws IOException {
    if (singleFile != null) {
      assemble(Storage.create(singleFile, conf));
    }
    ReportContent findings =
        ReportContent.of(run, lake == null ? publication.publishResult() : prepare(lake), conf);
    write(findings);
    OutputStream stream = request.destination().stream();
    publication.publishRest(
        () -> {
          if (stream != null) {
            assemble(new KeptOpen(stream));
          }
          if (lake != null) {
            lake.commit();
          }
        });
    return requireNonNull(findings.whole());
  }

  private PartitionCounts prepare(LakeTarget table) throws IOException {
    LakeTarget.Counts counts =
        table.prepare(
            Storage.visibleIn(requireNonNull(folders.result()), conf), request.handling().mode());
    return new PartitionCounts(counts.added(), counts.replaced(), counts.kept(), counts.removed());
  }

  private void assemble(OutputStream out) throws IOException {
    try (out) {
      requireNonNull(request.destination().assembly())
          .merge(Storage.visibleIn(requireNonNull(folders.result()), conf), out, conf);
    }
  }

  /** The user's stream, which is theirs to close. */
  private static final class KeptOpen extends BufferedOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
