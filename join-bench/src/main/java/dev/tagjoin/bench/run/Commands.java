package dev.tagjoin.bench.run;

import dev.tagjoin.bench.baseline.Baseline;
import dev.tagjoin.bench.baseline.BaselineJob;
import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.feed.EventFeed;
import dev.tagjoin.bench.feed.LakeChange;
import dev.tagjoin.bench.library.ParquetJoin;
import dev.tagjoin.bench.library.TableRowJoin;
import dev.tagjoin.bench.library.TypedJoin;
import dev.tagjoin.bench.library.WarmRuns;
import dev.tagjoin.bench.peer.DuckDbSql;
import dev.tagjoin.bench.peer.SparkSql;
import dev.tagjoin.bench.shape.DrawnJoin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each runner's command line. Whatever a runner writes lands in one scratch folder. */
final class Commands {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final String LAUNCHER_OPTIONS = "@" + Project.path("config/jvm.options");
  static final String SPARK_MAIN = "dev.tagjoin.bench.spark.SparkMain";
  static final List<String> SPARK_OPENS =
      Stream.of("java.lang", "java.lang.invoke", "java.net", "java.nio", "java.util", "sun.nio.ch")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private final Settings settings;
  private final Set<Runner> archived = EnumSet.noneOf(Runner.class);
  private @Nullable String sparkClassPath;

  Commands(Settings settings) {
    this.settings = settings;
  }

  ProcessBuilder of(Trial trial, Scratch scratch) throws IOException, InterruptedException {
    ProcessBuilder process =
        switch (trial.runner()) {
          case AUTO -> commandLine(settings.tagjoin, trial, scratch);
          case EARLIER -> earlier(trial, scratch);
          case PACKED, SORTED, BROADCAST ->
              commandLine(
                  settings.tagjoin, trial, scratch, "--strategy", trial.runner().toString());
          case LIBRARY -> library(trial, scratch, List.of(recordJoin(trial)));
          case WARM_COMMAND -> warmCommand(trial, scratch);
          case WARM_RECORDS -> library(trial, scratch, warm(scratch, recordJoin(trial)));
          case WARM_TABLE -> library(trial, scratch, warm(scratch, TableRowJoin.class.getName()));
          case DUCKDB -> duckDb(trial, scratch);
          case POLARS -> polars(trial, scratch);
          case SPARK -> spark(trial, scratch);
          case PLAIN -> baseline(trial, scratch, Baseline.GENERIC, List.of());
          default ->
              baseline(
                  trial,
                  scratch,
                  Baseline.valueOf(trial.runner().name()),
                  tuning(trial.heapMegabytes()));
        };
    return process.directory(scratch.folder().toFile());
  }

  private static ProcessBuilder commandLine(
      Path launcher, Trial trial, Scratch scratch, String... strategy) {
    ProcessBuilder process = new ProcessBuilder(launcher.toAbsolutePath().toString());
    process.command().addAll(arguments(trial, scratch));
    process.command().addAll(List.of(strategy));
    process.environment().put("JAVA_OPTS", String.join(" ", heapOptions(trial)));
    return process;
  }

  private static List<String> arguments(Trial trial, Scratch scratch) {
    return Stream.of(
            trial.data().arguments(),
            trial.data().outputArguments(scratch.output()),
            List.of("--report", scratch.report().toString()),
            trial.options())
        .flatMap(List::stream)
        .toList();
  }

  /** A bare jar gets what a launcher would give it: the options for Java and a class archive. */
  private ProcessBuilder earlier(Trial trial, Scratch scratch) {
    Path earlier = Objects.requireNonNull(settings.earlier).toAbsolutePath();
    if (!earlier.toString().endsWith(".jar")) {
      return commandLine(earlier, trial, scratch);
    }
    List<String> start =
        List.of(
            LAUNCHER_OPTIONS,
            "-Xlog:disable",
            archiveOption(trial.runner()),
            WarmRuns.COMMAND_LINE);
    return java(trial, scratch, earlier.toString(), start, arguments(trial, scratch));
  }

  private ProcessBuilder warmCommand(Trial trial, Scratch scratch)
      throws IOException, InterruptedException {
    return java(
        trial,
        scratch,
        ClassPaths.commandLine(settings.tagjoin),
        warm(scratch, WarmRuns.COMMAND_LINE),
        arguments(trial, scratch));
  }

  private static List<String> warm(Scratch scratch, String mainClass) {
    return List.of(
        LAUNCHER_OPTIONS,
        WarmRuns.class.getName(),
        scratch.output().toString(),
        scratch.report().toString(),
        scratch.warmSeconds().toString(),
        mainClass);
  }

  private ProcessBuilder duckDb(Trial trial, Scratch scratch) {
    String limit =
        trial.heapMegabytes() < Trial.STANDARD_HEAP_MEGABYTES
            ? "SET memory_limit = '" + trial.heapMegabytes() + "MiB';"
            : "";
    return new ProcessBuilder(
        settings.duckdb, "-no-init", "-bail", "-c", limit + duckDbSql(trial, scratch.output()));
  }

  private static String duckDbSql(Trial trial, Path output) {
    if (trial.data() instanceof DrawnJoin drawn) {
      return drawn.duckDbSql(output);
    }
    if (trial.data() instanceof EventFeed feed) {
      return feed.duckDbSql(output);
    }
    if (trial.options().contains(Trial.PLAIN_SQL)) {
      return DuckDbSql.plain(trial.dataset(), output);
    }
    return trial.options().contains(Trial.AS_OF)
        ? DuckDbSql.rangeAsOf(trial.dataset(), output)
        : DuckDbSql.of(trial.dataset(), output);
  }

