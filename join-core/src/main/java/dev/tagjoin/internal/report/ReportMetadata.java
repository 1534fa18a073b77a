package dev.tagjoin.internal.report;

import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.PartitionCounts;
import dev.tagjoin.internal.storage.Pipes;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a report says beside its counts, so that it can be understood without the call: the files,
 * keys, settings, checks and time.
 *
 * @param result where it goes; empty if that is no path
 * @param snapshot the one that the run has committed
 * @param failure the message of the check that failed
 */
record ReportMetadata(
    Instant started,
    Duration took,
    List<Step> steps,
    String result,
    OptionalLong snapshot,
    JoinReport.Partitions partitions,
    List<String> options,
    Operation operation,
    Request.Details details,
    List<Check> checks,
    @Nullable String failure) {

  /** A step, whose sides are those of its counts. */
  record Step(Outline outline, List<Side> sides, List<String> options) {}

  /**
   * A side of a step.
   *
   * @param name within the step
   * @param input its name in the whole chain; empty for the result so far
   * @param chosenOptions the options without those that a diff sets by itself
   */
  record Side(
      String name,
      String input,
      List<String> paths,
      long bytes,
      List<String> key,
      List<String> options,
      List<String> chosenOptions,
      Stored stored) {}

  /** What a side's listing says beside its files. */
  record Stored(OptionalLong snapshot, Listing.Skipped skipped) {
    static final Stored NONE = new Stored(OptionalLong.empty(), Listing.Skipped.NONE);

    static Stored of(Listing listing) {
      Long id = listing.snapshot();
      return new Stored(id == null ? OptionalLong.empty() : OptionalLong.of(id), listing.skipped());
    }
  }

  static ReportMetadata of(Run run, JoinReport.Partitions partitions, Configuration conf)
      throws IOException {
    Request request = run.request();
    Checks words = request.steps().get(0).join().checks();
    List<Step> steps = new ArrayList<>();
    for (Request.Step step : request.steps()) {
      List<SourceSpec> sources = step.join().sources();
      List<Side> sides = new ArrayList<>();
      if (step.join().link() != null) {
        sides.add(
            new Side(
                sources.get(0).name(),
                "",
                List.of(),
                0,
                step.leftKey(),
                List.of(),
                List.of(),
                Stored.NONE));
      }
      for (Request.Input input : step.inputs()) {
        List<String> paths = new ArrayList<>();
        for (Path path : input.paths()) {
          paths.add(shown(path, conf));
        }
        sides.add(
            new Side(
                sources.get(sides.size()).name(),
                input.name(),
                paths,
                input.listing().size(),
                input.key(),
                spell(input.settings(), words),
                spell(withoutImplied(input.settings()), words),
                Stored.of(input.listing())));
      }
      steps.add(new Step(Outline.of(step.join()), sides, spell(step.settings(), words)));
    }
    Path result = request.destination().location();
    JoinException failure = run.failure();
    List<String> settings = new ArrayList<>(request.details().settings());
    settings.addAll(request.destination().mentionsOf(request.handling().mode()));
    return new ReportMetadata(
        run.started(),
        Duration.between(run.started(), Instant.now()),
        steps,
        result == null ? "" : shown(result, conf),
        request.destination().committed(),
        partitions,
        spell(settings, words),
        request.details().operation(),
        request.details(),
        Check.of(request, run.results(), failure),
        failure == null ? null : failure.getMessage(words.vocabulary()));
  }

  private static List<String> withoutImplied(List<String> mentions) {
    List<String> implied =
        List.of(Setting.KEEP_EMPTY_ROWS.toString(), Setting.PARTITIONS.toString());
    return mentions.stream().filter(mention -> !implied.contains(mention)).toList();
  }

  private static List<String> spell(List<String> mentions, Checks words) {
    return mentions.stream().map(words::spell).toList();
  }

  // A report is passed on, so a password in a URI stays out of it.
  private static String shown(Path path, Configuration conf) throws IOException {
    return Pipes.isStream(path)
        ? "-"
        : Display.path(Storage.qualify(path, conf)).replaceFirst("^([^/]*//[^/:@]*):[^/]*@", "$1@");
  }

  /** That of a side of the first step. */
  Stored storedOf(int side) {
    return steps.get(0).sides().get(side).stored();
  }

  /** For the report of one step of a chain. */
  ReportMetadata only(int index) {
    return new ReportMetadata(
        started,
        took,
        List.of(steps.get(index)),
        "",
        OptionalLong.empty(),
        PartitionCounts.NONE,
        List.of(),
        operation,
        index == steps.size() - 1 ? details : Request.Details.NONE,
        checks.stream().filter(check -> check.step() == index + 1).toList(),
        failure);
  }

  /** The id of the snapshot that was committed; empty if there is none. */
  String snapshotInWords() {
    return snapshot.isEmpty() ? "" : Long.toString(snapshot.getAsLong());
  }

  /** What became of the output's partitions, in words; empty if it has none. */
  String partitionsInWords() {
    if (partitions.equals(PartitionCounts.NONE)) {
      return "";
    }
    return Display.number(partitions.added())
        + " added, "
        + Display.number(partitions.replaced())
        + " replaced, "
        + Display.number(partitions.kept())
        + " kept"
        + (partitions.removed() == 0
            ? ""
            : ", " + Display.number(partitions.removed()) + " removed");
  }

  String status() {
    return failure == null ? "succeeded" : "failed";
  }

  BigDecimal seconds() {
    return BigDecimal.valueOf(Math.max(0, took.toMillis()), 3);
  }
}
