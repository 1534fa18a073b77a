package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A five-row join, which is all overhead. */
final class StartupSuite {
  private StartupSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    Optional<Dataset> tiny = lab.dataset(Workload.TINY, 1);
    if (tiny.isPresent()) {
      Dataset data = tiny.get();
      Timings.compare(
          lab,
          page,
          data,
          lab.trials(
              data, Runner.AUTO, Runner.PACKED, Runner.DUCKDB, Runner.GENERIC, Runner.PLAIN));
      page.paragraph(
          "With default settings, Hadoop's client looks for the end of a job every five seconds. The GenericWritable row is the same job, tuned.");
      page.targets(List.of(Timings.ratio(lab, data, Runner.AUTO, Runner.PLAIN, 0.25)));
    }
  }
}
