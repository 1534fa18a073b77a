package dev.tagjoin.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The files that the build leaves for the suite. */
public final class Built {
  private static final Path ROOT = Path.of(System.getProperty("tagjoin.root"));
  private static final Path TARGET = ROOT.resolve("join-server-tests/join-cluster-test/target");
  private static final String TASKS_ONLY = "com/example/shop/Lines.class";

  public static final Path RUNNABLE_JAR = ROOT.resolve("join-examples/target/tagjoin.jar");
  public static final Path SLIM_JAR = ROOT.resolve("join-examples/target/tagjoin-slim.jar");
  public static final Path CORE_JAR = TARGET.resolve("join-core.jar");
  public static final Path USER_JAR = TARGET.resolve("user-job.jar");

  public static final Path AVRO_CONNECTOR_JAR = TARGET.resolve("join-avro.jar");
  public static final Path AVRO_JAR = TARGET.resolve("avro-mapred.jar");
  public static final Path S3_SERVER_JAR = TARGET.resolve("s3proxy.jar");
  public static final Path LAUNCHER = ROOT.resolve("bin/tagjoin");

  private Built() {}

  public static List<Path> libraries() throws IOException {
    return jarsIn("libraries.classpath");
  }

  public static List<Path> s3Connector() throws IOException {
    return jarsIn("s3.classpath");
  }

  private static List<Path> jarsIn(String list) throws IOException {
    String classPath = Files.readString(TARGET.resolve(list));
    return Arrays.stream(classPath.split(File.pathSeparator)).map(Path::of).toList();
  }

  public static Path logSettings() {
    return TARGET.resolve("test-classes/log4j.properties");
  }

  public static Path userJarLackingAClass(Path folder) throws IOException {
    Path copy = Files.copy(USER_JAR, folder.resolve("user-job-incomplete.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(copy)) {
      Files.delete(jar.getPath(TASKS_ONLY));
    }
    return copy;
  }

  /** The user's jar with join-core in {@code lib/}, and one of its classes as a library there. */
  public static Path userJarWithLibraries(Path folder) throws IOException {
    Path bundle = Files.copy(USER_JAR, folder.resolve("user-job-with-libraries.jar"));
    Path library = folder.resolve("lines.jar");
    try (FileSystem outer = FileSystems.newFileSystem(bundle)) {
      try (FileSystem inner = FileSystems.newFileSystem(library, Map.of("create", true))) {
        Files.createDirectories(inner.getPath(TASKS_ONLY).getParent());
        Files.move(outer.getPath(TASKS_ONLY), inner.getPath(TASKS_ONLY));
      }
      Path lib = Files.createDirectory(outer.getPath("lib"));
      Files.copy(library, lib.resolve("lines.jar"));
      Files.copy(CORE_JAR, lib.resolve("join-core.jar"));
    }
    return bundle;
  }
}
