package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.micro.TaggingBenchmark;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Settings;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** The time and allocation to write, read and compare a row under each tagging scheme. */
final class JmhSuite {
  private static final List<String> OPERATIONS = List.of("write", "read", "compare");
  private static final long ITERATION_MILLISECONDS = 400;

  private JmhSuite() {}

  static void run(Lab lab, Page page) throws RunnerException {
    page.table(
        "Scheme",
        "Write, ns",
        "allocated, B",
        "Read, ns",
        "allocated, B",
        "Compare, ns",
        "allocated, B");
    for (Runner scheme : Runner.TAGGING_SCHEMES) {
      if (lab.settings().includes(scheme)) {
        List<String> cells = new ArrayList<>(List.of(scheme.label()));
        for (String operation : OPERATIONS) {
          RunResult result = measure(lab.settings(), scheme, operation);
          Result<?> time = result.getPrimaryResult();
          Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
          cells.add(Page.figure("%.1f", time.getStatistics().getPercentile(50)));
          cells.add(Page.figure("%.1f", allocation == null ? Double.NaN : allocation.getScore()));
        }
        page.row(cells.toArray(String[]::new));
      }
    }
    page.paragraph(
        "Write and read are for one row. Compare is for one pair of shuffle keys, of which packed has one for each block and the others one for each row.");
  }

  private static RunResult measure(Settings settings, Runner scheme, String operation)
      throws RunnerException {
    System.err.println("JMH: " + scheme + " " + operation);
    TimeValue iteration = TimeValue.milliseconds(ITERATION_MILLISECONDS);
    return new org.openjdk.jmh.runner.Runner(
            new OptionsBuilder()
                .include(TaggingBenchmark.class.getName() + "." + operation)
                .param("scheme", scheme.name())
                .forks(1)
                .jvmArgs("-Xmx2g", "-XX:+UseParallelGC")
                .warmupIterations(10)
                .warmupTime(iteration)
                .measurementIterations(settings.repeat())
                .measurementTime(iteration)
                .addProfiler("gc")
                .shouldFailOnError(true)
                .output(
                    settings
                        .output()
                        .resolve("logs")
                        .resolve("jmh-" + scheme + "-" + operation + ".log")
                        .toString())
                .build())
        .runSingle();
  }
}
