package dev.tagjoin.bench.data;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A workload at one scale, on disk. */
public record Dataset(Workload workload, String name, Path left, Path right, Contents contents) {
  /** Returns the files under {@code dataFolder}, generating them on first use. */
  public static Dataset in(Path dataFolder, Workload workload, double scale) throws IOException {
    // Rounding keeps a product such as 0.1 * 0.3 out of the folder's name.
    BigDecimal rounded = BigDecimal.valueOf(scale).round(new MathContext(6)).stripTrailingZeros();
    String name = workload + "-" + rounded.toPlainString();
    Path folder = Files.createDirectories(dataFolder.resolve(name)).toAbsolutePath();
    Path left = folder.resolve("left.txt");
    Path right = folder.resolve("right.txt");
    // Written last, so that an interrupted generation is done again.
    Path contents = folder.resolve("contents.json");
    ObjectMapper json = new ObjectMapper();
    if (!(Files.exists(contents) && Files.exists(left) && Files.exists(right))) {
      System.err.println("Generating " + folder);
      Files.deleteIfExists(contents);
      try (ShuffledFile leftRows = new ShuffledFile(left);
          ShuffledFile rightRows = new ShuffledFile(right)) {
        workload.generator().generate(rounded.doubleValue(), leftRows, rightRows);
      }
      json.writeValue(contents.toFile(), Contents.of(left, workload.leftKeyColumn(), right));
    }
    return new Dataset(
        workload, name, left, right, json.readValue(contents.toFile(), Contents.class));
  }

  /** Returns the name with the size, for a heading. */
  public String title() {
    return String.format(
        Locale.ROOT,
        "%s (%,d rows, %,.0f MB)",
        name,
        contents.inputRows(),
        contents.inputBytes() / 1e6);
  }
}
