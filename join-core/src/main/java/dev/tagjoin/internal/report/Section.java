package dev.tagjoin.internal.report;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.tally.MatchStats;
import dev.tagjoin.result.JoinReport;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page says about one step. */
record Section(
    int number,
    String heading,
    List<String> options,
    List<String> warnings,
    List<String> nearMisses,
    List<Card> sides,
    List<Chart> charts) {
  private static final int MOST_BARS = 16;
  private static final long HOT_ANYWAY = 10_000;

  /**
   * One side.
   *
   * @param read empty if the step did not finish
   */
  record Card(
      String role,
      String name,
      List<String> paths,
      String size,
      String key,
      List<String> options,
      String read,
      List<Bar> parts,
      String passedOver,
      List<String> unmatchedKeys) {}

  record Chart(String title, List<Bar> bars) {}

  static Section of(ReportContent findings, int index) {
    ReportMetadata.Step step = findings.metadata().steps().get(index);
    Optional<JoinReport> counts = findings.step(index);
    boolean isChain = findings.metadata().steps().size() > 1;
    Operation operation = findings.metadata().operation();
    return new Section(
        index + 1,
        isChain
            ? "Step " + (index + 1) + ": " + Page.how(step)
            : operation == Operation.COMPARE || operation == Operation.MATCH
                ? "Inputs"
                : Page.capital(Page.how(step)),
        step.options(),
        counts.filter(unused -> isChain).map(JoinReport::warnings).orElse(List.of()),
        counts.map(JoinReport::nearMisses).orElse(List.of()).stream()
            .map(
                miss ->
                    Summary.hint(miss)
                        + " ("
                        + Display.count(miss.sampledKeys(), "sampled key")
                        + ")")
            .toList(),
        step.sides().stream()
            .map(
                side -> card(side, counts.map(done -> done.inputs().get(side.name())).orElse(null)))
            .toList(),
        counts.map(Section::charts).orElse(List.of()));
  }

  private static Card card(ReportMetadata.Side side, JoinReport.@Nullable Input rows) {
    return new Card(
        side.name(),
        Page.names(List.of(side)),
        side.paths().stream().map(Display::plain).toList(),
        side.bytes() == 0 ? "" : Display.size(side.bytes()),
        Display.list(side.key()),
        side.options(),
        rows == null ? "" : Display.count(rows.read(), "row"),
        rows == null ? List.of() : parts(rows),
        rows == null ? "" : passedOver(rows),
        rows == null ? List.of() : rows.unmatchedKeys().stream().map(Display::clip).toList());
  }

  private static List<Bar> parts(JoinReport.Input rows) {
    return Bar.drawn(
        Bar.of("kept", "matched", rows.matched(), rows.read(), rows.read()),
        Bar.of("unmatched", "unmatched", rows.unmatched(), rows.read(), rows.read()),
        Bar.of("null", "null key", rows.nullKey(), rows.read(), rows.read()),
        Bar.of("rejected", "rejected", rows.rejected(), rows.read(), rows.read()));
  }

  private static String passedOver(JoinReport.Input rows) {
    return Joiner.on(", ")
        .skipNulls()
        .join(
            rows.filtered() == 0 ? null : Display.count(rows.filtered(), "row") + " filtered out",
            rows.comments() == 0 ? null : Display.count(rows.comments(), "comment line"),
            rows.emptyRows() == 0 ? null : Display.count(rows.emptyRows(), "empty row"),
            Strings.emptyToNull(Summary.skipped(rows)));
  }

  private static List<Chart> charts(JoinReport step) {
    return Stream.of(changes(step), matches(step), hottest(step), reducers(step))
        .filter(chart -> !chart.bars().isEmpty())
        .toList();
  }

  private static boolean multiplies(JoinReport step) {
    return step.matchesPerRow().keySet().stream().anyMatch(matches -> matches > 1);
  }

  private static Chart changes(JoinReport step) {
    // Where left rows have several matches, the pairs are not counted.
    long pairs = multiplies(step) ? 0 : step.matchesPerRow().getOrDefault(1L, 0L);
    long most = step.changedColumns().values().stream().reduce(0L, Math::max);
    return new Chart(
        "Matched rows that differ, by column",
        step.changedColumns().entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(
                column ->
                    Bar.of(
                        "multiplied",
                        Display.clip(column.getKey()),
                        column.getValue(),
                        pairs,
                        most))
            .toList());
  }

  private static Chart matches(JoinReport step) {
    Map<Long, Long> classes = multiplies(step) ? step.matchesPerRow() : Map.of();
    long all = classes.values().stream().reduce(0L, Long::sum);
    long most = classes.values().stream().reduce(0L, Math::max);
    return new Chart(
        "Left rows by their number of matches",
        classes.entrySet().stream()
            .map(
                each ->
                    Bar.of(
                        "kept",
                        Display.number(each.getKey())
                            + (each.getKey() < 2
                                ? ""
                                : " to " + Display.number(2 * each.getKey() - 1)),
                        each.getValue(),
                        all,
                        most))
            .toList());
  }

  // The last of a full list stands for the many keys that it lacks, so a hot one must stand out
  // from it.
  private static Chart hottest(JoinReport step) {
    List<JoinReport.KeyCount> keys = step.hottestKeys();
    long least =
        keys.size() < MatchStats.HOT_KEYS
            ? 0
            : Math.min(HOT_ANYWAY, 2 * total(keys.get(keys.size() - 1)));
    return new Chart(
        "Hottest keys: rows in " + String.join(" + ", step.inputs().keySet()),
        keys.stream()
            .filter(key -> total(key) >= least && Collections.max(key.rows()) > 1)
            .map(
                key ->
                    Bar.of("kept", Display.clip(key.key()), total(key), 0, total(keys.get(0)))
                        .reading(String.join(" + ", Lists.transform(key.rows(), Display::number))))
            .toList());
  }

  private static long total(JoinReport.KeyCount key) {
    return key.rows().stream().reduce(0L, Long::sum);
  }

  // An even load is not worth a chart.
  private static Chart reducers(JoinReport step) {
    List<Long> rows = step.reducerInputRows();
    long all = rows.stream().reduce(0L, Long::sum);
    long most = rows.stream().reduce(0L, Math::max);
    boolean uneven = most * rows.size() > 1.25 * all;
    return new Chart(
        "Rows of the busiest of " + Display.count(rows.size(), "reducer"),
        IntStream.range(0, uneven ? rows.size() : 0)
            .boxed()
            .sorted(Comparator.<Integer, Long>comparing(rows::get).reversed())
            .limit(MOST_BARS)
            .map(reducer -> Bar.of("kept", "reducer " + reducer, rows.get(reducer), all, most))
            .toList());
  }
}
