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
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** The default command against DuckDB and Polars, and against others where a target names them. */
final class PeersSuite {
  private static final Workload[] WORKLOADS =
      EnumSet.range(Workload.NARROW, Workload.RANGE).toArray(Workload[]::new);
  private static final Runner[] HEADLINE = {Runner.AUTO, Runner.DUCKDB, Runner.POLARS};
  private static final Runner[] OTHERS = {Runner.LIBRARY, Runner.GENERIC, Runner.SPARK};

  private PeersSuite() {}

  static void run(Lab lab, Page page) throws IOException, InterruptedException {
    List<Dataset> datasets = lab.datasets(1, WORKLOADS);
    BarChart chart = new BarChart("Seconds for the whole process; shorter is better");
    List<Target> targets = new ArrayList<>();
    page.paragraph("![Wall time of tagjoin, DuckDB and Polars on each workload](peers.svg)");
    page.table(ObjectArrays.concat(Figures.headings(HEADLINE), "tagjoin ÷ the faster"));
    for (Dataset data : datasets) {
      lab.measure(lab.trials(data, ObjectArrays.concat(HEADLINE, others(data), Runner.class)));
      page.row(
          ObjectArrays.concat(
              Figures.times(lab, data, HEADLINE), Page.figure("%.2f", overFaster(lab, data))));
      chart.addGroup(
          data.workload().toString(),
          Stream.of(HEADLINE)
              .map(
                  runner ->
                      new BarChart.Bar(
                          runner.label(), lab.seconds(data, runner), runner.isTagjoin()))
              .toList());
      targets.addAll(targets(lab, data));
    }
    page.table(Figures.headings(OTHERS));
    datasets.stream()
        .filter(data -> others(data).length > 0)
        .forEach(data -> page.row(Figures.times(lab, data, OTHERS)));
    page.targets(targets);
    Files.writeString(lab.settings().output().resolve("peers.svg"), chart.toSvg());
  }

  private static Runner[] others(Dataset data) {
    return switch (data.workload()) {
      case NARROW -> OTHERS;
      case WIDE -> new Runner[] {Runner.GENERIC, Runner.SPARK};
      case PARQUET -> new Runner[] {Runner.LIBRARY, Runner.SPARK};
      case STAR -> new Runner[] {Runner.SPARK};
      default -> new Runner[] {};
    };
  }

  private static List<Target> targets(Lab lab, Dataset data) {
    Sample ours = lab.sample(data, Runner.AUTO);
    Target spark = Figures.ratio(lab, data, Runner.AUTO, Runner.SPARK, 0.2);
    return switch (data.workload()) {
      case NARROW ->
          List.of(
              fasterPeer(lab, data, 1.1),
              Figures.ratio(lab, data, Runner.AUTO, Runner.GENERIC, 1.0 / 6),
              spark,
              Figures.ratio(lab, data, Runner.LIBRARY, Runner.AUTO, 1.5));
      case WIDE ->
          List.of(
              fasterPeer(lab, data, 0.7),
              Figures.ratio(lab, data, Runner.AUTO, Runner.GENERIC, 1.0 / 3),
              spark);
      case SKEWED, SELECTIVE -> List.of(fasterPeer(lab, data, 1.1));
      case QUOTED, RANGE -> List.of(fasterPeer(lab, data, 1.25));
      case PARQUET ->
          List.of(
              Figures.ratio(lab, data, Runner.AUTO, Runner.DUCKDB, 2),
              Figures.ratio(lab, data, Runner.LIBRARY, Runner.SPARK, 1),
              Figures.target(
                  data,
                  "output size ÷ DuckDB's",
                  ours.outputBytes() / lab.sample(data, Runner.DUCKDB).outputBytes(),
                  1.15));
      case STAR ->
          List.of(
              Figures.ratio(lab, data, Runner.AUTO, Runner.DUCKDB, 1),
              spark,
              Figures.target(data, "Hadoop jobs", ours.reported("jobs"), 2));
      case ASOF -> List.of(fasterPeer(lab, data, 1));
      default -> List.of();
    };
  }

  private static Target fasterPeer(Lab lab, Dataset data, double limit) {
    return Figures.target(
        data, "tagjoin ÷ the faster of DuckDB and Polars", overFaster(lab, data), limit);
  }

  private static double overFaster(Lab lab, Dataset data) {
    return lab.seconds(data, Runner.AUTO)
        / Math.min(lab.seconds(data, Runner.DUCKDB), lab.seconds(data, Runner.POLARS));
  }
}
