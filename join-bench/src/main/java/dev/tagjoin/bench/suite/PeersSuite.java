package dev.tagjoin.bench.suite;

import com.google.common.collect.ObjectArrays;
import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.report.BarChart;
import dev.tagjoin.bench.report.Page;
import dev.tagjoin.bench.report.Target;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Runner;
import dev.tagjoin.bench.run.Sample;
import dev.tagjoin.bench.run.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The default command against DuckDB and Polars, and against others where a target names them. */
final class PeersSuite {
  static final Workload[] WORKLOADS = Workload.range(Workload.NARROW, Workload.DB_Q5);
  private static final Set<Workload> DB_BENCHMARK = EnumSet.range(Workload.DB_Q1, Workload.DB_Q5);
  private static final Runner[] HEADLINE = {Runner.AUTO, Runner.DUCKDB, Runner.POLARS};
  private static final Runner[] OTHERS = {Runner.LIBRARY, Runner.GENERIC, Runner.SPARK};

  /** Two runs of one program can differ by this factor, so a smaller one shows no slowdown. */
  private static final double TIE = 1.25;

  private PeersSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Dataset> datasets = lab.datasets(1, WORKLOADS);
    BarChart chart = new BarChart("Seconds for the whole process; shorter is better");
    List<Target> targets = new ArrayList<>();
    page.paragraph("![Wall time of tagjoin, DuckDB and Polars on each workload](peers.svg)");
    page.table(ObjectArrays.concat(Figures.headings(HEADLINE), "tagjoin ÷ the faster"));
    for (Dataset data : datasets) {
      List<Trial> trials =
          new ArrayList<>(
              lab.trials(data, ObjectArrays.concat(HEADLINE, others(data), Runner.class)));
      trials.addAll(asOfPeers(data));
      trials.addAll(lab.trials(data, Runner.EARLIER));
      lab.measure(trials);
      page.row(
          ObjectArrays.concat(
              Figures.times(lab, data, HEADLINE), Page.figure("%.2f", overFaster(lab, data))));
      if (data.workload() == Workload.RANGE) {
        page.row(asOfRow(lab, data));
      }
      chart.addGroup(
          data.workload().toString(),
          Stream.of(HEADLINE)
              .map(
                  runner ->
                      new BarChart.Bar(
                          runner.label(), lab.seconds(data, runner), runner.isTagjoin()))
              .toList());
      targets.addAll(targets(lab, data));
      if (lab.settings().includes(Runner.EARLIER)) {
        targets.add(Figures.ratio(lab, data, Runner.AUTO, Runner.EARLIER, TIE));
      }
    }
    targets.add(
        new Target(
            "db-benchmark, geometric mean: " + Figures.OVER_FASTER_PEER,
            geometricMean(lab, datasets),
            1.1));
    targets.add(
        new Target(
            "slim: as ORC ÷ as Parquet",
            secondsOf(lab, datasets, Workload.SLIM_ORC) / secondsOf(lab, datasets, Workload.SLIM),
            1.3));
    page.table(Figures.headings(OTHERS));
    datasets.stream()
        .filter(data -> others(data).length > 0)
        .forEach(data -> page.row(Figures.times(lab, data, OTHERS)));
    page.targets(targets);
    Files.writeString(lab.settings().output().resolve("peers.svg"), chart.toSvg());
  }

  private static Runner[] others(Dataset data) {
    return switch (data.workload()) {
      case NARROW, WIDE -> new Runner[] {Runner.GENERIC, Runner.SPARK};
      case PARQUET -> new Runner[] {Runner.LIBRARY, Runner.SPARK};
      case STAR -> new Runner[] {Runner.SPARK};
      default -> new Runner[] {};
    };
  }

  private static List<Trial> asOfPeers(Dataset data) {
    return data.workload() == Workload.RANGE
        ? Figures.peers(new Trial(data, Runner.AUTO), Trial.AS_OF)
        : List.of();
  }

  private static String[] asOfRow(Lab lab, Dataset data) {
    List<String> cells =
        new ArrayList<>(List.of("range, peers as-of", Figures.time(lab.sample(data, Runner.AUTO))));
    asOfPeers(data).forEach(peer -> cells.add(Figures.time(lab.sample(peer))));
    cells.add(Page.figure("%.2f", overFaster(lab, data, Trial.AS_OF)));
    return cells.toArray(String[]::new);
  }

  /** Returns NaN if the workload was not measured. */
  private static double secondsOf(Lab lab, List<Dataset> datasets, Workload workload) {
    return datasets.stream()
        .filter(data -> data.workload() == workload)
        .mapToDouble(data -> lab.seconds(data, Runner.AUTO))
        .findFirst()
        .orElse(Double.NaN);
  }

  /** Returns NaN unless all five questions were measured. */
  private static double geometricMean(Lab lab, List<Dataset> datasets) {
    double[] logs =
        datasets.stream()
            .filter(data -> DB_BENCHMARK.contains(data.workload()))
            .mapToDouble(data -> Math.log(overFaster(lab, data)))
            .toArray();
    return logs.length == DB_BENCHMARK.size()
        ? Math.exp(Arrays.stream(logs).sum() / logs.length)
        : Double.NaN;
  }

  private static List<Target> targets(Lab lab, Dataset data) {
    Sample ours = lab.sample(data, Runner.AUTO);
    Target spark = Figures.ratio(lab, data, Runner.AUTO, Runner.SPARK, 0.2);
    return switch (data.workload()) {
      case NARROW ->
          List.of(
              fasterPeer(lab, data, 0.9),
              Figures.ratio(lab, data, Runner.AUTO, Runner.GENERIC, 1.0 / 6),
              spark);
      case WIDE ->
          List.of(
              fasterPeer(lab, data, 0.4),
              Figures.ratio(lab, data, Runner.AUTO, Runner.GENERIC, 1.0 / 3),
              spark);
      case SKEWED -> List.of(fasterPeer(lab, data, 1.1));
      case SELECTIVE -> List.of(fasterPeer(lab, data, 1.4));
      case QUOTED -> List.of(fasterPeer(lab, data, 0.9));
      case PARQUET ->
          List.of(
              fasterPeer(lab, data, 0.9),
              Figures.ratio(lab, data, Runner.LIBRARY, Runner.SPARK, 1),
              Figures.target(
                  data,
                  "output size ÷ DuckDB's",
                  ours.outputBytes() / lab.sample(data, Runner.DUCKDB).outputBytes(),
                  1.15));
      case STAR ->
          List.of(
              fasterPeer(lab, data, 0.75),
              spark,
              Figures.target(data, "Hadoop jobs", ours.reported("jobs"), 2));
      case ASOF -> List.of(fasterPeer(lab, data, 0.8));
      case RANGE ->
          List.of(
              fasterPeer(lab, data, 1),
              Figures.target(
                  data,
                  "tagjoin ÷ the faster peer's as-of join and filter",
                  overFaster(lab, data, Trial.AS_OF),
                  1.5));
      case SLIM, JSONL -> List.of(fasterPeer(lab, data, 1));
      case DIFF, DIFF_COMMAND, APPLY -> List.of(fasterPeer(lab, data, 1.25));
      default -> List.of();
    };
  }

  private static Target fasterPeer(Lab lab, Dataset data, double limit) {
    return Figures.target(data, Figures.OVER_FASTER_PEER, overFaster(lab, data), limit);
  }

  private static double overFaster(Lab lab, Dataset data, String... peerOptions) {
    return Figures.overFasterPeer(lab, new Trial(data, Runner.AUTO), peerOptions);
  }
}
