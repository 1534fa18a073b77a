package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Sample;
import java.util.stream.Stream;

/** The cells and targets that several suites share. */
final class Figures {
  private Figures() {}

  /** Returns a row of each runner's seconds, with the peak resident MB in brackets. */
  static String[] times(Lab lab, Dataset data, Runner... runners) {
    return Stream.concat(
            Stream.of(data.workload().toString()),
            Stream.of(runners).map(runner -> time(lab.sample(data, runner))))
        .toArray(String[]::new);
  }

  static String[] headings(Runner... runners) {
    return Stream.concat(Stream.of("Workload"), Stream.of(runners).map(Runner::label))
        .toArray(String[]::new);
  }

  static String time(Sample sample) {
    return switch (sample.outcome()) {
      case VERIFIED ->
          Page.figure("%.2f", sample.seconds())
              + Page.figure(" (%,.0f)", sample.peakResidentBytes() / 1e6);
      default -> sample.outcome().toString();
    };
  }

  static Target ratio(Lab lab, Dataset data, Runner ours, Runner other, double limit) {
    return target(
        data,
        ours.label() + " ÷ " + other.label(),
        lab.seconds(data, ours) / lab.seconds(data, other),
        limit);
  }

  static Target target(Dataset data, String name, double measured, double limit) {
    return new Target(data.workload() + ": " + name, measured, limit);
  }
}
