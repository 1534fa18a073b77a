package dev.tagjoin.internal.report;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.ChainPlan;
import dev.tagjoin.internal.planner.Decision;
import dev.tagjoin.internal.tally.KeySample;
import dev.tagjoin.internal.tally.LooseHash;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.AppliedChanges;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.result.Reconciliation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values of a {@link JoinReport}.
 *
 * @param chain the steps, if there are several
 */
record Report(
    JoinPlan plan,
    long outputRows,
    long shuffleBytes,
    long spilledBytes,
    List<Long> reducerInputRows,
    Map<String, JoinReport.Input> inputs,
    List<JoinReport.KeyCount> hottestKeys,
    Map<Long, Long> matchesPerRow,
    List<JoinReport.NearMiss> nearMisses,
    List<String> warnings,
    List<JoinReport> chain,
    int jobs,
    Map<String, Long> changedColumns,
    Optional<Comparison> comparison,
    Optional<Reconciliation> reconciliation,
    Optional<AppliedChanges> applied,
    ReportMetadata metadata)
    implements JoinReport {
  private static final int SHOWN_KEYS = 10;

  private record Counts(
      long read,
      long filtered,
      long comments,
      long emptyRows,
      long rejected,
      long nullKey,
      long matched,
      long unmatched,
      List<String> unmatchedKeys,
      OptionalLong snapshot,
      long skippedFiles,
      long skippedBytes,
      long skippedRows)
      implements JoinReport.Input {}

  private record Hot(String key, List<Long> rows) implements JoinReport.KeyCount {}

  static Report of(Request request, List<StepResult> results, ReportMetadata metadata) {
    if (results.size() == 1) {
      return of(results.get(0), request.notes(), metadata);
    }
    List<JoinReport> steps = ofSteps(results, metadata);
    List<List<Decision>> plans = new ArrayList<>();
    Map<String, JoinReport.Input> inputs = new LinkedHashMap<>();
    List<String> warnings =
        new ArrayList<>(
            request.notes().stream().map(results.get(0).join().checks()::spell).toList());
    for (int index = 0; index < steps.size(); index++) {
      if (results.get(index).jobs() > 0) {
        plans.add(new ArrayList<>());
      }
      plans.get(plans.size() - 1).add(results.get(index).decision());
      Iterator<JoinReport.Input> counts =
          Iterables.skip(steps.get(index).inputs().values(), index == 0 ? 0 : 1).iterator();
      request.steps().get(index).inputs().forEach(input -> inputs.put(input.name(), counts.next()));
      String prefix = "Step " + (index + 1) + ": ";
      steps.get(index).warnings().forEach(warning -> warnings.add(prefix + warning));
    }
    JoinReport first = steps.get(0);
    JoinReport last = steps.get(steps.size() - 1);
    return new Report(
        ChainPlan.of(plans),
        last.outputRows(),
        steps.stream().mapToLong(JoinReport::shuffleBytes).sum(),
        steps.stream().mapToLong(JoinReport::spilledBytes).sum(),
        steps.stream()
            .map(JoinReport::reducerInputRows)
            .filter(rows -> !rows.isEmpty())
            .findFirst()
            .orElse(List.of()),
        Collections.unmodifiableMap(inputs),
        first.hottestKeys(),
        first.matchesPerRow(),
        steps.stream().flatMap(step -> step.nearMisses().stream()).toList(),
        List.copyOf(warnings),
        steps,
        steps.stream().mapToInt(JoinReport::jobs).sum(),
        last.changedColumns(),
        last.comparison(),
        last.reconciliation(),
        last.applied(),
        metadata);
  }

  private static Report of(StepResult step, List<String> notes, ReportMetadata metadata) {
    JoinSpec join = step.join();
    Tally total = step.total();
    Map<String, JoinReport.Input> inputs = new LinkedHashMap<>();
    for (int source = 0; source < join.size(); source++) {
      SourceTally rows = total.sources[source];
      ReportMetadata.Stored stored = metadata.storedOf(source);
      inputs.put(
          join.sources().get(source).name(),
          new Counts(
              rows.read,
              rows.filtered,
              rows.comments,
              rows.emptyRows,
              rows.rejected,
              rows.nullKey,
              rows.matched,
              rows.unmatched,
              shownKeys(rows.unmatchedKeys, join.keyStyle()),
              stored.snapshot(),
              stored.skipped().files(),
              stored.skipped().bytes(),
              rows.skipped));
    }
    List<JoinReport.KeyCount> hottest =
        total.matches.hottest.stream()
            .filter(hot -> join.keyStyle().hasKey())
            .<JoinReport.KeyCount>map(
                hot ->
                    new Hot(join.keyStyle().show(hot.key()), List.copyOf(Longs.asList(hot.rows()))))
            .toList();
    return new Report(
        step.decision(),
        total.outputRows,
        step.shuffleBytes(),
        total.spilledBytes,
        IntStream.range(0, step.decision().reducers())
            .mapToObj(reducer -> total.reducerRows.getOrDefault(reducer, 0L))
            .toList(),
        Collections.unmodifiableMap(inputs),
        hottest,
        total.matches.countsPartners ? histogram(total) : Map.of(),
        NearMisses.find(join, total),
        Stream.concat(notes.stream(), Warnings.of(step).stream())
            .map(join.checks()::spell)
            .toList(),
        List.of(),
        step.jobs(),
        total.changes.rowsByColumn(),
        Optional.ofNullable(metadata.details().compared())
            .map(columns -> Differences.of(step, columns)),
        Optional.ofNullable(step.reconciliation()),
        metadata.operation().is(Operation.Use.REWRITES)
            ? Optional.of(Applied.of(total, metadata.details()))
            : Optional.empty(),
        metadata);
  }

  static List<JoinReport> ofSteps(List<StepResult> results, ReportMetadata metadata) {
    return IntStream.range(0, results.size())
        .<JoinReport>mapToObj(index -> of(results.get(index), List.of(), metadata.only(index)))
        .toList();
  }

  @Override
  public JoinReport.Partitions partitions() {
    return metadata.partitions();
  }

  @Override
  public OptionalLong snapshot() {
    return metadata.snapshot();
  }

  ReportContent findings() {
    return new ReportContent(metadata, steps(), this);
  }

  @Override
  public List<JoinReport> steps() {
    return chain.isEmpty() ? List.of(this) : chain;
  }

  static List<String> shownKeys(KeySample sample, KeyStyle style) {
    // Those with the smallest hashes are in the sample however the work was split.
    return sample.keys().stream()
        .sorted(Comparator.comparingLong(LooseHash::of))
        .limit(!style.hasKey() ? 0 : SHOWN_KEYS)
        .map(style::show)
        .sorted()
        .toList();
  }

  private static Map<Long, Long> histogram(Tally total) {
    Map<Long, Long> classes = new LinkedHashMap<>();
    classes.put(0L, total.sources[0].lone());
    for (int bit = 0; bit < Long.SIZE - 1; bit++) {
      classes.put(1L << bit, total.matches.fanOut[bit]);
    }
    classes.values().removeIf(rows -> rows == 0);
    return Collections.unmodifiableMap(classes);
  }

  @Override
  public String toJson() {
    return JsonReport.of(findings());
  }

  @Override
  public String toHtml() {
    return HtmlReport.of(findings());
  }

  @Override
  public String toString() {
    return Summary.of(this);
  }
}
