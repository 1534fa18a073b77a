package dev.tagjoin.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.publish.Targets;
import dev.tagjoin.internal.report.ReportContent;
import dev.tagjoin.internal.report.ReportFiles;
import dev.tagjoin.internal.report.Run;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.step.OutputPlace;
import dev.tagjoin.internal.step.PartitionCounts;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Where a run's outputs are written, and how they get from there to the user. */
final class RunOutputs {
  private final Request request;
  private final Configuration conf;
  private final Publication publication;
  private final Folders folders;
  private final Path scratch;
  // The map leads from each report's file to the place where it is staged.
  private final Map<Path, Path> stagedReports = new LinkedHashMap<>();

  RunOutputs(Request request, Platform platform, Publication publication) throws IOException {
    this.request = request;
    this.conf = platform.conf();
    this.publication = publication;
    Request.Handling handling = request.handling();
    Destination destination = request.destination();
    checkMode(request);
    checkApart(request, conf);
    for (Path report : handling.reports()) {
      Targets.refuseFolder(report, conf);
    }
    destination.stage(publication, handling.mode(), request.output().namesParts());
    for (Path report : handling.reports()) {
      stagedReports.put(report, stageReport(report));
    }
    Path work = platform.workFolder(publication, request);
    Path unmatched = stageSideOutput(handling.unmatched());
    Path rejects = stageSideOutput(handling.rejects());
    scratch = new Path(work, "result");
    folders =
        new Folders(
            work, destination.begin(scratch), unmatched, rejects, publication.deferredMark());
  }

  /** Refuses a way of writing that the destination does not have. */
  static void checkMode(Request request) {
    WriteMode mode = request.handling().mode();
    if (!request.destination().capabilities().contains(mode.needs())) {
      throw request.destination().refusal(mode);
    }
  }

  /** Refuses outputs that overlap each other or an input. */
  static void checkApart(Request request, Configuration conf) throws IOException {
    Request.Handling handling = request.handling();
    Destination destination = request.destination();
    List<Path> others = resolved(conf, handling.unmatched(), handling.rejects());
    others.addAll(resolved(conf, handling.reports().toArray(Path[]::new)));
    List<Path> all = resolved(conf, destination.location());
    all.addAll(others);
    Targets.checkApart(all, destination.inputsToAvoid(request.listings()), conf);
    Targets.checkApart(others, request.listings(), conf);
  }

  private static List<Path> resolved(Configuration conf, @Nullable Path... paths)
      throws IOException {
    List<Path> resolved = new ArrayList<>();
    for (Path path : paths) {
      if (path != null) {
        resolved.add(Storage.resolve(path, conf));
      }
    }
    return resolved;
  }

  private Path stageReport(Path report) throws IOException {
    WriteMode mode = request.handling().mode();
    if (ReportFiles.isReplaceable(report, conf)) {
      mode = WriteMode.OVERWRITE;
    }
    return publication.stageFile(
        OutputPlace.of(Storage.resolve(report, conf), mode.keepsRows() ? WriteMode.CREATE : mode));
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
        new OutputPlace(
            Storage.resolve(folder, conf),
            request.handling().mode().ofSideOutputs(),
            null,
            sources,
            null,
            Set.of()));
  }

  Folders folders() {
    return folders;
  }

  /**
   * Publishes what tells why a check failed, and no result. Rows are kept only if they are all
   * there.
   */
  void publishEvidence(Run run) throws IOException {
    publication.leaveOutResult();
    if (!run.sawEveryRow()) {
      publication.leaveOut(folders.unmatched());
      publication.leaveOut(folders.rejects());
    }
    write(ReportContent.of(run, PartitionCounts.NONE, conf));
    publication.publishRest(() -> {});
  }

  private void write(ReportContent findings) throws IOException {
    for (Map.Entry<Path, Path> report : stagedReports.entrySet()) {
      Storage.write(
          report.getValue(), ReportFiles.render(report.getKey(), findings).getBytes(UTF_8), conf);
    }
  }

  JoinReport publish(Run run) throws IOException {
    Destination destination = request.destination();
    PartitionCounts partitions = destination.prepare(scratch, request.handling().mode());
    ReportContent findings = ReportContent.of(run, partitions, conf);
    // The report is published before the commit, so that a run which cannot write it changes
    // nothing.
    write(findings);
    try {
      publication.publishRest(destination::commit);
    } catch (IOException | RuntimeException e) {
      if (destination.committed().isEmpty()) {
        throw e;
      }
      warn("The result is committed, but its rejected and unmatched rows may be missing.", e);
    }
    if (destination.committed().isPresent()) {
      findings = ReportContent.of(run, partitions, conf);
      for (Path report : stagedReports.keySet()) {
        replaceReport(report, findings);
      }
    }
    return requireNonNull(findings.whole());
  }

  /** Lets the report name the snapshot. Nothing may fail the run by now, not even an interrupt. */
  private void replaceReport(Path report, ReportContent findings) {
    boolean isInterrupted = Thread.interrupted();
    try {
      try {
        // The publication holds the lock of the report.
        publication.close();
      } finally {
        ReportFiles.replace(report, ReportFiles.render(report, findings), conf);
      }
    } catch (IOException | RuntimeException e) {
      warn("The result is committed, but its report may not name the snapshot.", e);
    } finally {
      if (isInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void warn(String message, Exception cause) {
    LoggerFactory.getLogger(RunOutputs.class).warn(message, cause);
  }
}
