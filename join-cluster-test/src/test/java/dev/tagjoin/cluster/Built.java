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
final class Built {
  private static final Path ROOT = Path.of(System.getProperty("tagjoin.root"));
  private static final Path TARGET = ROOT.resolve("join-cluster-test/target");
  private static final String TASKS_ONLY = "com/example/shop/Lines.class";

  static final Path RUNNABLE_JAR = ROOT.resolve("join-examples/target/tagjoin.jar");
  static final Path SLIM_JAR = ROOT.resolve("join-examples/target/tagjoin-slim.jar");
  static final Path CORE_JAR = TARGET.resolve("join-core.jar");
  static final Path USER_JAR = TARGET.resolve("user-job.jar");

  private Built() {}

  static List<Path> libraries() throws IOException {
    String classPath = Files.readString(TARGET.resolve("libraries.classpath"));
    return Arrays.stream(classPath.split(File.pathSeparator)).map(Path::of).toList();
  }

  static Path logSettings() {
    return TARGET.resolve("test-classes/log4j.properties");
  }

  static Path userJarLackingAClass(Path folder) throws IOException {
    Path copy = Files.copy(USER_JAR, folder.resolve("user-job-incomplete.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(copy)) {
      Files.delete(jar.getPath(TASKS_ONLY));
    }
    return copy;
  }

  /** The user's jar with join-core in {@code lib/}, and one of its classes as a library there. */
  static Path userJarWithLibraries(Path folder) throws IOException {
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
