package dev.tagjoin.bench.suite;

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

/** Ten times the rows in the same heap, and joins by order on many reducers. */
final class ScalingSuite {
  static final String BALANCE = "rows of the busiest ÷ the mean of 16 reducers";

  private ScalingSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Target> targets = new ArrayList<>();
    for (Dataset small :
        lab.datasets(0.1, Workload.NARROW, Workload.WIDE, Workload.ASOF, Workload.RANGE)) {
      Dataset large = lab.datasets(1, small.workload()).get(0);
      lab.measure(List.of(new Trial(small, Runner.AUTO), new Trial(large, Runner.AUTO)));
      double growth = lab.seconds(large, Runner.AUTO) / lab.seconds(small, Runner.AUTO);
      targets.add(Figures.target(large, "time for ten times the rows", growth, 12));
    }
    for (Dataset data : lab.datasets(0.1, Workload.KEYLESS, Workload.RANGE)) {
      Sample sample = lab.measureOnce(new Trial(data, Runner.AUTO).withOptions("--reducers", "16"));
      targets.add(Figures.target(data, BALANCE, sample.imbalance(), 1.5));
    }
    page.targets(targets);
  }
}
