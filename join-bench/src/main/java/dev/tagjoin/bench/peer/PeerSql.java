package dev.tagjoin.bench.peer;

import static java.util.stream.Collectors.joining;

import dev.tagjoin.bench.data.Dataset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The statements that join a dataset with every column as text and write it unchanged. */
public record PeerSql(Dataset data, Path output) {
  public List<String> forDuckDb() {
    return List.of(
        "SET threads = 2",
        "SET memory_limit = '2GiB'",
        "SET preserve_insertion_order = false",
        duckDbView("l", data.left(), data.contents().leftColumns()),
        duckDbView("r", data.right(), data.contents().rightColumns()),
        // With a quote character, DuckDB would quote TPC-H's values that hold a '#'.
        "COPY ("
            + query("")
            + ") TO "
            + literal(output)
            + " (FORMAT csv, DELIMITER '|', HEADER false, QUOTE '', PER_THREAD_OUTPUT true)");
  }

  public List<String> forSpark(String hint) {
    return List.of(
        sparkView("l", data.left(), data.contents().leftColumns()),
        sparkView("r", data.right(), data.contents().rightColumns()),
        "INSERT OVERWRITE DIRECTORY "
            + literal(output)
            + " USING csv OPTIONS (sep '|', ignoreLeadingWhiteSpace false, ignoreTrailingWhiteSpace false) "
            + query("/*+ " + hint + "(r) */ "));
  }

  private String query(String hint) {
    return "SELECT "
        + hint
        + columns("l", 1, data.contents().leftColumns(), "")
        + ", "
        + columns("r", 2, data.contents().rightColumns(), "")
        + " FROM l JOIN r ON l"
        + data.workload().leftKeyColumn()
        + " = r1";
  }

  private static String duckDbView(String name, Path file, int width) {
    return "CREATE VIEW "
        + name
        + " AS FROM read_csv("
        + literal(file)
        + ", delim = '|', header = false, auto_detect = false, columns = {"
        + columns(name, 1, width, ": 'VARCHAR'")
        + "})";
  }

  private static String sparkView(String name, Path file, int width) {
    return "CREATE TEMPORARY VIEW "
        + name
        + " ("
        + columns(name, 1, width, " STRING")
        + ") USING csv OPTIONS (sep '|', path "
        + literal(file)
        + ")";
  }

  private static String columns(String table, int first, int last, String type) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(column -> table + column + type)
        .collect(joining(", "));
  }

  private static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
