package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Ten times the rows in the same heap. */
final class ScalingSuite {
  private ScalingSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Target> targets = new ArrayList<>();
    for (Workload workload : List.of(Workload.NARROW, Workload.WIDE)) {
      Optional<Dataset> tenth = lab.dataset(workload, 0.1);
      if (tenth.isEmpty()) {
        continue;
      }
      Dataset small = tenth.get();
      Dataset large = lab.dataset(workload, 1).orElseThrow();
      for (Dataset data : List.of(small, large)) {
        Timings.compare(lab, page, data, lab.trials(data, Runner.PACKED, Runner.SORTED));
      }
      for (Runner runner : List.of(Runner.PACKED, Runner.SORTED)) {
        targets.add(
            new Target(
                runner.label() + ": " + large.name() + " ÷ " + small.name(),
                lab.seconds(large, runner) / lab.seconds(small, runner),
                12));
      }
    }
    page.paragraph("Start-up is part of both times, which flatters the ratio at small scales.");
    page.targets(targets);
  }
}
