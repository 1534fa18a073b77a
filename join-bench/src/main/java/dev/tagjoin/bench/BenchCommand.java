package dev.tagjoin.bench;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.run.Lab;
import dev.tagjoin.bench.run.Settings;
import dev.tagjoin.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the suites, or only writes data. */
@Command(
    name = "tagjoin-bench",
    sortOptions = false,
    usageHelpAutoWidth = true,
    description = "Measures tagjoin against other joins, and writes SUITE.md for each suite.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:done, whether or not the targets hold",
      "1:a run failed or gave wrong rows",
      "2:wrong call"
    })
public final class BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "SUITE",
      description =
          "Any of: ${COMPLETION-CANDIDATES} (default: all but shapes, large, lakes, feeds,"
              + " matching and yarn).")
  private Set<Suite> suites = EnumSet.complementOf(EnumSet.range(Suite.SHAPES, Suite.YARN));

  @Mixin private Settings settings = new Settings();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(execute(arguments));
  }

  static int execute(String... arguments) {
    return new CommandLine(new BenchCommand())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              boolean wrongCall = error instanceof IllegalArgumentException;
              command.getErr().println(wrongCall ? error.getMessage() : error);
              return wrongCall ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() throws IOException, InterruptedException, RunnerException {
    settings.validate();
    Lab lab = new Lab(settings);
    for (Suite suite : EnumSet.copyOf(suites)) {
      long start = System.nanoTime();
      System.out.println(suite.run(lab));
      System.err.printf(
          "Wrote %s.md to %s after %d s%n",
          suite, settings.output(), TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
    }
    lab.failures().forEach(System.err::println);
    return lab.failures().isEmpty() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }

  @Command(description = "Writes a workload to FOLDER/WORKLOAD-SCALE, and prints its join.")
  void generate(
      @Parameters(paramLabel = "WORKLOAD", description = "${COMPLETION-CANDIDATES}")
          Workload workload,
      @Parameters(paramLabel = "SCALE") double scale,
      @Parameters(paramLabel = "FOLDER") Path folder)
      throws IOException {
    checkArgument(scale > 0 && Double.isFinite(scale), "SCALE must be above 0.");
    System.out.println(
        Dataset.in(folder, workload, scale).arguments().stream()
            .map(
                word -> word.matches("[\\w./,=-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" ", "tagjoin ", "")));
  }
}
