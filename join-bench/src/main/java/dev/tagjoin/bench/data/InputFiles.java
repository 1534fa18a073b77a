package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.joining;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a workload's inputs, and returns the number of their rows. */
final class InputFiles {
  private InputFiles() {}

  static long write(Workload workload, double scale, Path folder) throws IOException, SQLException {
    return workload.layout() == Layout.PARQUET
        ? parquet(workload, scale, folder)
        : text(workload, scale, folder);
  }

  private static long text(Workload workload, double scale, Path folder) throws IOException {
    Layout layout = workload.layout();
    List<ShuffledFile> files = new ArrayList<>();
    try (Closer closer = Closer.create()) {
      for (Relation relation : workload.relations()) {
        files.add(
            closer.register(
                new ShuffledFile(layout.file(folder, relation), layout, relation.columns())));
      }
      workload.generator.generate(scale, files);
    }
    return files.stream().mapToLong(ShuffledFile::count).sum();
  }

  /** Converts wide's files. Beyond scale 1, copies with other order keys save most of the time. */
  private static long parquet(Workload workload, double scale, Path folder)
      throws IOException, SQLException {
    int copies = (int) Math.ceil(scale);
    Dataset text = Dataset.in(folder.resolve("..").normalize(), Workload.WIDE, scale / copies);
    for (Relation relation : workload.relations()) {
      String key = relation.columns().get(0);
      String rows =
          IntStream.range(0, copies)
              .mapToObj(
                  copy ->
                      "SELECT * REPLACE (%s * %s + %s AS %s) FROM %s"
                          .formatted(
                              key,
                              copies,
                              copy,
                              key,
                              Layout.PIPES.scan(text.file(relation), relation)))
              .collect(joining(" UNION ALL "));
      DuckDb.run(
          "COPY (%s) TO %s (FORMAT parquet, COMPRESSION snappy)"
              .formatted(rows, DuckDb.literal(Layout.PARQUET.file(folder, relation))));
    }
    return copies * text.contents().inputRows();
  }
}
