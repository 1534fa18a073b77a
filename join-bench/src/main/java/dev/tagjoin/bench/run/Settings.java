package dev.tagjoin.bench.run;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.feed.FeedWorkload;
import dev.tagjoin.bench.peer.SparkSql;
import java.io.File;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options of a benchmark run. */
public final class Settings {
  @Option(names = "--scale", description = "Multiplies every workload's rows (default: 1).")
  double scale = 1;

  @Option(names = "--repeat", description = "Runs behind each median (default: 3).")
  int repeat = 3;

  @Option(
      names = "--slow-repeat",
      paramLabel = "N",
      description =
          "At most so many runs of Spark, the hand-written jobs, the library on Parquet and warm"
              + " JVMs.")
  int slowRepeat = Integer.MAX_VALUE;

  @Option(
      names = "--check-once",
      description = "Compares only the first round's rows with the reference.")
  boolean checkOnce;

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      description = "Only these of: ${COMPLETION-CANDIDATES}.")
  Set<Workload> workloads = EnumSet.allOf(Workload.class);

  @Option(
      names = "--runners",
      split = ",",
      paramLabel = "NAME",
      description = "Only these of: ${COMPLETION-CANDIDATES}.")
  Set<Runner> runners = EnumSet.allOf(Runner.class);

  @Option(names = "--seed", description = "Draws the joins of shapes (default: 1).")
  long seed = 1;

  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "N",
      description = "Only these of the drawn joins, from 1 to 24.")
  Set<Integer> shapes = Set.of();

  @Option(
      names = "--feeds",
      split = ",",
      paramLabel = "NAME",
      description = "Only these of the suite feeds: ${COMPLETION-CANDIDATES}.")
  Set<FeedWorkload> feeds = EnumSet.allOf(FeedWorkload.class);

  @Option(names = "--skip", split = ",", paramLabel = "NAME", description = "Runners to leave out.")
  Set<Runner> skipped = EnumSet.noneOf(Runner.class);

  @Option(
      names = "--spark-hint",
      paramLabel = "HINT",
      description = "${COMPLETION-CANDIDATES} (default: the fastest for each workload).")
  SparkSql.@Nullable Hint sparkHint;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Ends a run that takes longer (default: 600).")
  int timeLimitSeconds = 600;

  @Option(
      names = "--warm-memory",
      description = "Touches free memory before each run, which steadies a virtual machine.")
  boolean warmMemory;

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "Keeps the generated files (default: join-bench/target/data).")
  Path data = Project.path("join-bench/target/data");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Receives tables, the chart and logs (default: join-bench/target/results).")
  Path output = Project.path("join-bench/target/results");

  @Option(
      names = "--tagjoin",
      paramLabel = "LAUNCHER",
      description = "The command to measure (default: bin/tagjoin).")
  Path tagjoin = Project.path("bin/tagjoin");

  @Option(
      names = "--earlier",
      paramLabel = "LAUNCHER|JAR",
      description = "An earlier build, which peers, startup and matching also measure.")
  @Nullable Path earlier;

  @Option(
      names = "--duckdb",
      paramLabel = "PROGRAM",
      converter = Program.class,
      description = "DuckDB's command line (default: duckdb).")
  String duckdb = "duckdb";

  @Option(
      names = "--python",
      paramLabel = "PROGRAM",
      converter = Program.class,
      description = "A Python that has Polars (default: python3).")
  String python = "python3";

  /** A bare name is found on the PATH. A path must also hold in a run's own folder. */
  static final class Program implements ITypeConverter<String> {
    @Override
    public String convert(String value) {
      return value.contains(File.separator) ? Path.of(value).toAbsolutePath().toString() : value;
    }
  }

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public void validate() {
    checkArgument(scale > 0 && Double.isFinite(scale), "--scale must be above 0.");
    checkArgument(repeat > 0, "--repeat must be at least 1.");
    checkArgument(slowRepeat > 0, "--slow-repeat must be at least 1.");
    checkArgument(timeLimitSeconds > 0, "--time-limit must be at least 1.");
  }

  public boolean includes(Runner runner) {
    return runners.contains(runner)
        && !skipped.contains(runner)
        && (runner != Runner.EARLIER || earlier != null);
  }

  public boolean includes(FeedWorkload workload) {
    return feeds.contains(workload);
  }

  int rounds(Trial trial) {
    boolean slow =
        trial.runner().isJavaPeer()
            || trial.runner().isWarm()
            || (trial.runner() == Runner.LIBRARY && trial.dataset().workload() == Workload.PARQUET);
    return slow ? Math.min(slowRepeat, repeat) : repeat;
  }

  public boolean includesShape(int number) {
    return shapes.isEmpty() || shapes.contains(number);
  }

  public long seed() {
    return seed;
  }

  public Path data() {
    return data;
  }

  public int repeat() {
    return repeat;
  }

  public double scale() {
    return scale;
  }

  public Path output() {
    return output.toAbsolutePath();
  }
}
