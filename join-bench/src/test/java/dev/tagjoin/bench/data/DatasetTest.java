package dev.tagjoin.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.bench.peer.DuckDbSql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DatasetTest {
  @TempDir Path folder;

  @Test
  void rowsAreShuffledTheSameWayEveryTime() throws IOException {
    Dataset first = Dataset.in(folder.resolve("a"), Workload.NARROW, 0.001);
    Dataset second = Dataset.in(folder.resolve("b"), Workload.NARROW, 0.001);

    assertThat(second.files().get(0)).hasSameBinaryContentAs(first.files().get(0));
    assertThat(Files.readAllLines(first.files().get(0)).subList(0, 10))
        .anyMatch(row -> row.indexOf('|') == 4);
    assertThat(first.contents().joined().rows()).isEqualTo(10_000);
  }

  @Test
  void onePercentOfTheSelectiveRowsMatch() throws IOException {
    assertThat(Dataset.in(folder, Workload.SELECTIVE, 0.01).contents().joined().rows())
        .isBetween(900L, 1100L);
  }

  @ParameterizedTest
  @CsvSource({"HOT, 0.47, 0.53", "SKEWED, 0.09, 0.12", "NARROW, 0, 0.001"})
  void theHottestKeyHasItsShare(Workload workload, double least, double most) throws IOException {
    List<String> rows = Files.readAllLines(Dataset.in(folder, workload, 0.01).files().get(0));
    Map<String, Long> counts =
        rows.stream().collect(groupingBy(row -> row.substring(row.lastIndexOf('|')), counting()));

    assertThat((double) Collections.max(counts.values()) / rows.size()).isBetween(least, most);
  }

  @Test
  void threeQuartersOfThePointsMatch() throws IOException {
    assertThat(Dataset.in(folder, Workload.RANGE, 0.001).contents().joined().rows())
        .isBetween(7300L, 7700L);
  }

  @Test
  void aResultMayDifferInOrderAndQuotingButNotInItsValues() throws IOException {
    Dataset data = Dataset.in(folder, Workload.QUOTED, 0.0002);
    assertThat(data.files().get(0))
        .content(UTF_8)
        .matches("((\"[^\"]+\",){3}\"[^\"]+\"\r\n)++")
        .containsAnyOf("é", "ü");
    Map<String, String> towns = new HashMap<>();
    Files.readAllLines(data.files().get(1))
        .forEach(
            row -> towns.put(row.substring(0, row.indexOf(',')), row.substring(row.indexOf(','))));
    List<String> rows =
        Files.readAllLines(data.files().get(0)).stream()
            .skip(1)
            .map(row -> row + towns.getOrDefault(row.substring(row.lastIndexOf(',') + 1), ",,"))
            .sorted()
            .toList();

    assertThat(rows).hasSize(1000).filteredOn(row -> row.endsWith(",,")).hasSizeBetween(70, 130);
    assertThat(isResult(data, rows.stream())).isTrue();
    assertThat(isResult(data, rows.stream().map(row -> row.replaceAll("\"(\\d+)\"", "$1"))))
        .isTrue();
    assertThat(isResult(data, rows.stream().map(row -> row.replace('é', 'e')))).isFalse();
    assertThat(isResult(data, Stream.concat(rows.stream().skip(1), Stream.of(rows.get(1)))))
        .isFalse();
    assertThat(isResult(data, rows.stream().map(row -> row + ",more"))).isFalse();
  }

  @Test
  void aParquetResultMustKeepItsTypes() throws Exception {
    Dataset data = Dataset.in(folder, Workload.PARQUET, 0.001);
    String joined =
        data.workload().select(data.folder(), each -> each, data.workload().query().from());
    String copy = "COPY (SELECT * REPLACE (l_tax::%s AS l_tax) FROM (%s)) TO %s (FORMAT parquet)";
    Path output = Files.createDirectory(folder.resolve("output"));

    DuckDb.run(copy.formatted("DECIMAL(15, 2)", joined, DuckDb.literal(output.resolve("part"))));
    assertThat(data.isJoinedIn(output)).isTrue();
    DuckDb.run(copy.formatted("DECIMAL(18, 2)", joined, DuckDb.literal(output.resolve("part"))));
    assertThat(data.isJoinedIn(output)).isFalse();
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "NARROW",
        "QUOTED",
        "STAR",
        "ASOF",
        "RANGE",
        "JSONL",
        "LARGE",
        "IF",
        "IF_TEN_CSV",
        "NEAR",
        "NEAR_CSV"
      })
  void duckDbsTunedStatementGivesTheReferencesRows(Workload workload) throws Exception {
    Dataset data = Dataset.in(folder, workload, 0.001);
    Path output = folder.resolve("output");

    DuckDb.run(DuckDbSql.of(data, output));

    assertThat(data.contents().joined().rows()).isGreaterThan(1000);
    assertThat(data.isJoinedIn(output)).isTrue();
  }

  @Test
  void rangeAsAnAsOfJoinGivesTheReferencesRows() throws Exception {
    Dataset data = Dataset.in(folder, Workload.RANGE, 0.001);
    DuckDb.run(DuckDbSql.rangeAsOf(data, folder.resolve("output")));
    assertThat(data.isJoinedIn(folder.resolve("output"))).isTrue();
  }

  @ParameterizedTest
  @EnumSource(names = {"SLIM_ORC", "SLIM_AVRO"})
  void aResultThatDuckDbCannotReadMustKeepItsValuesAndTypes(Workload workload) throws Exception {
    Dataset data = Dataset.in(folder, workload, 0.0002);
    Dataset slim = Dataset.in(folder, Workload.SLIM, 0.0002);
    String joined = slim.workload().select(slim.folder(), each -> each, workload.query().from());
    Path output = Files.createDirectory(folder.resolve("output"));

    for (String quantity : List.of("quantity", "quantity::BIGINT", "least(quantity, 98)")) {
      workload
          .layout()
          .write(
              "SELECT * REPLACE (%s AS quantity) FROM (%s)".formatted(quantity, joined),
              output.resolve("part"));
      assertThat(data.isJoinedIn(output)).as(quantity).isEqualTo(quantity.equals("quantity"));
    }
  }

  @Test
  void dbBenchmarksKeysAreIndependentAndNineInTenMatch() throws Exception {
    Dataset small = Dataset.in(folder, Workload.DB_Q1, 0.001);
    Dataset big = Dataset.in(folder, Workload.DB_Q5, 0.001);

    assertThat(big.folder()).isEqualTo(small.folder());
    assertThat(big.contents().joined().rows()).isEqualTo(9000);
    assertThat(small.contents().joined().rows()).isBetween(8800L, 9200L);
    assertThat(
            DuckDb.run(
                "SELECT count(DISTINCT (id1, id2)) FROM " + DuckDb.literal(big.files().get(0))))
        .isEqualTo("100");
  }

  @Test
  void twoPercentOfTheRevisedOrdersDiffer() throws IOException {
    assertThat(Dataset.in(folder, Workload.DIFF, 0.001).contents().joined().rows())
        .isBetween(115L, 185L);
  }

  private boolean isResult(Dataset data, Stream<String> rows) throws IOException {
    Path output = Files.createDirectories(folder.resolve("output"));
    Files.write(
        output.resolve("part-0"),
        Stream.concat(Stream.of(String.join(",", data.workload().query().columns())), rows)
            .toList());
    Files.writeString(output.resolve("_SUCCESS"), "not\nrows\n");
    return data.isJoinedIn(output);
  }
}
