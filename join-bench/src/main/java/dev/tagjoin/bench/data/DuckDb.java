package dev.tagjoin.bench.data;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB inside this process, which writes Parquet and verifies results. It is never timed. */
public final class DuckDb {
  /** DuckDB takes a CSV file that it has not sniffed for tiny, and would try every pair of rows. */
  public static final String NO_LOOP_JOINS =
      "SET asof_loop_join_threshold = 0; SET nested_loop_join_threshold = 0; SET merge_join_threshold = 0;";

  private DuckDb() {}

  public static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  /** Returns the first value of the statement's result, as text. */
  static String run(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(NO_LOOP_JOINS);
      if (!statement.execute(sql)) {
        return "";
      }
      try (ResultSet result = statement.getResultSet()) {
        result.next();
        return result.getString(1);
      }
    }
  }
}
