package dev.tagjoin.bench.suite;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Sample;
import dev.tagjoin.bench.run.Trial;
import java.util.List;
import java.util.stream.Stream;

/** The cells and targets that several suites share. */
final class Figures {
  static final String OVER_FASTER_PEER = "tagjoin ÷ the faster of DuckDB and Polars";

  private Figures() {}

  /** Returns a row of each runner's seconds, with the peak resident MB in brackets. */
  static String[] times(Lab lab, Dataset data, Runner... runners) {
    return times(lab, data, lab.trials(data, runners));
  }

  /** Returns such a row for any trials. */
  static String[] times(Lab lab, Dataset data, List<Trial> trials) {
    return Stream.concat(
            Stream.of(data.workload().toString()),
            trials.stream().map(trial -> time(lab.sample(trial))))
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

  /** Returns our seconds over those of the faster peer, of the peers that read the format. */
  static double overFasterPeer(Lab lab, Trial ours, String... peerOptions) {
    return lab.sample(ours).seconds() / fasterPeer(lab, ours, peerOptions);
  }

  /** Returns the seconds of the faster peer on the same join. */
  static double fasterPeer(Lab lab, Trial ours, String... peerOptions) {
    return peers(ours, peerOptions).stream()
        .mapToDouble(peer -> lab.sample(peer).seconds())
        .min()
        .orElse(Double.NaN);
  }

  /** Returns the same trial for DuckDB and Polars, if they read the format. */
  static List<Trial> peers(Trial ours, String... options) {
    return Stream.of(Runner.DUCKDB, Runner.POLARS)
        .filter(peer -> peer.reads(ours.data().layout()))
        .map(peer -> new Trial(ours.data(), peer, ours.heapMegabytes(), List.of(options)))
        .toList();
  }

  static Target target(Dataset data, String name, double measured, double limit) {
    return new Target(data.workload() + ": " + name, measured, limit);
  }
}
