package dev.tagjoin.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A test's folder, seen through Hadoop's paths. */
record Workspace(java.nio.file.Path root) {
  Path path(String name) {
    return new Path(root.resolve(name).toString());
  }

  Path write(String name, String... lines) throws IOException {
    Files.write(root.resolve(name), List.of(lines));
    return path(name);
  }

  /** The {@code part-*} files of a folder. */
  List<java.nio.file.Path> parts(String folder) throws IOException {
    try (Stream<java.nio.file.Path> files = Files.list(root.resolve(folder))) {
      return files.filter(file -> file.getFileName().toString().startsWith("part-")).toList();
    }
  }

  /** The lines of a file, or of a folder's parts. */
  List<String> lines(String name) throws IOException {
    if (Files.isRegularFile(root.resolve(name))) {
      return Files.readAllLines(root.resolve(name));
    }
    List<String> lines = new ArrayList<>();
    for (java.nio.file.Path part : parts(name)) {
      lines.addAll(Files.readAllLines(part));
    }
    return lines;
  }

  /** The rows of a folder's parts, each of which has this header. */
  List<String> rows(String folder, String header) throws IOException {
    List<String> rows = new ArrayList<>();
    for (java.nio.file.Path part : parts(folder)) {
      List<String> lines = Files.readAllLines(part);
      assertThat(lines).startsWith(header);
      rows.addAll(lines.subList(1, lines.size()));
    }
    return rows;
  }

  /** For jobs that a test submits itself: scratch files stay here, and the client polls fast. */
  Configuration jobSettings() {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", root.resolve("hadoop").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", root.resolve("staging").toString());
    conf.setInt("mapreduce.client.completion.pollinterval", 20);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 20);
    conf.setInt("mapreduce.task.io.sort.mb", 4);
    return conf;
  }
}
