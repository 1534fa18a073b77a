package dev.tagjoin.bench.run;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.bench.data.Workload;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a benchmark run. */
public final class Settings {
  @Option(names = "--scale", description = "Multiplies every workload's rows (default: 1).")
  double scale = 1;

  @Option(names = "--repeat", description = "Runs behind each median (default: 3).")
  int repeat = 3;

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

  @Option(names = "--skip", split = ",", paramLabel = "NAME", description = "Runners to leave out.")
  Set<Runner> skipped = EnumSet.noneOf(Runner.class);

  @Option(
      names = "--spark-hint",
      paramLabel = "HINT",
      description = "${COMPLETION-CANDIDATES} (default: the fastest for each workload).")
  @Nullable SparkHint sparkHint;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Ends a run that takes longer (default: 600).")
  int timeLimitSeconds = 600;

  @Option(
      names = "--cold-memory",
      description = "Does not touch free memory before each run. Quicker, but noisy in a VM.")
  boolean coldMemory;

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

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public void validate() {
    checkArgument(scale > 0 && Double.isFinite(scale), "--scale must be above 0.");
    checkArgument(repeat > 0, "--repeat must be at least 1.");
    checkArgument(timeLimitSeconds > 0, "--time-limit must be at least 1.");
  }

  public boolean includes(Runner runner) {
    return runners.contains(runner) && !skipped.contains(runner);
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
