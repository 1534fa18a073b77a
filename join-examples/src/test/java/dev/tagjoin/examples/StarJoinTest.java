package dev.tagjoin.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the chains against DuckDB. */
class StarJoinTest {
  private static final Map<String, String> TABLES =
      Map.of(
          "lineitem",
              "i % 50 l_orderkey, i % 21 l_partkey, i % 6 l_suppkey, i % 9 l_quantity, (i / 4)::DECIMAL(15, 2) l_extendedprice FROM range(300) t(i)",
          "orders",
              "i o_orderkey, i % 11 o_custkey, DATE '2020-01-01' + (40 * i)::INT o_orderdate FROM range(45) t(i)",
          "customer", "i c_custkey, i % 4 c_nationkey, 'c' || i c_name FROM range(10) t(i)",
          "nation", "i n_nationkey, 'n, ' || i n_name FROM range(3) t(i)",
          "part", "i p_partkey, i % 5 p_size FROM range(20) t(i)",
          "supplier", "i s_suppkey, 's' || i s_name FROM range(5) t(i)");

  @Test
  void bothChainsGiveTheRowsOfSql(@TempDir java.nio.file.Path folder) throws SQLException {
    Workspace files = new Workspace(folder);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      for (Map.Entry<String, String> table : TABLES.entrySet()) {
        sql.execute(
            "CREATE TABLE %1$s AS SELECT %2$s; COPY %1$s TO '%3$s' (FORMAT parquet)"
                .formatted(table.getKey(), table.getValue(), files.path(table.getKey())));
      }

      StarJoin.run(files.path(""), files.path("star"));
      StarJoin.passThrough(
          files.path("orders"), files.path("customer"), files.path("nation"), files.path("chain"));

      assertThat(rows(sql, "FROM '%s/*.parquet'".formatted(files.path("star"))))
          .isEqualTo(
              rows(
                  sql,
                  """
          SELECT n_name, s_name, year(o_orderdate) AS year, l_extendedprice price FROM lineitem
          JOIN orders ON l_orderkey = o_orderkey JOIN customer ON o_custkey = c_custkey
          JOIN nation ON c_nationkey = n_nationkey JOIN part ON l_partkey = p_partkey
          LEFT JOIN supplier ON l_suppkey = s_suppkey WHERE l_quantity > p_size"""));
      assertThat(
              rows(
                  sql,
                  "SELECT o_orderkey, c_name, nullif(n_name, '__HIVE_DEFAULT_PARTITION__') n_name FROM '%s/*/*.parquet'"
                      .formatted(files.path("chain"))))
          .isEqualTo(
              rows(
                  sql,
                  """
          SELECT o_orderkey, c_name, n_name FROM orders JOIN customer ON o_custkey = c_custkey
          LEFT JOIN nation ON c_nationkey = n_nationkey"""));
    }
  }

  private static String rows(Statement sql, String query) throws SQLException {
    try (ResultSet rows =
        sql.executeQuery("SELECT list(t ORDER BY t)::VARCHAR FROM (" + query + ") t")) {
      assertThat(rows.next()).isTrue();
      assertThat(rows.getString(1)).isNotEmpty();
      return rows.getString(1);
    }
  }
}
