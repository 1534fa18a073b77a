package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Layout;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.ClusterRun;
import dev.tagjoin.bench.run.ClusterRunner;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Outcome;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Shuffles on YARN, by the figures that carry over to many machines. Each join runs once. */
final class YarnSuite {
  // Skew shows only among several reducers.
  private static final int REDUCERS_FOR_SKEW = 4;

  private YarnSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Dataset> datasets =
        lab.datasets(1, Workload.NARROW, Workload.WIDE, Workload.PARQUET, Workload.SKEWED);
    List<Target> targets = new ArrayList<>();
    page.table(
        "Workload",
        "Engine",
        "CPU s, containers",
        "client",
        "servers",
        "Shuffle, MB",
        "Peak container, MB",
        "Tasks",
        "Busiest ÷ mean reducer");
    try (ClusterRunner cluster = new ClusterRunner(lab)) {
      ClusterRun fewRows = cluster.run(new Trial(lab.fiveRows(), Runner.PACKED), 0);
      addRow(page, lab.fiveRows(), Runner.AUTO, fewRows);
      for (Dataset data : datasets) {
        int reducers = data.workload() == Workload.SKEWED ? REDUCERS_FOR_SKEW : 0;
        Runner strategy = data.workload() == Workload.NARROW ? Runner.PACKED : Runner.AUTO;
        ClusterRun ours = cluster.run(new Trial(data, strategy), reducers);
        addRow(page, data, Runner.AUTO, ours);
        targets.add(
            Figures.target(
                data,
                "start-up's share of tagjoin's CPU seconds",
                ours.startUpShare(fewRows),
                0.25));
        for (Runner peer : peers(data)) {
          ClusterRun theirs = cluster.run(new Trial(data, peer), reducers);
          addRow(page, data, peer, theirs);
          targets.add(
              Figures.target(
                  data,
                  "CPU seconds, tagjoin ÷ " + peer.label(),
                  ours.cpuSeconds() / theirs.cpuSeconds(),
                  0.33));
        }
      }
    }
    page.paragraph(
        "Two node managers hold four containers, each with a heap of 1 GiB. The servers are HDFS and"
            + " YARN, which also serve MapReduce's shuffle. Start-up is what a master and a task use"
            + " for five rows. Its share falls with --scale only until the rows need further tasks.");
    page.targets(targets);
  }

  private static List<Runner> peers(Dataset data) {
    return data.workload().layout() == Layout.PIPES
        ? List.of(Runner.SPARK, Runner.GENERIC)
        : List.of(Runner.SPARK);
  }

  private static void addRow(Page page, Dataset data, Runner engine, ClusterRun run) {
    if (run.outcome() != Outcome.VERIFIED) {
      page.row(data.name(), engine.label(), run.outcome().toString());
      return;
    }
    page.row(
        data.name(),
        engine.label(),
        Page.figure("%.1f", run.cpuSeconds()),
        Page.figure("%.1f", run.usage().clientSeconds()),
        Page.figure("%.1f", run.usage().serverSeconds()),
        Page.figure("%,.0f", run.shuffleBytes() / 1e6),
        Page.figure("%,.0f", run.peakResidentBytes() / 1e6),
        Long.toString(run.tasks()),
        Page.figure("%.2f", run.imbalance()));
  }
}
