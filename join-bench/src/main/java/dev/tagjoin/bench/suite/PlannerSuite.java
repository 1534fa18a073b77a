package dev.tagjoin.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Sample;
import dev.tagjoin.bench.run.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** {@code auto} against each forced strategy, and what pruning and skew handling achieve. */
final class PlannerSuite {
  private static final int REDUCERS = 16;

  private PlannerSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Target> targets = new ArrayList<>();
    for (Dataset data : Timings.datasets(lab)) {
      List<Trial> trials = strategies(lab, data);
      Timings.compare(lab, page, data, trials);
      trials.stream()
          .map(Trial::runner)
          .filter(runner -> runner != Runner.AUTO && !Double.isNaN(lab.seconds(data, runner)))
          .min(Comparator.comparingDouble(runner -> lab.seconds(data, runner)))
          .ifPresent(fastest -> targets.add(Timings.ratio(lab, data, Runner.AUTO, fastest, 1.15)));
    }
    if (lab.settings().includes(Runner.PACKED)) {
      for (Dataset data : lab.dataset(Workload.SELECTIVE, 1).stream().toList()) {
        targets.add(pruning(lab, page, new Trial(data, Runner.PACKED)));
      }
      for (Dataset data : lab.dataset(Workload.HOT, 1).stream().toList()) {
        targets.add(skew(lab, page, new Trial(data, Runner.PACKED)));
      }
    }
    page.targets(targets);
  }

  static List<Trial> strategies(Lab lab, Dataset data) {
    return lab.trials(data, Runner.AUTO, Runner.PACKED, Runner.SORTED, Runner.BROADCAST);
  }

  private static Target pruning(Lab lab, Page page, Trial packed)
      throws IOException, InterruptedException {
    double off = lab.measureOnce(packed.withOptions("--bloom", "off")).reported("shuffle_bytes");
    double on = lab.measureOnce(packed.withOptions("--bloom", "on")).reported("shuffle_bytes");
    page.heading("Bloom pruning: packed on " + packed.data().title());
    page.table("Shuffle bytes, `--bloom off`", "Shuffle bytes, `--bloom on`");
    page.row(Page.figure("%,.0f", off), Page.figure("%,.0f", on));
    return new Target(packed.data().name() + ": shuffle with ÷ without pruning", on / off, 0.1);
  }

  private static Target skew(Lab lab, Page page, Trial packed)
      throws IOException, InterruptedException {
    double off = imbalance(lab, packed, "off");
    double auto = imbalance(lab, packed, "auto");
    page.heading("Skew: packed with " + REDUCERS + " reducers on " + packed.data().title());
    page.table("Busiest ÷ mean reducer, `--skew off`", "Busiest ÷ mean reducer, `--skew auto`");
    page.row(Page.figure("%.2f", off), Page.figure("%.2f", auto));
    return new Target(packed.data().name() + ": rows of the busiest ÷ the mean reducer", auto, 1.5);
  }

  private static double imbalance(Lab lab, Trial packed, String skew)
      throws IOException, InterruptedException {
    Sample sample =
        lab.measureOnce(
            packed.withOptions("--reducers", Integer.toString(REDUCERS), "--skew", skew));
    DoubleSummaryStatistics rows =
        Streams.stream(sample.report().path("reducer_input_rows"))
            .mapToDouble(JsonNode::asDouble)
            .summaryStatistics();
    return rows.getCount() == 0 ? Double.NaN : rows.getMax() / rows.getAverage();
  }
}
