package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/** Tables for chains and intervals. DuckDB writes them, and says what their joins must give. */
public final class Sales {
  /**
   * Two shuffles with a lookup after each, the last of which has rows that only the client can
   * write.
   */
  private static final String CHAIN =
      "%1$s/items.parquet %1$s/orders.parquet --on order_id --type left --then %1$s/shops.csv --on shop"
          + " --then %1$s/buyers.csv --on buyer --type left --then %1$s/nations.csv --on nation --type full"
          + " --select item,price,town,name,continent --memory 100k";

  private static final Map<String, String> TABLES =
      Map.of(
          "items.parquet",
              "i AS item, i * 7 % 11000 AS order_id, (i / 8)::DECIMAL(9, 2) AS price FROM range(20000) t(i)",
          "orders.parquet",
              "i AS order_id, 's' || i % 21 AS shop, 'b' || i * 3 % 9500 AS buyer FROM range(10000) t(i)",
          "shops.csv", "'s' || i AS shop, 'town' || i AS town FROM range(20) t(i)",
          "buyers.csv",
              "'b' || i AS buyer, 'name' || i AS name, 'n' || i % 12 AS nation FROM range(9000) t(i)",
          "nations.csv", "'n' || i AS nation, 'continent' || i AS continent FROM range(2, 15) t(i)",
          "visits.csv", "i AS visit, i * 37 % 30000 AS minute FROM range(20000) t(i)",
          "offers.csv",
              "i AS offer, i * 20 + 500 AS opens, i * 20 + 500 + if(i % 400 = 7, 9000, i % 30) AS closes FROM range(1600) t(i)");

  private final Path folder;
  private final Store store;

  /** Puts the tables into the store's {@code /sales}. */
  public Sales(Path here, Store store) throws IOException, SQLException {
    this.folder = Files.createTempDirectory(here, "sales");
    this.store = store;
    for (Map.Entry<String, String> table : TABLES.entrySet()) {
      add(table.getKey(), table.getValue());
    }
  }

  /** Adds a table, given as what follows SELECT. */
  public void add(String file, String query) throws IOException, SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("COPY (SELECT %s) TO '%s'".formatted(query, folder.resolve(file)));
    }
    try (OutputStream out = store.fs().create(new org.apache.hadoop.fs.Path("/sales", file))) {
      Files.copy(folder.resolve(file), out);
    }
  }

  /** The chain's inputs and options. */
  public String chain() {
    return CHAIN.formatted(store.fs().getUri() + "/sales");
  }

  /**
   * Returns a call that pairs visits with the offers that open at their minute, or else close near
   * it.
   */
  public List<String> match(String options) {
    String call =
        "match @visits.csv @offers.csv --on minute=opens --else --near minute=closes:3"
            + " --select visit,offer,_rule ";
    return List.of((call.replace("@", store.fs().getUri() + "/sales/") + options).split(" "));
  }

  /** Holds the result of {@link #match} against a model that sorts all candidate pairs. */
  public void assertMatch(String result) throws IOException, SQLException {
    List<String> expected = new ArrayList<>();
    Set<String> visits = new HashSet<>(rows("SELECT visit FROM '@visits.csv'"));
    Set<String> offers = new HashSet<>(rows("SELECT offer FROM '@offers.csv'"));
    String candidates =
        """
        SELECT visit, offer, rule FROM (
          SELECT visit, offer, 1 AS rule, 0 AS gap FROM '@visits.csv' JOIN '@offers.csv' ON minute = opens
          UNION ALL SELECT visit, offer, 2, abs(minute - closes)
          FROM '@visits.csv' JOIN '@offers.csv' ON minute BETWEEN closes - 3 AND closes + 3)
        ORDER BY rule, gap, visit, offer
        """;
    for (String pair : rows(candidates)) {
      List<String> ids = Splitter.on(',').splitToList(pair);
      if (visits.contains(ids.get(0)) && offers.remove(ids.get(1))) {
        visits.remove(ids.get(0));
        expected.add(pair + ",both");
      }
    }
    visits.forEach(visit -> expected.add(visit + ",,,left"));
    offers.forEach(offer -> expected.add("," + offer + ",,right"));
    assertThat(store.rows(result, 1).stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  /** Holds the chain's Parquet files and its report against DuckDB. */
  public void assertChain(String result, String report) throws IOException, SQLException {
    Path copy = Files.createTempDirectory(folder, "result");
    List<String> parts =
        store.names(result).stream().filter(name -> !name.equals("_SUCCESS")).toList();
    assertThat(store.names(result)).contains("_SUCCESS");
    assertThat(parts)
        .allMatch(name -> name.matches("part-.*\\.parquet"))
        .as("the client's part")
        .anyMatch(name -> name.startsWith("part-m-"));
    for (String part : parts) {
      try (InputStream in = store.fs().open(new org.apache.hadoop.fs.Path(result, part))) {
        Files.copy(in, copy.resolve(part));
      }
    }
    Rows.assertSameRows(
        rows("FROM '" + copy + "/*.parquet'"),
        rows(
            "SELECT item, price, town, name, continent FROM '@items.parquet' LEFT JOIN '@orders.parquet' USING (order_id)"
                + " JOIN '@shops.csv' USING (shop) LEFT JOIN '@buyers.csv' USING (buyer) FULL JOIN '@nations.csv' USING (nation)"));
    assertThat(new ObjectMapper().readTree(report).get("jobs").asInt()).isEqualTo(2);
  }

  /** A query's rows as CSV. {@code '@name'} is a table. */
  public List<String> rows(String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet result = statement.executeQuery(query.replace("'@", "'" + folder + "/"))) {
      while (result.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(Objects.toString(result.getString(column), ""));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
