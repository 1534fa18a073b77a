package dev.tagjoin.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.SparkSession;

/** One Spark for all tests, in New York's zone, and the command line in Kolkata's. */
abstract class WithSpark {
  private static final Path WORK = Path.of("work", UUID.randomUUID().toString()).toAbsolutePath();

  /** The folder of the Iceberg catalog {@code ice}. */
  static final Path WAREHOUSE = WORK.resolve("iceberg");

  static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[1]")
          .config("spark.ui.enabled", false)
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.sql.shuffle.partitions", 1)
          .config("spark.sql.codegen.wholeStage", false)
          .config("spark.sql.warehouse.dir", WORK.resolve("spark").toString())
          .config("spark.databricks.delta.snapshotPartitions", 1)
          .config(
              "spark.sql.extensions",
              "io.delta.sql.DeltaSparkSessionExtension,"
                  + "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
          .config(
              "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
          .config("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
          .config("spark.sql.catalog.ice.type", "hadoop")
          .config("spark.sql.catalog.ice.warehouse", WAREHOUSE.toString())
          .getOrCreate();

  private static int paths;

  /** How a run of the command line ended. */
  record Run(int exitCode, String out, String err) {}

  /** A path that does not exist, in a folder that does. */
  static Path fresh(String name) {
    try {
      return Files.createDirectories(WORK.resolve("t" + ++paths)).resolve(name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path file(String name, String content) throws IOException {
    return Files.writeString(fresh(name), content);
  }

  /** Runs a statement. Gives its rows in sorted order, with bars between their cells. */
  static List<String> sql(String statement) {
    return SPARK.sql(statement).collectAsList().stream()
        .map(row -> row.mkString("|"))
        .sorted()
        .toList();
  }

  static Run run(Object... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Duser.timezone=Asia/Kolkata",
                // The launcher's archive of classes halves each start.
                "-XX:SharedArchiveFile="
                    + System.getProperty("tagjoin.classpath").replaceFirst("(?s)jar$", "jsa"),
                "-Xlog:disable",
                "-cp",
                System.getProperty("tagjoin.classpath"),
                "dev.tagjoin.cli.Main"));
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    return java(command);
  }

  static Run java(List<String> arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1"));
    command.addAll(arguments);
    Path err = fresh("err");
    Process process = new ProcessBuilder(command).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }

  /** Runs a command that must succeed, and gives the lines of its standard output. */
  static List<String> tagjoin(Object... arguments) throws IOException, InterruptedException {
    Run run = run(arguments);
    assertThat(run.exitCode()).as(run.err()).isZero();
    return run.out().lines().toList();
  }
}
