package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.BarChart;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** tagjoin against DuckDB, Spark and a GenericWritable job. */
final class PeersSuite {
  private PeersSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    BarChart chart = new BarChart("Wall time of the whole process; shorter is better");
    List<Target> targets = new ArrayList<>();
    page.paragraph("![Wall times](peers.svg)");
    for (Dataset data : Timings.datasets(lab)) {
      // Every strategy runs here, so that the planner suite reuses runs that were interleaved.
      List<Trial> trials = new ArrayList<>(PlannerSuite.strategies(lab, data));
      if (data.workload() == Workload.NARROW) {
        trials.addAll(lab.trials(data, Runner.LIBRARY, Runner.LIBRARY_PLAIN));
      }
      trials.addAll(lab.trials(data, Runner.DUCKDB, Runner.GENERIC, Runner.SPARK));
      Timings.compare(lab, page, data, trials);
      chart.addGroup(
          data.title(),
          trials.stream()
              .map(Trial::runner)
              .map(
                  runner ->
                      new BarChart.Bar(
                          runner.label(), lab.seconds(data, runner), runner.isTagjoin()))
              .toList());
      targets.addAll(targets(lab, data));
    }
    page.targets(targets);
    Files.writeString(lab.settings().output().resolve("peers.svg"), chart.toSvg());
  }

  private static List<Target> targets(Lab lab, Dataset data) {
    boolean narrow = data.workload() == Workload.NARROW;
    if (!narrow && data.workload() != Workload.WIDE) {
      return List.of();
    }
    return List.of(
        Timings.ratio(lab, data, Runner.PACKED, Runner.DUCKDB, narrow ? 1.25 : 1),
        Timings.ratio(lab, data, Runner.PACKED, Runner.GENERIC, narrow ? 1.0 / 6 : 1.0 / 3),
        Timings.ratio(lab, data, Runner.PACKED, Runner.SPARK, 0.2),
        Timings.ratio(lab, data, Runner.SORTED, Runner.GENERIC, 0.75),
        Timings.ratio(lab, data, Runner.LIBRARY, Runner.PACKED, 2));
  }
}
