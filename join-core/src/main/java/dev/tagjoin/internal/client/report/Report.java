package dev.tagjoin.internal.client.report;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.base.keys.KeyStyle;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.base.spec.Request;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.engine.tally.KeyRows;
import dev.tagjoin.internal.engine.tally.KeySample;
import dev.tagjoin.internal.engine.tally.LooseHash;
import dev.tagjoin.internal.engine.tally.SourceTally;
import dev.tagjoin.internal.engine.tally.Tally;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The values of a {@link JoinReport}. */
public record Report(
    JoinPlan plan,
    long outputRows,
    long shuffleBytes,
    long spilledBytes,
    List<Long> reducerInputRows,
    Map<String, JoinReport.Input> inputs,
    List<JoinReport.KeyCount> hottestKeys,
    Map<Long, Long> matchesPerRow,
    List<JoinReport.NearMiss> nearMisses,
    List<String> warnings)
    implements JoinReport {
  private static final int SHOWN_KEYS = 10;

  private record Counts(
      long read,
      long filtered,
      long rejected,
      long nullKey,
      long matched,
      long unmatched,
      List<String> unmatchedKeys)
      implements JoinReport.Input {}

  private record Hot(String key, List<Long> rows) implements JoinReport.KeyCount {}

  public static JoinReport of(Request request, JoinPlan plan, Tally total, long shuffleBytes) {
    JoinSpec join = request.join();
    Map<String, JoinReport.Input> inputs = new LinkedHashMap<>();
    for (int source = 0; source < join.size(); source++) {
      SourceTally rows = total.sources[source];
      inputs.put(
          join.name(source),
          new Counts(
              rows.read,
              rows.filtered,
              rows.rejected,
              rows.nullKey,
              rows.matched,
              rows.unmatched,
              shownKeys(rows.unmatchedKeys, join.keyStyle())));
    }
    List<JoinReport.KeyCount> hottest =
        total.matches.hottest.stream()
            .<JoinReport.KeyCount>map(
                hot ->
                    new Hot(join.keyStyle().show(hot.key()), List.copyOf(Longs.asList(hot.rows()))))
            .toList();
    return new Report(
        plan,
        total.outputRows,
        shuffleBytes,
        total.spilledBytes,
        List.copyOf(Longs.asList(total.reducerRows)),
        Collections.unmodifiableMap(inputs),
        hottest,
        histogram(total),
        NearMisses.find(join, total),
        warnings(request, total));
  }

  public static List<String> shownKeys(KeySample sample, KeyStyle style) {
    // Those with the smallest hashes are in the sample however the work was split.
    return sample.keys().stream()
        .sorted(Comparator.comparingLong(LooseHash::of))
        .limit(SHOWN_KEYS)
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

  private static List<String> warnings(Request request, Tally total) {
    JoinSpec join = request.join();
    List<String> warnings = new ArrayList<>(request.notes());
    KeyRows worst = total.matches.worstManyToMany;
    if (worst != null
        && !join.checks().manyToManyPlanned()
        && join.rule().yields() == MatchRule.Yield.COMBINATIONS
        && !join.rule().isPairwise()) {
      warnings.add(
          "Many-to-many: "
              + Display.count(total.matches.manyToManyKeys, "key")
              + " with several rows on more than one side, so rows multiply. "
              + Display.quoted(join.keyStyle().show(worst.key()))
              + " has "
              + Arrays.stream(worst.rows())
                  .filter(rows -> rows > 0)
                  .mapToObj(Display::number)
                  .collect(Collectors.joining(" x "))
              + " rows. If that is meant, say "
              + Setting.MANY_TO_MANY
              + ".");
    }
    if (total.badRow != null) {
      warnings.add(
          "Skipped "
              + Display.count(total.rejected(), "bad row")
              + ", such as one in "
              + Display.plain(total.badRow.file())
              + ": "
              + total.badRow.reason());
    }
    return warnings.stream().map(join.checks()::spell).toList();
  }

  @Override
  public String toJson() {
    return JsonReport.of(this);
  }

  @Override
  public String toHtml() {
    return HtmlReport.of(this);
  }

  @Override
  public String toString() {
    return Summary.of(this);
  }
}