  private ProcessBuilder polars(Trial trial, Scratch scratch) throws IOException {
    if (trial.data() instanceof DrawnJoin drawn) {
      return new ProcessBuilder(
          settings.python,
          Project.path("join-bench/polars_shape.py").toString(),
          drawn.polarsOrder(scratch.output()));
    }
    Dataset data = trial.dataset();
    return new ProcessBuilder(
        settings.python,
        Project.path("join-bench/polars_join.py").toString(),
        data.workload() + (trial.options().contains(Trial.AS_OF) ? "-as-of" : ""),
        data.folder().toString(),
        scratch.output().toString(),
        String.join(",", data.workload().query().columns()));
  }

  private static String recordJoin(Trial trial) {
    return (trial.dataset().workload() == Workload.PARQUET ? ParquetJoin.class : TypedJoin.class)
        .getName();
  }

  private ProcessBuilder library(Trial trial, Scratch scratch, List<String> start) {
    List<String> operands =
        Stream.concat(trial.data().files().stream(), Stream.of(scratch.output()))
            .map(Path::toString)
            .toList();
    return java(trial, scratch, ClassPaths.hadoop(), start, operands)
        .redirectOutput(scratch.report().toFile());
  }

  private ProcessBuilder spark(Trial trial, Scratch scratch)
      throws IOException, InterruptedException {
    if (sparkClassPath == null) {
      sparkClassPath = ClassPaths.buildModule("spark");
    }
    List<String> start = new ArrayList<>(SPARK_OPENS);
    start.addAll(
        List.of(
            "-Dspark.master=local[2]",
            "-Dspark.driver.host=127.0.0.1",
            "-Dspark.driver.bindAddress=127.0.0.1"));
    // The default of 200 is meant for a cluster.
    start.add("-Dspark.sql.shuffle.partitions=8");
    List<String> statements;
    if (trial.data() instanceof LakeChange change) {
      statements = List.of(change.sparkSql());
      start.addAll(SparkSql.lakeSettings(change.folder(), change.sparkSql()));
    } else {
      SparkSql.Hint hint =
          Objects.requireNonNullElse(
              settings.sparkHint, SparkSql.Hint.fastestFor(trial.dataset().workload()));
      statements = SparkSql.of(trial.dataset(), scratch.output(), hint);
    }
    start.addAll(List.of(SPARK_MAIN, scratch.report().toString()));
    ProcessBuilder process = java(trial, scratch, sparkClassPath, start, statements);
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return process;
  }

  private ProcessBuilder baseline(
      Trial trial, Scratch scratch, Baseline baseline, List<String> tuning) {
    Dataset data = trial.dataset();
    List<String> arguments = new ArrayList<>(tuning);
    arguments.add("-Dhadoop.tmp.dir=" + scratch.folder());
    arguments.add("-Dmapreduce.jobtracker.staging.root.dir=" + scratch.folder());
    arguments.addAll(trial.options());
    arguments.addAll(baselineOperands(baseline, data, scratch));
    return java(
            trial, scratch, ClassPaths.hadoop(), List.of(BaselineJob.class.getName()), arguments)
        .redirectOutput(scratch.report().toFile());
  }

  static List<String> baselineOperands(Baseline baseline, Dataset data, Scratch scratch) {
    int keyColumn = data.workload() == Workload.WIDE ? 1 : 3;
    return Stream.of(
            baseline, data.files().get(0), keyColumn, data.files().get(1), scratch.output())
        .map(Object::toString)
        .toList();
  }

  /**
   * In the standard heap: a 200 MB sort buffer that takes a split in one spill, and no disk merge.
   */
  private static List<String> tuning(int heapMegabytes) {
    long heapBytes = (long) heapMegabytes << 20;
    return List.of(
        "-Dmapreduce.local.map.tasks.maximum=2",
        "-Dmapreduce.local.reduce.tasks.maximum=2",
        "-Dmapreduce.job.reduces=2",
        "-Dmapreduce.client.completion.pollinterval=20",
        "-Dmapreduce.task.io.sort.mb=" + 200 * heapMegabytes / Trial.STANDARD_HEAP_MEGABYTES,
        "-Dmapreduce.task.io.sort.factor=100",
        "-Dmapreduce.reduce.memory.totalbytes=" + heapBytes / 4,
        "-Dmapreduce.reduce.input.buffer.percent=1",
        "-Dio.file.buffer.size=131072");
  }

  private ProcessBuilder java(
      Trial trial, Scratch scratch, String classPath, List<String> start, List<String> arguments) {
    ProcessBuilder process =
        new ProcessBuilder(JAVA, "-Djava.io.tmpdir=" + scratch.folder(), "-cp", classPath);
    if (trial.runner().isJavaPeer()) {
      process.command().addAll(peerOptions(trial.runner()));
    }
    Stream.of(heapOptions(trial), start, arguments).forEach(process.command()::addAll);
    return process;
  }

  /** What our launcher has, and the collector for batch jobs. */
  private List<String> peerOptions(Runner runner) {

    return List.of(
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseParallelGC",
        "-XX:+UseTransparentHugePages",
        "-XX:-UsePerfData",
        "-Xlog:disable",
        archiveOption(runner));
  }

  /** A runner's first run writes its class archive. */
  private String archiveOption(Runner runner) {
    Path archive = settings.output().resolve("logs").resolve(runner + ".jsa");
    return (archived.add(runner) ? "-XX:ArchiveClassesAtExit=" : "-XX:SharedArchiveFile=")
        + archive;
  }

  private static List<String> heapOptions(Trial trial) {
    return List.of("-Xmx" + trial.heapMegabytes() + "m", "-XX:+ExitOnOutOfMemoryError");
  }
}
