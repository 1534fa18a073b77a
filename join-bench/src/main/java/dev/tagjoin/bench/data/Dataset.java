package dev.tagjoin.bench.data;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A workload at one scale, on disk. */
public record Dataset(Workload workload, Path folder, Contents contents) {
  /** The inputs' rows and the digest of their join, which depends on DuckDB's hash function. */
  public record Contents(long inputRows, Digest joined, String duckDbVersion) {}

  /** Returns the files under {@code dataFolder}, generating them on first use. */
  public static Dataset in(Path dataFolder, Workload workload, double scale) throws IOException {
    // Rounding keeps a product such as 0.1 * 0.3 out of the folder's name.
    BigDecimal rounded = BigDecimal.valueOf(scale).round(new MathContext(6)).stripTrailingZeros();
    Path folder = dataFolder.resolve(workload + "-" + rounded.toPlainString()).toAbsolutePath();
    // Written last, so that an interrupted generation is done again.
    File contents = Files.createDirectories(folder).resolve("contents.json").toFile();
    ObjectMapper json = new ObjectMapper();
    try {
      String version = DuckDb.run("SELECT version()");
      if (!contents.exists()
          || !json.readTree(contents).path("duckDbVersion").asText().equals(version)) {
        System.err.println("Generating " + folder);
        Files.deleteIfExists(contents.toPath());
        long rows = InputFiles.write(workload, rounded.doubleValue(), folder);
        json.writeValue(contents, new Contents(rows, reference(workload, folder), version));
      }
    } catch (SQLException e) {
      throw new IOException("Cannot generate " + folder + ": " + e.getMessage(), e);
    }
    return new Dataset(workload, folder, json.readValue(contents, Contents.class));
  }

  private static Digest reference(Workload workload, Path folder) throws SQLException {
    return Digest.of(
        workload.select(folder, each -> each.withTypes(Map.of()), workload.query().from()));
  }

  public String name() {
    return folder.getFileName().toString();
  }

  public Path file(Relation relation) {
    return workload.layout().file(folder, relation);
  }

  public List<Path> files() {
    return workload.relations().stream().map(this::file).toList();
  }

  /** Returns the arguments of {@code tagjoin join}, less the output. */
  public List<String> arguments() {
    Map<String, String> files = new HashMap<>();
    workload.relations().forEach(each -> files.put(each.name(), file(each).toString()));
    return Splitter.on(' ')
        .splitToStream(workload.query().arguments())
        .map(word -> files.getOrDefault(word, word))
        .toList();
  }

  public long inputBytes() {
    return files().stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** Whether the files in {@code output}, less markers and checksum files, are the right result. */
  public boolean isJoinedIn(Path output) {
    Relation result = new Relation("result", workload.query().columns(), Map.of());
    try {
      return Digest.of("FROM " + workload.layout().scan(output.resolve("[!._]*"), result))
          .equals(contents.joined());
    } catch (SQLException unreadable) {
      System.err.println(unreadable.getMessage());
      return false;
    }
  }
}
