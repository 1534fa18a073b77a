package dev.tagjoin.bench.run;

import java.nio.file.Path;

/** The checkout that the launcher was started from. */
public final class Project {
  private Project() {}

  public static Path path(String relative) {
    return Path.of(System.getProperty("tagjoin.home", "")).resolve(relative).toAbsolutePath();
  }
}
