package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** How a workload's inputs and its result are stored. */
public enum Layout {
  /** Fields between {@code |}, with no header and no quotes. */
  PIPES(".txt"),
  /** A header, and quotes where a field needs them. */
  CSV(".csv"),
  /** A header, quotes around every field and CRLF. The result is as in {@link #CSV}. */
  QUOTED(".csv"),
  JSONL(".jsonl"),
  /** With Snappy, as are the next two. */
  PARQUET(".parquet"),
  ORC(".orc"),
  AVRO(".avro");

  private final String suffix;

  Layout(String suffix) {
    this.suffix = suffix;
  }

  public boolean hasHeader() {
    return this == CSV || this == QUOTED;
  }

  public boolean isReadByDuckDb() {
    return this != ORC && this != AVRO;
  }

  /** Returns the options of DuckDB's COPY that writes such files. */
  public String copyOptions() {
    return switch (this) {
      // With a quote character, DuckDB would quote TPC-H's values that hold a '#'.
      case PIPES -> "FORMAT csv, DELIMITER '|', HEADER false, QUOTE ''";
      case CSV, QUOTED -> "FORMAT csv, TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S.%f'";
      case JSONL -> "FORMAT json";
      case PARQUET -> "FORMAT parquet, COMPRESSION snappy";
      case ORC, AVRO -> throw new IllegalStateException("DuckDB cannot write " + this);
    };
  }

  /** Writes a query's rows, and returns their number. */
  public long write(String query, Path file) throws IOException, SQLException {
    return isReadByDuckDb()
        ? Long.parseLong(
            DuckDb.run(
                "COPY (%s) TO %s (%s)".formatted(query, DuckDb.literal(file), copyOptions())))
        : DuckDb.read(query, rows -> rowFiles().write(rows, file));
  }

  /** Returns the digest of a folder's files, less markers and checksum files. */
  Digest digest(Path folder, Relation relation) throws IOException, SQLException {
    String parts = "[!._]*";
    if (isReadByDuckDb()) {
      return Digest.of("FROM " + scan(folder.resolve(parts), relation));
    }
    RowHasher hasher = new RowHasher();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, parts)) {
      for (Path file : files) {
        rowFiles().read(file, hasher);
      }
    }
    return hasher.digest();
  }

  private RowFiles rowFiles() {
    return this == ORC ? new OrcFiles() : new AvroFiles();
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

  /** Returns DuckDB's query for a relation's file in a folder. */
  String query(Path folder, Relation relation) {
    return "FROM " + scan(file(folder, relation), relation);
  }

  /** Returns DuckDB's function that reads such files. */
  String scan(Path files, Relation relation) {
    if (this == PARQUET) {
      return "read_parquet(" + DuckDb.literal(files) + ")";
    }
    if (this == JSONL) {
      return "read_ndjson(" + DuckDb.literal(files) + ")";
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
