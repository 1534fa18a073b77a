package dev.tagjoin.bench.suite;

import com.google.common.collect.ObjectArrays;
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
import java.util.List;
import java.util.stream.Stream;

/** The default command against each forced strategy, and what pruning and skew handling achieve. */
final class PlannerSuite {
  private static final Runner[] FORCED = {Runner.PACKED, Runner.SORTED, Runner.BROADCAST};
  private static final Runner[] ALL = ObjectArrays.concat(Runner.AUTO, FORCED);

  private PlannerSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Target> targets = new ArrayList<>();
    page.table(ObjectArrays.concat(Figures.headings(ALL), "Chosen"));
    for (Dataset data :
        lab.datasets(1, Workload.NARROW, Workload.WIDE, Workload.SKEWED, Workload.SELECTIVE)) {
      boolean againstJob = data.workload() == Workload.NARROW || data.workload() == Workload.WIDE;
      lab.measure(lab.trials(data, againstJob ? ObjectArrays.concat(ALL, Runner.GENERIC) : ALL));
      String chosen = lab.sample(data, Runner.AUTO).report().path("strategy").asText("n/a");
      page.row(ObjectArrays.concat(Figures.times(lab, data, ALL), chosen));
      double fastest =
          Stream.of(FORCED)
              .mapToDouble(runner -> lab.seconds(data, runner))
              .filter(Double::isFinite)
              .min()
              .orElse(Double.NaN);
      targets.add(
          Figures.target(
              data,
              "tagjoin ÷ the fastest forced strategy",
              lab.seconds(data, Runner.AUTO) / fastest,
              1.15));
      if (againstJob) {
        targets.add(Figures.ratio(lab, data, Runner.SORTED, Runner.GENERIC, 0.75));
      }
    }
    page.table("With `packed`", "Off", "On");
    for (Dataset data : lab.datasets(1, Workload.SELECTIVE)) {
      double off = packed(lab, data, "--bloom", "off").reported("shuffle_bytes") / 1e6;
      double on = packed(lab, data, "--bloom", "on").reported("shuffle_bytes") / 1e6;
      page.row(
          "Bloom pruning: shuffle on selective, MB",
          Page.figure("%,.1f", off),
          Page.figure("%,.1f", on));
      targets.add(Figures.target(data, "shuffle with ÷ without pruning", on / off, 0.1));
    }
    for (Dataset data : lab.datasets(1, Workload.HOT)) {
      double off = packed(lab, data, "--reducers", "16", "--skew", "off").imbalance();
      double on = packed(lab, data, "--reducers", "16", "--skew", "auto").imbalance();
      page.row(
          "Skew handling: " + ScalingSuite.BALANCE + ", on hot",
          Page.figure("%.2f", off),
          Page.figure("%.2f", on));
      targets.add(Figures.target(data, ScalingSuite.BALANCE, on, 1.5));
    }
    page.targets(targets);
  }

  private static Sample packed(Lab lab, Dataset data, String... options)
      throws IOException, InterruptedException {
    return lab.measureOnce(new Trial(data, Runner.PACKED).withOptions(options));
  }
}
