package com.example.shop;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Leaves what happened inside a task in a local folder, for the suite to read. */
record Evidence(String folder) implements Serializable {
  /** This process's attempt, such as {@code m_000002_0}, or "client". */
  static final String ATTEMPT = findAttempt();

  private static String findAttempt() {
    Matcher id =
        Pattern.compile("attempt_\\d+_\\d+_(\\w+)").matcher(System.getProperty("sun.java.command"));
    return id.find() ? id.group(1) : "client";
  }

  void keepSurroundings(Configuration conf) {
    try (OutputStream out = Files.newOutputStream(Path.of(folder, ATTEMPT + ".xml"))) {
      conf.writeXml(out);
      Files.writeString(
          Path.of(folder, ATTEMPT + ".classpath"), System.getProperty("java.class.path"));
      Files.write(
          Path.of(folder, ATTEMPT + ".options"),
          ManagementFactory.getRuntimeMXBean().getInputArguments());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the suite has put a file of this name into the folder. */
  void await(String name) {
    while (!Files.exists(Path.of(folder, name))) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
    }
  }

  void note(String event) {
    try {
      Files.createFile(Path.of(folder, ATTEMPT + "." + event));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
