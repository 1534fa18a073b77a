package dev.tagjoin.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Asks DuckDB, in one database for all tests since each costs time to open. */
public final class Duck {
  private static @Nullable Connection database;

  private Duck() {}

  /**
   * Runs a statement in which each {@code ?} is the next path. Its rows have bars between values.
   */
  public static synchronized List<String> run(String statement, Path... paths) throws SQLException {
    database = database == null ? DriverManager.getConnection("jdbc:duckdb:") : database;
    Object[] names = Arrays.stream(paths).map(path -> "'" + Workspace.local(path) + "'").toArray();
    List<String> rows = new ArrayList<>();
    try (Statement sql = database.createStatement()) {
      if (sql.execute(statement.replace("?", "%s").formatted(names))) {
        try (ResultSet found = sql.getResultSet()) {
          while (found.next()) {
            StringJoiner row = new StringJoiner("|");
            for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
              row.add(found.getString(column));
            }
            rows.add(row.toString());
          }
        }
      }
    }
    return rows;
  }
}
