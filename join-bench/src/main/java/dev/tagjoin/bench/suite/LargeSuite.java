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
import java.util.stream.Stream;

/** Two inputs of which neither fits in the heap. DuckDB gets the same limit; Polars has none. */
final class LargeSuite {
  private static final int HEAP_MEGABYTES = 1024;

  private LargeSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Target> targets = new ArrayList<>();
    page.table("Workload", "tagjoin, 1 GiB heap", "DuckDB, 1 GiB limit", "Polars, no limit");
    for (Dataset data : lab.datasets(1, Workload.LARGE, Workload.LARGE_PARQUET)) {
      Trial ours = inSmallHeap(data);
      List<Trial> trials = Stream.concat(Stream.of(ours), Figures.peers(ours).stream()).toList();
      lab.measure(trials);
      page.row(Figures.times(lab, data, trials));
      double limit = data.workload() == Workload.LARGE ? 0.5 : 0.8;
      targets.add(
          Figures.target(data, Figures.OVER_FASTER_PEER, Figures.overFasterPeer(lab, ours), limit));
      targets.add(
          Figures.target(
              data, "time for ten times the rows, less start-up", growth(lab, ours), 12));
    }
    page.targets(targets);
    HeapSuite.run(lab, page, 256, lab.datasets(1, Workload.LARGE, Workload.LARGE_PARQUET));
    HeapSuite.run(lab, page, 512, lab.datasets(10, Workload.PARQUET));
  }

  /** Start-up is the time for the same join of a few hundred rows. */
  private static double growth(Lab lab, Trial whole) throws IOException, InterruptedException {
    Workload workload = whole.dataset().workload();
    Trial tenth = inSmallHeap(lab.datasets(0.1, workload).get(0));
    Trial few = inSmallHeap(lab.datasets(0.00002 / lab.settings().scale(), workload).get(0));
    lab.measure(List.of(tenth, few));
    double startUp = lab.sample(few).seconds();
    return (lab.sample(whole).seconds() - startUp) / (lab.sample(tenth).seconds() - startUp);
  }

  private static Trial inSmallHeap(Dataset data) {
    return new Trial(data, Runner.AUTO).withHeap(HEAP_MEGABYTES);
  }
}
