package dev.tagjoin.bench.run;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** A class path for each engine, so that none loads or scans another's jars. */
final class ClassPaths {
  private static final List<String> OWN =
      Splitter.on(File.pathSeparator)
          .omitEmptyStrings()
          .splitToList(System.getProperty("java.class.path"));

  private ClassPaths() {}

  static String hadoop() {
    return select(name -> !name.matches("(duckdb_jdbc|jmh-core|tpch)-.*"));
  }

  /** The command's jar, first as its class archive demands, and the benchmark's own classes. */
  static String runnableJar() {
    return Project.path("join-examples/target/tagjoin.jar")
        + File.pathSeparator
        + select(name -> name.matches("join-bench-.*|classes"));
  }

  static String duckDb() {
    return select(name -> name.matches("duckdb_jdbc-.*|join-bench-.*|classes"));
  }

  /** Compiles the Spark module, whose first build downloads Spark. */
  static String buildSpark() throws IOException, InterruptedException {
    Path module = Project.path("join-bench/spark");
    System.err.println("Building " + module);
    Process maven =
        new ProcessBuilder("mvn", "-q", "-B", "-Dquick", "compile")
            .directory(module.toFile())
            .redirectErrorStream(true)
            .start();
    maven.getInputStream().transferTo(System.err);
    if (maven.waitFor() != 0) {
      throw new IOException("Cannot build " + module + ". Leave Spark out with --skip spark.");
    }
    return module.resolve("target/classes")
        + File.pathSeparator
        + Files.readString(module.resolve("target/classpath.txt")).strip();
  }

  private static String select(Predicate<String> fileName) {
    return OWN.stream()
        .map(entry -> Path.of(entry).toAbsolutePath().normalize())
        .filter(entry -> fileName.test(String.valueOf(entry.getFileName())))
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }
}
