package dev.tagjoin.internal.report;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.result.Reconciliation;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the page of a match shows, as text. Whatever is empty is left out.
 *
 * @param run what the page of any run has
 * @param sides those that have leftovers
 */
record MatchPage(Page run, Verdict verdict, List<Rule> rules, String ties, List<Side> sides) {
  private static final int SHOWN_CHARACTERS = 200;

  /** A rule, whose bar has its pairs. */
  record Rule(int number, List<String> options, Bar pairs, String ties) {}

  /** The leftovers of a side, with sentences on how many are shown and were searched. */
  record Side(String role, String name, String count, String notes, List<Row> rows) {}

  /** A leftover. Its list of misses has the nearest one, or none. */
  record Row(List<Cell> cells, List<Miss> misses) {}

  record Miss(int rule, String reason, List<Cell> cells) {}

  record Cell(String column, ShownValue value) {}

  static MatchPage of(ReportContent findings, Reconciliation found) {
    Page run = Page.of(findings);
    List<ReportMetadata.Side> sides = findings.metadata().steps().get(0).sides();
    return new MatchPage(
        run,
        verdict(found, run),
        IntStream.range(0, found.rules().size()).mapToObj(index -> rule(found, index)).toList(),
        found.ties() == 0 ? "" : Display.count(found.ties(), "pair"),
        Stream.of(
                side("left", sides.get(0), found.left(), found.right()),
                side("right", sides.get(1), found.right(), found.left()))
            .filter(side -> !side.rows().isEmpty())
            .toList());
  }

  private static Verdict verdict(Reconciliation found, Page run) {
    boolean isClean = found.left().count() + found.right().count() + found.ties() == 0;
    return new Verdict(
        !run.failure().isEmpty() ? Verdict.BAD : isClean ? Verdict.GOOD : Verdict.DOUBTFUL,
        isClean || !run.failure().isEmpty() ? run.status() : "review",
        MatchSummary.verdict(found),
        "",
        List.of(
            Verdict.Count.of(found.pairs() == 1 ? "pair" : "pairs", found.pairs()),
            Verdict.Count.of("of them tied", found.ties()),
            Verdict.Count.of("left only", found.left().count()),
            Verdict.Count.of("right only", found.right().count())));
  }

  private static Rule rule(Reconciliation found, int index) {
    Reconciliation.Rule rule = found.rules().get(index);
    return new Rule(
        index + 1,
        rule.options(),
        Bar.of("kept", "", rule.pairs(), found.pairs(), found.pairs()),
        Display.number(rule.ties()));
  }

  private static Side side(
      String role,
      ReportMetadata.Side input,
      Reconciliation.Leftovers own,
      Reconciliation.Leftovers other) {
    String shown =
        own.first().size() < own.count()
            ? Message.of("These are the first %d. ", own.first().size())
            : "";
    String searched =
        other.searched() < other.count()
            ? Message.of(
                "Only the first %d of the other side's %d leftovers were searched, so a nearer"
                    + " miss may exist.",
                other.searched(), other.count())
            : "";
    return new Side(
        role,
        Page.names(List.of(input)),
        Display.count(own.count(), "row"),
        (shown + searched).strip(),
        own.first().stream().map(row -> row(row, own.columns(), other.columns())).toList());
  }

  private static Row row(Reconciliation.Leftover row, List<String> own, List<String> other) {
    return new Row(
        cells(own, row.values()),
        row.nearestMiss().stream()
            .map(
                miss ->
                    new Miss(
                        miss.rule(), Display.plain(miss.reason()), cells(other, miss.values())))
            .toList());
  }

  private static List<Cell> cells(List<String> columns, List<@Nullable String> values) {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> new Cell(Display.clip(columns.get(index)), shown(values.get(index))))
        .toList();
  }

  private static ShownValue shown(@Nullable String value) {
    return ShownValue.of(value == null ? null : Display.clip(value, SHOWN_CHARACTERS));
  }
}
