package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Comparisons and merges against DuckDB. */
class ReconcileTest extends InWorkspace {
  private static final List<String> SHARED =
      List.of("amount", "day", "seen", "flag", "ratio", "note");

  // Few values, so that many rows agree. Each side stores them in types of its own.
  private static final String ROWS =
      """
      CREATE TABLE %s AS SELECT
        CAST(nullif(hash(i, 'k', seed) %% 120, 0) AS %s) AS k,
        CAST(nullif(hash(i, 'a', seed) %% 9 // 4, 2) * 1.5 AS %s) AS amount,
        DATE '2026-01-01' + CAST(nullif(hash(i, 'd', seed) %% 30 // 14, 2) AS INT) AS day,
        CAST(TIMESTAMP '2026-01-01 10:00:00.25' + to_seconds(CAST(hash(i, 's', seed) %% 9 // 8 AS INT)) AS %s) AS seen,
        hash(i, 'f', seed) %% 9 = 0 AS flag,
        CAST(hash(i, 'r', seed) %% 9 // 8 / 4 AS %s) AS ratio,
        ['x', 'X', NULL][CAST(1 + hash(i, 'n', seed) %% 18 // 8 AS INT)] AS note,
        i AS %s
      FROM range(200) AS t(i), (SELECT %d AS seed)
      """;

  private Oracle duck;

  @BeforeEach
  void drawRows() throws SQLException {
    long seed = Long.getLong("seed", 1);
    duck = new Oracle(List.of());
    duck.run(
        String.format(
            Locale.ROOT,
            ROWS,
            "a",
            "INT",
            "DECIMAL(6,1)",
            "TIMESTAMP_MS",
            "FLOAT",
            "old_id",
            2 * seed));
    duck.run(
        String.format(
            Locale.ROOT,
            ROWS,
            "b",
            "BIGINT",
            "DECIMAL(20,4)",
            "TIMESTAMP_NS",
            "DOUBLE",
            "new_id",
            2 * seed + 1));
  }

  @AfterEach
  void closeOracle() throws SQLException {
    duck.close();
  }

  private Table export(String query, String format) throws SQLException {
    Path file = work.fresh().suffix("." + format);
    duck.run("COPY (" + query + ") TO '" + Workspace.local(file) + "'");
    return Table.at(file).key("k");
  }

  @ParameterizedTest
  @CsvSource({
    "FULL,SORTED,parquet,parquet,false",
    "FULL,PACKED,parquet,parquet,true",
    "LEFT,BROADCAST,csv,parquet,true",
    "RIGHT,PACKED,parquet,csv,false",
    "INNER,BROADCAST,parquet,parquet,true"
  })
  void comparesTypedColumnsByValue(
      JoinType type, Strategy strategy, String left, String right, boolean changedOnly)
      throws SQLException {
    TableJoin join =
        TableJoin.of(type, export("FROM a", left), export("FROM b", right))
            .compare()
            .strategy(strategy);
    checkComparison(changedOnly ? join.changedOnly() : join, type, changedOnly);
  }

  @Test
  void comparesTextAsItIsSpelled() throws SQLException {
    duck.run("CREATE OR REPLACE TABLE a AS SELECT CAST(COLUMNS(*) AS VARCHAR) FROM a");
    duck.run("CREATE OR REPLACE TABLE b AS SELECT CAST(COLUMNS(*) AS VARCHAR) FROM b");
    checkComparison(
        TableJoin.of(JoinType.FULL, export("FROM a", "csv"), export("FROM b", "csv")).compare(),
        JoinType.FULL,
        false);
  }

  private void checkComparison(TableJoin join, JoinType type, boolean changedOnly)
      throws SQLException {
    String changed =
        SHARED.stream()
            .map(name -> "if(a.k = b.k AND " + differs(name) + ", '" + name + "', NULL)")
            .collect(Collectors.joining(", ", "concat_ws('+', ", ")"));
    List<String> expected =
        duck.rows(
            "SELECT old_id, new_id, "
                + changed
                + " AS changed FROM a "
                + type
                + " JOIN b ON a.k = b.k"
                + (changedOnly ? " WHERE changed != '' OR old_id IS NULL OR new_id IS NULL" : ""));
    Map<String, Long> counts = new HashMap<>();
    for (String name : SHARED) {
      counts.put(
          name, duck.count("SELECT count(*) FROM a JOIN b USING (k) WHERE " + differs(name)));
    }
    counts.values().removeIf(rows -> rows == 0);
    Path out = work.fresh();

    JoinReport report =
        join.select("old_id", "new_id", "_changed")
            .splitSize(2000)
            .writeTo(TableSink.folder(out).format(FileFormat.CSV))
            .run();

    assertThat(Workspace.lines(out, 1))
        .containsExactlyInAnyOrderElementsOf(expected)
        .hasSize((int) report.outputRows());
    assertThat(report.changedColumns()).isNotEmpty().isEqualTo(counts);
  }

  private static String differs(String column) {
    return "a." + column + " IS DISTINCT FROM b." + column;
  }

  @ParameterizedTest
  @CsvSource({"FULL,SORTED", "FULL,BROADCAST", "LEFT,PACKED", "RIGHT,PACKED", "INNER,BROADCAST"})
  void mergesWithTheRightsValueWhereverThereIsARightRow(JoinType type, Strategy strategy)
      throws SQLException {
    Path out = work.path("merged.parquet");
    TableJoin.of(type, export("FROM a", "parquet"), export("FROM b", "parquet"))
        .merge()
        .strategy(strategy)
        .writeTo(TableSink.file(out))
        .run();

    String merged =
        SHARED.stream()
            .map(name -> "if(new_id IS NULL, a." + name + ", b." + name + ")")
            .collect(Collectors.joining(", "));
    assertThat(duck.rows("FROM '" + Workspace.local(out) + "'"))
        .isNotEmpty()
        .isEqualTo(
            duck.rows(
                "SELECT coalesce(a.k, b.k), "
                    + merged
                    + ", old_id, new_id FROM a "
                    + type
                    + " JOIN b ON a.k = b.k"));
  }

  @Test
  void saysSoIfNothingDiffers() throws SQLException {
    JoinReport report =
        report(
            TableJoin.of(
                    JoinType.INNER,
                    export("FROM a LIMIT 1", "csv"),
                    export("FROM a LIMIT 1", "parquet"))
                .nullsMatch()
                .compare()
                .changedOnly());
    assertThat(report.outputRows()).isZero();
    assertThat(report.toString()).contains("1 matched", "The tables agree.");
    assertThat(report.toHtml())
        .contains("Verdict</dt><dd>The tables agree.", "<b>1</b> left out after matching");
  }
}
