package dev.tagjoin.bench.run;

import dev.tagjoin.bench.baseline.Baseline;
import dev.tagjoin.bench.baseline.BaselineJob;
import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.library.TypedJoin;
import dev.tagjoin.bench.peer.DuckDbMain;
import dev.tagjoin.bench.peer.PeerSql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each runner's command line. Whatever a runner writes lands in one scratch folder. */
final class Commands {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final List<String> SPARK_OPENS =
      Stream.of("java.lang", "java.lang.invoke", "java.net", "java.nio", "java.util", "sun.nio.ch")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private final Settings settings;
  private @Nullable String sparkClassPath;

  Commands(Settings settings) {
    this.settings = settings;
  }

  ProcessBuilder of(Trial trial, Scratch scratch) throws IOException, InterruptedException {
    ProcessBuilder process =
        switch (trial.runner()) {
          case AUTO, PACKED, SORTED, BROADCAST -> commandLine(trial, scratch);
          case LIBRARY -> library(trial, scratch, ClassPaths.runnableJar(), launcherOptions());
          case LIBRARY_PLAIN -> library(trial, scratch, ClassPaths.hadoop(), List.of());
          case DUCKDB ->
              java(
                  trial,
                  scratch,
                  ClassPaths.duckDb(),
                  List.of(DuckDbMain.class.getName()),
                  new PeerSql(trial.data(), scratch.output()).forDuckDb());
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

  private ProcessBuilder commandLine(Trial trial, Scratch scratch) {
    Dataset data = trial.data();
    ProcessBuilder process =
        new ProcessBuilder(
            settings.tagjoin.toAbsolutePath().toString(),
            "join",
            data.left().toString(),
            data.right().toString(),
            "--no-header",
            "--delimiter",
            "|",
            "--on",
            data.workload().leftKeyColumn() + "=1",
            "--strategy",
            trial.runner().toString(),
            "-o",
            scratch.output().toString(),
            "--report",
            scratch.report().toString());
    process.command().addAll(trial.options());
    process.environment().put("JAVA_OPTS", String.join(" ", heapOptions(trial)));
    return process;
  }

  /** Starts Java as the launcher does, so that library and command differ by their API alone. */
  private static List<String> launcherOptions() {
    return List.of(
        "@" + Project.path("config/jvm.options"),
        "-XX:SharedArchiveFile=" + Project.path("join-examples/target/tagjoin.jsa"),
        "-Xlog:disable");
  }

  private static ProcessBuilder library(
      Trial trial, Scratch scratch, String classPath, List<String> options) {
    List<String> operands =
        Stream.of(trial.data().left(), trial.data().right(), scratch.output())
            .map(Path::toString)
            .toList();
    List<String> start = new ArrayList<>(options);
    start.add(TypedJoin.class.getName());
    return java(trial, scratch, classPath, start, operands)
        .redirectOutput(scratch.report().toFile());
  }

  private ProcessBuilder spark(Trial trial, Scratch scratch)
      throws IOException, InterruptedException {
    if (sparkClassPath == null) {
      sparkClassPath = ClassPaths.buildSpark();
    }
    SparkHint hint =
        Objects.requireNonNullElse(
            settings.sparkHint, SparkHint.fastestFor(trial.data().workload()));
    List<String> start = new ArrayList<>(SPARK_OPENS);
    start.add("dev.tagjoin.bench.spark.SparkMain");
    ProcessBuilder process =
        java(
            trial,
            scratch,
            sparkClassPath,
            start,
            new PeerSql(trial.data(), scratch.output()).forSpark(hint.name()));
    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return process;
  }

  private static ProcessBuilder baseline(
      Trial trial, Scratch scratch, Baseline baseline, List<String> tuning) {
    Dataset data = trial.data();
    List<String> arguments = new ArrayList<>(tuning);
    arguments.add("-Dhadoop.tmp.dir=" + scratch.folder());
    arguments.add("-Dmapreduce.jobtracker.staging.root.dir=" + scratch.folder());
    arguments.addAll(trial.options());
    Stream.of(
            baseline, data.left(), data.workload().leftKeyColumn(), data.right(), scratch.output())
        .map(Object::toString)
        .forEach(arguments::add);
    return java(
            trial, scratch, ClassPaths.hadoop(), List.of(BaselineJob.class.getName()), arguments)
        .redirectOutput(scratch.report().toFile());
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

  private static ProcessBuilder java(
      Trial trial, Scratch scratch, String classPath, List<String> start, List<String> arguments) {
    ProcessBuilder process =
        new ProcessBuilder(JAVA, "-Djava.io.tmpdir=" + scratch.folder(), "-cp", classPath);
    if (!trial.runner().isTagjoin()) {
      // The throughput collector suits the peers' batch jobs better than the default.
      process.command().add("-XX:+UseParallelGC");
    }
    Stream.of(heapOptions(trial), start, arguments).forEach(process.command()::addAll);
    return process;
  }

  private static List<String> heapOptions(Trial trial) {
    return List.of("-Xmx" + trial.heapMegabytes() + "m", "-XX:+ExitOnOutOfMemoryError");
  }
}
