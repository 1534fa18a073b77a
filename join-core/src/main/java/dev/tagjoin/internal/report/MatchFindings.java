package dev.tagjoin.internal.report;

import dev.tagjoin.internal.plan.Rules;
import dev.tagjoin.internal.tally.Pairs;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.result.Reconciliation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of a {@link Reconciliation}. */
public record MatchFindings(List<Reconciliation.Rule> rules, Leftovers left, Leftovers right)
    implements Reconciliation {
  private static final int SHOWN = 50;

  private record Counted(List<String> options, long pairs, long ties)
      implements Reconciliation.Rule {}

  private record Side(long count, List<String> columns, List<Leftover> first, long searched)
      implements Leftovers {}

  private record Lone(List<@Nullable String> values, Optional<Miss> nearestMiss)
      implements Leftover {}

  /** Returns the results of each rule's jobs as that of one step, whose plan is the first job's. */
  public static StepResult merge(Rules rules, List<List<StepResult>> byRule) {
    List<StepResult> jobs = byRule.stream().flatMap(List::stream).toList();
    StepResult first = jobs.get(0);
    List<Reconciliation.Rule> applied = new ArrayList<>();
    List<String> reasons = new ArrayList<>();
    for (List<StepResult> own : byRule) {
      applied.add(
          new Counted(
              rules.all().get(applied.size()).settings().stream()
                  .map(first.join().checks()::spell)
                  .toList(),
              own.stream().mapToLong(job -> job.total().pairs.made).sum(),
              own.stream().mapToLong(job -> job.total().pairs.ties).sum()));
      for (int job = 0; job < own.size(); job++) {
        String prefix =
            "Rule " + applied.size() + (job == 0 ? ". " : ", the rows between its ranges. ");
        own.get(job).decision().reasons().forEach(reason -> reasons.add(prefix + reason));
      }
    }
    Tally total = first.total();
    Tally last = jobs.get(jobs.size() - 1).total();
    long pairs = applied.stream().mapToLong(Reconciliation.Rule::pairs).sum();
    for (SourceTally side : total.sources) {
      side.matched = pairs;
      side.nullKey = 0;
      side.unmatched = side.read - side.rejected - pairs;
    }
    total.matches.addLeftRows(pairs, 1);
    total.outputRows = last.outputRows;
    total.spilledBytes = jobs.stream().mapToLong(job -> job.total().spilledBytes).sum();
    NearestMisses misses = new NearestMisses(rules, last.pairs, first.join().checks());
    IntFunction<Leftovers> leftovers =
        source -> {
          List<Pairs.Leftover> kept = last.pairs.leftovers(source);
          List<Leftover> shown =
              IntStream.range(0, Math.min(SHOWN, kept.size()))
                  .<Leftover>mapToObj(
                      row -> new Lone(kept.get(row).shown(), misses.of(source, row)))
                  .toList();
          return new Side(
              total.sources[source].unmatched, rules.shown().get(source), shown, kept.size());
        };
    return new StepResult(
        first.join(),
        first.decision().withReasons(reasons),
        total,
        jobs.stream().mapToLong(StepResult::shuffleBytes).sum(),
        jobs.size(),
        new MatchFindings(applied, leftovers.apply(0), leftovers.apply(1)));
  }

  @Override
  public long pairs() {
    return rules.stream().mapToLong(Reconciliation.Rule::pairs).sum();
  }

  @Override
  public long ties() {
    return rules.stream().mapToLong(Reconciliation.Rule::ties).sum();
  }
}
