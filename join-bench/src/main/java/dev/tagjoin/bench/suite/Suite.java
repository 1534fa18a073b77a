package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** The suites, in the order in which they run. */
public enum Suite {
  PEERS,
  STARTUP,
  LIBRARY,
  SCALING,
  HEAP,
  PLANNER,
  TAGS,
  JMH,
  SHAPES,
  LARGE,
  LAKES,
  FEEDS,
  MATCHING,
  YARN;

  /** Measures, and returns the page that it has written to the output folder. */
  public Page run(Lab lab) throws IOException, InterruptedException, RunnerException {
    Settings settings = lab.settings();
    Files.createDirectories(settings.output().resolve("logs"));
    Page page = new Page();
    page.paragraph("# Benchmark: " + this);
    page.paragraph(
        String.format(
            Locale.ROOT,
            "Java %s on %s %s, %d processors. Scale %s; times are medians of up to %d runs.",
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors(),
            settings.scale(),
            settings.repeat()));
    switch (this) {
      case PEERS -> PeersSuite.run(lab, page);
      case TAGS -> TagsSuite.run(lab, page);
      case PLANNER -> PlannerSuite.run(lab, page);
      case STARTUP -> StartupSuite.run(lab, page);
      case LIBRARY -> LibrarySuite.run(lab, page);
      case SCALING -> ScalingSuite.run(lab, page);
      case HEAP -> HeapSuite.run(lab, page, 256, lab.datasets(1, PeersSuite.WORKLOADS));
      case SHAPES -> ShapesSuite.run(lab, page);
      case LARGE -> LargeSuite.run(lab, page);
      case LAKES -> LakeSuite.run(lab, page);
      case FEEDS -> FeedsSuite.run(lab, page);
      case MATCHING -> MatchingSuite.run(lab, page);
      case YARN -> YarnSuite.run(lab, page);
      case JMH -> JmhSuite.run(lab, page);
    }
    Files.writeString(settings.output().resolve(this + ".md"), page.toString());
    Files.write(settings.output().resolve("runs.txt"), lab.runs());
    return page;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
