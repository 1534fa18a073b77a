package dev.tagjoin.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BooksTest {
  @TempDir Path folder;

  @Test
  void theModelTakesTheClosestFirstAndMarksOnlyRivalsThatWereFree() throws Exception {
    String book = "SELECT id, day, 1 AS amount FROM (VALUES %s) t(id, day)";

    String pairs =
        PairModel.pairs(
            book.formatted("(0, 0), (1, 2), (2, 20), (3, 21), (4, 40)"),
            book.formatted("(0, 1), (1, 3), (2, 21), (3, 44)"),
            List.of(Payments.BY_AMOUNT, new PairModel.Rule("a, b", "abs(a.day - b.day)")),
            folder.resolve("pairs"));

    assertThat(
            DuckDb.run(
                "SELECT string_agg(concat_ws(' ', line, entry, _rule, _tie), ', ') " + pairs))
        .isEqualTo("3 2 1 false, 0 0 1 true, 1 1 1 false, 4 3 2 false");
  }

  @Test
  void theKnownPairsOfEqualAmountsAreThoseOfTheModel() throws Exception {
    Path books = Dataset.in(folder, Workload.EQUAL_AMOUNTS, 0.0005).folder();

    String pairs =
        PairModel.pairs(
            Layout.PARQUET.query(books, Books.STATEMENT),
            Layout.PARQUET.query(books, Books.LEDGER),
            List.of(Payments.BY_AMOUNT),
            folder.resolve("pairs"));

    assertThat(Digest.of(pairs).rows()).isBetween(350L, 500L);
    assertThat(Digest.of(Layout.PARQUET.query(books, Books.PAIRS))).isEqualTo(Digest.of(pairs));
  }

  @Test
  void eachRulePairsItsShareOfThePayments() throws Exception {
    Path books = Dataset.in(folder, Workload.MATCH, 0.004).folder();

    assertThat(
            DuckDb.run(
                "SELECT list(percent ORDER BY _rule) FROM (SELECT _rule, 5 * round(count(*) / 1000)::INTEGER AS percent %s GROUP BY _rule)"
                    .formatted(Layout.PARQUET.query(books, Books.PAIRS))))
        .isEqualTo("[60, 25, 10]");
  }
}
