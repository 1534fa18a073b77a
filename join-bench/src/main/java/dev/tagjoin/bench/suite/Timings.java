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

/** What the suites that compare wall times share. */
final class Timings {

  private Timings() {}

  /** Returns the four compared workloads, less those that the filter leaves out. */
  static List<Dataset> datasets(Lab lab) throws IOException {
    List<Dataset> datasets = new ArrayList<>();
    for (Workload workload :
        List.of(Workload.NARROW, Workload.WIDE, Workload.SKEWED, Workload.SELECTIVE)) {
      lab.dataset(workload, 1).ifPresent(datasets::add);
    }
    return datasets;
  }

  /** Measures the trials of one dataset and adds their table. */
  static void compare(Lab lab, Page page, Dataset data, List<Trial> trials)
      throws IOException, InterruptedException {
    lab.measure(trials);
    page.heading(data.title());
    page.table("Runner", "Median, s", "Runs, s", "Peak resident, MB", "Shuffle, MB");
    for (Trial trial : trials) {
      Sample sample = lab.sample(trial);
      String chosen =
          trial.runner() == Runner.AUTO
              ? " (" + sample.report().path("strategy").asText("none") + ")"
              : "";
      page.row(
          trial.runner().label() + chosen,
          Page.figure("%.2f", sample.seconds()),
          sample.describeRuns(),
          Page.figure("%,.0f", sample.peakResidentBytes() / 1e6),
          Page.figure("%,.1f", sample.reported("shuffle_bytes") / 1e6));
    }
  }

  static Target ratio(Lab lab, Dataset data, Runner ours, Runner other, double limit) {
    return new Target(
        data.name() + ": " + ours.label() + " ÷ " + other.label(),
        lab.seconds(data, ours) / lab.seconds(data, other),
        limit);
  }
}
