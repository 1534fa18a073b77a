package dev.tagjoin.internal.report;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.result.AppliedChanges;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.JoinReport;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the page's template shows, as text. Whatever is empty is left out. */
record Page(
    String title,
    String status,
    String failure,
    boolean stopped,
    List<Fact> facts,
    List<String> options,
    List<Rule> checks,
    List<String> warnings,
    List<ColumnCard> columns,
    List<StepFlow> flow,
    List<Section> steps,
    List<String> plan) {

  record Fact(String label, String text) {}

  /** A check in words. */
  record Rule(String status, String rule, String found) {}

  static Page of(ReportContent findings) {
    ReportMetadata metadata = findings.metadata();
    JoinReport whole = findings.whole();
    boolean isChain = metadata.steps().size() > 1;
    ReportMetadata.Step first = metadata.steps().get(0);
    String title =
        metadata.operation() == Operation.COMPARE || metadata.operation() == Operation.MATCH
            ? (metadata.operation() == Operation.MATCH ? "Match of " : "Diff of ")
                + names(first.sides())
            : metadata.operation().is(Operation.Use.REWRITES)
                ? Message.of(
                    "Changes of %s applied to %s",
                    names(first.sides().subList(1, 2)), names(first.sides().subList(0, 1)))
                : isChain
                    ? Message.of(
                        "Chain of %s joins from %s",
                        metadata.steps().size(), names(first.sides().subList(0, 1)))
                    : capital(first.outline().title()) + " of " + names(first.sides());
    List<Section> steps =
        IntStream.range(0, metadata.steps().size())
            .mapToObj(index -> Section.of(findings, index))
            .toList();
    List<String> warnings =
        whole == null
            ? List.of()
            : whole.warnings().stream()
                .filter(warning -> !isChain || !warning.matches("(?s)Step \\d+: .*"))
                .toList();
    return new Page(
        title,
        metadata.status(),
        Strings.nullToEmpty(metadata.failure()),
        whole == null,
        facts(metadata, whole),
        metadata.options(),
        metadata.checks().stream().map(check -> rule(check, metadata)).toList(),
        warnings,
        Optional.ofNullable(whole)
            .flatMap(JoinReport::comparison)
            .map(ColumnCard::of)
            .orElse(List.of()),
        StepFlow.of(findings),
        steps,
        whole == null ? List.of() : plan(whole));
  }

  private static List<Fact> facts(ReportMetadata metadata, @Nullable JoinReport whole) {
    String result =
        whole == null || metadata.failure() != null
            ? "None was written"
            : Display.count(whole.outputRows(), "row")
                + (metadata.result().isEmpty() ? "" : " in " + Display.plain(metadata.result()));
    Duration took = metadata.took();
    // The page of a diff starts with its findings, so its facts need not repeat them.
    Optional<Comparison> found =
        Optional.ofNullable(whole)
            .filter(unused -> metadata.operation() != Operation.COMPARE)
            .flatMap(JoinReport::comparison);
    Optional<AppliedChanges> applied = Optional.ofNullable(whole).flatMap(JoinReport::applied);
    return List.of(
        new Fact("Result", result),
        new Fact("Committed snapshot", metadata.snapshotInWords()),
        new Fact("Partitions", metadata.partitionsInWords()),
        new Fact("Verdict", found.map(Differences::verdict).orElse("")),
        new Fact(
            "Rows",
            found.map(Differences::rowsInWords).or(() -> applied.map(Applied::inWords)).orElse("")),
        new Fact("Not compared", found.map(Differences::uncomparedInWords).orElse("")),
        new Fact("Not used", applied.map(done -> Display.list(done.unusedColumns())).orElse("")),
        new Fact(
            "Started",
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
                .format(metadata.started().atOffset(ZoneOffset.UTC))),
        new Fact(
            "Took",
            took.toMinutes() == 0
                ? metadata.seconds().setScale(1, RoundingMode.UP) + " s"
                : took.toMinutes() + " min " + took.toSecondsPart() + " s"));
  }

  private static Rule rule(Check check, ReportMetadata metadata) {
    boolean isChain = metadata.steps().size() > 1;
    String limit = Display.number(requireNonNullElse(check.limit(), 0L));
    String rule =
        switch (check.name()) {
          case Checks.UNIQUE ->
              (metadata.steps().get(check.step() - 1).outline().hasAxis()
                      ? "No row has two partners in "
                      : "No key repeats in ")
                  + check.input();
          case Checks.MAX_UNMATCHED ->
              "Rows of " + check.input() + " without a partner: at most " + limit;
          case Checks.MAX_OUTPUT_ROWS -> "Rows of the result: at most " + limit;
          default -> "Bad rows: at most " + limit;
        };
    Long found = check.found();
    return new Rule(
        Display.name(check.status()),
        (isChain && check.step() > 0 ? "Step " + check.step() + ". " : "") + rule,
        found == null ? "" : "found " + Display.number(found));
  }

  private static List<String> plan(JoinReport whole) {
    List<String> lines = new ArrayList<>(whole.plan().toString().lines().toList());
    if (whole.shuffleBytes() > 0) {
      lines.add("Shuffled " + Display.size(whole.shuffleBytes()) + ".");
    }
    if (whole.spilledBytes() > 0) {
      lines.add("Spilled " + Display.size(whole.spilledBytes()) + ".");
    }
    return lines;
  }

  /** What a reader knows these sides by: a file's name, or else the source's. */
  static String names(List<ReportMetadata.Side> sides) {
    List<String> names =
        sides.stream()
            .map(
                side ->
                    side.input().isEmpty()
                        ? "the result so far"
                        : Display.clip(
                            side.paths().size() != 1 || side.paths().get(0).equals("-")
                                ? side.input()
                                : side.paths()
                                    .get(0)
                                    .replaceFirst("(?s)^[^*?{\\[]*/(?=[^/*?{\\[]+(/|$))", "")))
            .toList();
    return names.size() < 2
        ? String.join("", names)
        : String.join(", ", names.subList(0, names.size() - 1))
            + " and "
            + Iterables.getLast(names);
  }

  /** Says how a step joins, as in "left join on customer = id". */
  static String how(ReportMetadata.Step step) {
    List<String> keys =
        step.sides().stream()
            .map(side -> Display.list(side.key()))
            .filter(key -> !key.isEmpty())
            .distinct()
            .toList();
    return step.outline().title() + (keys.isEmpty() ? "" : " on " + String.join(" = ", keys));
  }

  static String capital(String text) {
    return Ascii.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
