package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Conditions against the peers, {@code match} against a full join, and the cost of causes. */
final class MatchingSuite {
  private static final int SMALL_HEAP_MEGABYTES = 256;

  private final Lab lab;
  private final Page page;
  private final List<Target> targets = new ArrayList<>();

  private MatchingSuite(Lab lab, Page page) {
    this.lab = lab;
    this.page = page;
  }

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    MatchingSuite suite = new MatchingSuite(lab, page);
    page.paragraph("Seconds, with the peak resident MB in brackets.");
    suite.conditions();
    suite.matches();
    suite.equalAmounts();
    suite.causes();
    page.targets(suite.targets);
  }

  private void conditions() throws IOException, InterruptedException {
    page.table("Workload", "tagjoin", "DuckDB", "Polars", "DuckDB, plain SQL");
    for (Dataset data : lab.datasets(1, Workload.range(Workload.IF, Workload.NEAR_CSV))) {
      Trial ours = new Trial(data, Runner.AUTO);
      Trial duckDb = new Trial(data, Runner.DUCKDB);
      Trial polars = new Trial(data, Runner.POLARS);
      measure(data, List.of(ours, duckDb, polars, duckDb.withOptions(Trial.PLAIN_SQL)));
      double ratio = Figures.overFasterPeer(lab, ours);
      targets.add(Figures.target(data, Figures.OVER_FASTER_PEER, ratio, 1));
    }
  }

  private void matches() throws IOException, InterruptedException {
    page.table("Workload", "tagjoin", "Its full join on the first rule's key");
    for (Dataset data : lab.datasets(1, Workload.MATCH, Workload.MATCH_CSV)) {
      Dataset join =
          Dataset.in(
              lab.settings().data(),
              data.workload() == Workload.MATCH ? Workload.FULL_JOIN : Workload.FULL_JOIN_CSV,
              lab.settings().scale());
      measure(data, List.of(new Trial(data, Runner.AUTO), new Trial(join, Runner.AUTO)));
      double ratio = lab.seconds(data, Runner.AUTO) / lab.seconds(join, Runner.AUTO);
      targets.add(Figures.target(data, "tagjoin ÷ its full join", ratio, 3));
    }
  }

  private void equalAmounts() throws IOException, InterruptedException {
    List<Dataset> datasets = lab.datasets(1, Workload.EQUAL_AMOUNTS, Workload.EQUAL_AMOUNTS_CSV);
    page.table(Figures.headings(Runner.AUTO));
    for (Dataset data : datasets) {
      measure(data, lab.trials(data, Runner.AUTO));
    }
    HeapSuite.run(lab, page, SMALL_HEAP_MEGABYTES, datasets);
  }

  private void causes() throws IOException, InterruptedException {
    page.table(Figures.headings(Runner.AUTO, Runner.EARLIER));
    for (Dataset data :
        lab.datasets(1, Workload.range(Workload.FEW_DIFFER, Workload.ALL_DIFFER_CSV))) {
      measure(data, lab.trials(data, Runner.AUTO, Runner.EARLIER));
      targets.add(Figures.ratio(lab, data, Runner.AUTO, Runner.EARLIER, 1.1));
    }
  }

  /** Measures the trials, and adds a row of their times. */
  private void measure(Dataset data, List<Trial> trials) throws IOException, InterruptedException {
    lab.measure(trials);
    page.row(Figures.times(lab, data, trials));
  }
}
