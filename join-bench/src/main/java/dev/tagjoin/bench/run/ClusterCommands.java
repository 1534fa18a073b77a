package dev.tagjoin.bench.run;

import dev.tagjoin.bench.baseline.Baseline;
import dev.tagjoin.bench.baseline.BaselineJob;
import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import dev.tagjoin.bench.peer.SparkSql;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Each runner's client for YARN. All get containers of one size. */
final class ClusterCommands {
  private static final int SPARK_EXECUTORS = 2;
  private static final long BYTES_PER_SPARK_PARTITION = 64 << 20;
  private static final long BYTES_PER_REDUCER = 512 << 20;

  private final Settings settings;
  private final Cluster cluster;
  private @Nullable Path sparkJars;

  ClusterCommands(Settings settings, Cluster cluster) {
    this.settings = settings;
    this.cluster = cluster;
  }

  ProcessBuilder of(Trial trial, int reducers, Scratch scratch)
      throws IOException, InterruptedException {
    ProcessBuilder client =
        switch (trial.runner()) {
          case SPARK -> spark(trial.dataset(), reducers, scratch);
          case GENERIC -> baseline(trial.dataset(), reducers, scratch);
          default -> tagjoin(trial, reducers, scratch);
        };
    return client.directory(scratch.folder().toFile());
  }

  private ProcessBuilder tagjoin(Trial trial, int reducers, Scratch scratch)
      throws IOException, InterruptedException {
    Path jar = ClassPaths.runnableJar(settings.tagjoin).resolveSibling("tagjoin-slim.jar");
    List<String> call = new ArrayList<>(List.of("-cp", cluster.clientClassPath()));
    call.addAll(List.of("org.apache.hadoop.util.RunJar", jar.toString()));
    call.addAll(trial.data().arguments());
    call.addAll(List.of("-o", scratch.output().toString(), "--verbose"));
    call.addAll(List.of("--report", scratch.report().toUri().toString()));
    call.addAll(List.of("--strategy", trial.runner().toString()));
    if (trial.dataset().workload() == Workload.TINY) {
      // The tiny workload measures what a container costs, so its tasks must not run in the master.
      call.addAll(List.of("-D", "mapreduce.job.ubertask.enable=false"));
    }
    if (reducers > 0) {
      call.addAll(List.of("--reducers", Integer.toString(reducers)));
    }
    return cluster.client(call);
  }

  /** Its sort buffer takes a block of HDFS in one spill. */
  private ProcessBuilder baseline(Dataset data, int reducers, Scratch scratch) {
    List<String> call =
        new ArrayList<>(
            List.of(
                "-cp",
                cluster.clientClassPath() + File.pathSeparator + ClassPaths.ours(),
                BaselineJob.class.getName(),
                "-Dmapreduce.job.reduces="
                    + (reducers > 0 ? reducers : data.inputBytes() / BYTES_PER_REDUCER + 1),
                "-Dmapreduce.task.io.sort.mb=600",
                "-Dmapreduce.map.sort.spill.percent=0.99",
                "-Dmapreduce.task.io.sort.factor=100",
                "-Dmapreduce.reduce.shuffle.input.buffer.percent=0.5",
                "-Dio.file.buffer.size=131072"));
    call.addAll(Commands.baselineOperands(Baseline.GENERIC, data, scratch));
    return cluster.client(call).redirectOutput(scratch.report().toFile());
  }

  /** The driver runs in the master's container, and Spark's jars are on every node. */
  private ProcessBuilder spark(Dataset data, int reducers, Scratch scratch)
      throws IOException, InterruptedException {
    if (sparkJars == null) {
      sparkJars = cluster.install("spark", ClassPaths.buildModule("spark"));
    }
    List<String> call = new ArrayList<>(Commands.SPARK_OPENS);
    call.addAll(List.of("-cp", cluster.conf() + File.pathSeparator + sparkJars));
    call.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--class", Commands.SPARK_MAIN));
    call.addAll(List.of("--master", "yarn", "--deploy-mode", "cluster"));
    for (String setting :
        List.of(
            "yarn.jars=local:" + sparkJars,
            "yarn.populateHadoopClasspath=false",
            "yarn.maxAppAttempts=1",
            "yarn.appMasterEnv.JAVA_HOME=" + Cluster.JAVA_HOME,
            "executorEnv.JAVA_HOME=" + Cluster.JAVA_HOME,
            "executor.instances=" + SPARK_EXECUTORS,
            "executor.memory=" + Cluster.HEAP_MEGABYTES + "m",
            "driver.memory=" + Cluster.HEAP_MEGABYTES + "m",
            "executor.extraJavaOptions=" + Cluster.CONTAINER_OPTIONS,
            "driver.extraJavaOptions=" + Cluster.CONTAINER_OPTIONS,
            "sql.shuffle.partitions="
                + Math.max(reducers, data.inputBytes() / BYTES_PER_SPARK_PARTITION + 1))) {
      call.addAll(List.of("--conf", "spark." + setting));
    }
    call.add("local:" + sparkJars.resolveSibling("join-bench-spark.jar"));
    call.add(scratch.report().toString());
    call.addAll(
        SparkSql.of(
            data,
            scratch.output(),
            Objects.requireNonNullElse(settings.sparkHint, SparkSql.Hint.SHUFFLE_HASH)));
    return cluster.client(call);
  }
}
