package dev.tagjoin.testing;

import dev.tagjoin.option.JoinType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** DuckDB, with events in the tables a, b, c and so on, whose columns are id, k and t. */
public final class Oracle implements AutoCloseable {
  private final Connection database;

  public Oracle(List<List<Event>> tables) throws SQLException {
    database = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = database.createStatement()) {
      statement.execute("SET threads = 1");
      for (int i = 0; i < tables.size(); i++) {
        char name = (char) ('a' + i);
        statement.execute("CREATE TABLE " + name + " (id INT, k INT, t INT)");
        if (!tables.get(i).isEmpty()) {
          statement.execute(
              "INSERT INTO "
                  + name
                  + " VALUES "
                  + tables.get(i).stream()
                      .map(event -> "(" + event.id() + "," + event.key() + "," + event.time() + ")")
                      .collect(Collectors.joining(",")));
        }
      }
    }
  }

  /** Runs a statement that gives no rows. */
  public void run(String sql) throws SQLException {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Makes a table of a CSV file with a header, all of whose columns have this type. */
  public void load(String table, Path file, String type) throws SQLException {
    run(
        "CREATE TABLE "
            + table
            + " AS SELECT CAST(COLUMNS(*) AS "
            + type
            + ") FROM read_csv('"
            + Workspace.local(file)
            + "', header = true, delim = ',', all_varchar = true)");
  }

  /** The one number that a query gives. */
  public long count(String query) throws SQLException {
    return Long.parseLong(rows(query).get(0));
  }

  /** The rows with commas between their values, sorted; null is empty. */
  public List<String> rows(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = database.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(Objects.toString(result.getString(column), ""));
        }
        rows.add(row.toString());
      }
    }
    return rows.stream().sorted().toList();
  }

  /** A join of a and b as pairs of ids. */
  public List<String> pairs(JoinType type, String condition) throws SQLException {
    return rows(
        switch (type) {
          case SEMI -> "SELECT id, NULL FROM a WHERE EXISTS (FROM b WHERE " + condition + ")";
          case ANTI -> "SELECT id, NULL FROM a WHERE NOT EXISTS (FROM b WHERE " + condition + ")";
          default -> "SELECT a.id, b.id FROM a " + type + " JOIN b ON " + condition;
        });
  }

  /** The rows of a table that have no partner in the other. */
  public List<String> lone(String table, String other, String condition) throws SQLException {
    return rows("FROM " + table + " WHERE NOT EXISTS (FROM " + other + " WHERE " + condition + ")");
  }

  @Override
  public void close() throws SQLException {
    database.close();
  }
}
