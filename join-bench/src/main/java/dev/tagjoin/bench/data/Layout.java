package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.nio.file.Path;

/** How a workload's inputs and its result are stored. */
public enum Layout {
  /** Fields between {@code |}, with no header and no quotes. */
  PIPES(".txt"),
  /** A header, and quotes where a field needs them. */
  CSV(".csv"),
  /** A header, quotes around every field and CRLF. The result is as in {@link #CSV}. */
  QUOTED(".csv"),
  PARQUET(".parquet");

  private final String suffix;

  Layout(String suffix) {
    this.suffix = suffix;
  }

  public boolean hasHeader() {
    return this == CSV || this == QUOTED;
  }

  Path file(Path folder, Relation relation) {
    return folder.resolve(relation.name() + suffix);
  }

  /** Returns the line for a generator's row. */
  String line(String row) {
    if (!hasHeader()) {
      return row + "\n";
    }
    return Splitter.on('|')
        .splitToStream(row)
        .map(field -> this == QUOTED || field.contains(",") ? '"' + field + '"' : field)
        .collect(joining(",", "", this == QUOTED ? "\r\n" : "\n"));
  }

  /** Returns DuckDB's function that reads such files. */
  String scan(Path files, Relation relation) {
    if (this == PARQUET) {
      return "read_parquet(" + DuckDb.literal(files) + ")";
    }
    return "read_csv(%s, %s, auto_detect = false, columns = {%s})"
        .formatted(
            DuckDb.literal(files),
            hasHeader() ? "header = true" : "header = false, delim = '|'",
            relation.columns().stream()
                .map(
                    name ->
                        "'%s': '%s'"
                            .formatted(name, relation.types().getOrDefault(name, "VARCHAR")))
                .collect(joining(", ")));
  }
}
