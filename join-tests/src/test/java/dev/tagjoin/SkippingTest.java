package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the small side's keys rule out of the large one is not read, and nothing else changes. */
class SkippingTest extends InWorkspace {
  private static final int ROWS = 60_000;
  private static final int DAYS = 12;
  private static final int CHAINS_FROM = 30;
  private static final Map<String, Path> FACTS = new HashMap<>();
  @TempDir private static File shared;

  @BeforeAll
  static void writeFacts() {
    Workspace folder = new Workspace(shared);
    Random random = new Random(1);
    // The noise makes the table large enough for its statistics to be worth a look.
    Path text =
        folder.file(
            IntStream.range(0, ROWS)
                .mapToObj(
                    row ->
                        (row % 5000 == 9 ? "" : row / 2)
                            + ","
                            + (row < 50 ? "" : row * DAYS / ROWS)
                            + ","
                            + new BigInteger(200, random).toString(36)
                            + "\n")
                .collect(Collectors.joining("", "id,day,noise\n", "")));
    for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.CSV)) {
      FACTS.put(format.name(), folder.fresh());
      TableJoin.of(
              JoinType.ANTI,
              Table.at(text).key("id").columnType("id", "long").columnType("day", "int"),
              Table.at(folder.file("id\n-1\n")).key("id"))
          .writeTo(TableSink.folder(FACTS.get(format.name())).format(format).partitionBy("day"))
          .run();
    }
  }

  @ParameterizedTest
  @CsvSource({"CSV,day,3", "PARQUET,day,3", "PARQUET,id,8000", "ORC,id,8000"})
  void oneKeyReadsLittleMoreThanItsFile(String format, String column, int key) {
    JoinReport.Input facts =
        report(
                TableJoin.of(
                    JoinType.SEMI,
                    Table.at(FACTS.get(format)).key(column),
                    table("k\n" + key + "\n")))
            .inputs()
            .get("left");

    assertThat(facts.matched()).isEqualTo(column.equals("day") ? ROWS / DAYS : 2);
    assertThat(facts.read()).isLessThan(3 * ROWS / DAYS);
    if (column.equals("day")) {
      assertThat(facts.skippedFiles()).isGreaterThanOrEqualTo(DAYS - 1);
      assertThat(facts.skippedBytes()).isGreaterThan(1 << 20);
    } else {
      assertThat(facts.read() + facts.skippedRows()).isEqualTo(ROWS);
    }
  }

  @Test
  void aLaterStepOfAChainRulesOutTypedPartitions() {
    JoinReport report =
        report(
            TableJoin.of(
                    JoinType.LEFT,
                    Table.at(FACTS.get("PARQUET")).key("id").columnType("day", "long"),
                    table("k\n1\n"))
                .then(JoinType.INNER, table("k\n03\n"), "day"));

    assertThat(report.outputRows()).isEqualTo(ROWS / DAYS);
    assertThat(report.inputs().get("left").skippedFiles()).isGreaterThanOrEqualTo(DAYS - 1);
  }

  @Test
  void manyKeysRuleOutWhatLiesBeyondThem() {
    Path keys = work.path("keys.parquet");
    TableJoin.of(
            JoinType.ANTI,
            table(rows(9000, row -> 10_000 + row * 7 % 9000)).columnType("k", "int"),
            table("k\n"))
        .select("k")
        .writeTo(TableSink.file(keys))
        .run();

    JoinReport.Input facts =
        report(
                TableJoin.of(
                    JoinType.SEMI,
                    Table.at(FACTS.get("PARQUET")).key("id"),
                    Table.at(keys).key("k")))
            .inputs()
            .get("left");

    // Four of those rows have no id.
    assertThat(facts.matched()).isEqualTo(2 * 9000 - 4);
    assertThat(facts.skippedRows()).isGreaterThan(ROWS / 2);
  }

  @ParameterizedTest
  @CsvSource({"day,3,5000", "id,8000,2"})
  void aJoinOfTableRowsSkipsByItsFirstStep(String column, int key, int rows) {
    Source<TableRow> facts =
        Source.table("facts", Table.at(FACTS.get("PARQUET")).key(column), "noise");
    Source<String> any = Source.of("any", List.of("x")).key(KeyExtractor.ofText(text -> text));
    Join join =
        Join.inner(facts, Source.table("keys", table("k\n" + key + "\n")))
            .then(JoinType.INNER, any, KeyExtractor.ofText(row -> "x"));

    Results.Done done = Results.of(join, row -> row.get(facts).get(column));

    assertThat(done.lines()).hasSize(rows).containsOnly("" + key);
    assertThat(done.report().inputs().get("facts").read()).isLessThan(3 * ROWS / DAYS);
  }

  @Test
  void aJoinOfTableRowsReadsAllWhereLoneRowsOrExtractorsMatter() {
    Supplier<Source<TableRow>> facts =
        () -> Source.table("facts", Table.at(FACTS.get("PARQUET")).key("day"), "id");
    Supplier<Source<TableRow>> keys = () -> Source.table("keys", table("k,other\n3,4\n"));

    for (Join join :
        List.of(
            Join.left(facts.get(), keys.get()),
            Join.inner(facts.get(), keys.get()).maxUnmatched(ROWS),
            Join.inner(facts.get(), keys.get()).unmatched(work.fresh()),
            Join.inner(
                facts.get(), keys.get().key(KeyExtractor.ofText(row -> row.get("other")))))) {
      JoinReport.Input counts = Results.of(join, row -> "").report().inputs().get("facts");
      assertThat(List.of(counts.read(), counts.matched()))
          .containsExactly((long) ROWS, (long) ROWS / DAYS);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, CHAINS_FROM + 18);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsAndVerdictsAreThoseOfAFullRead(int seed) {
    // The unmatched rows are wanted in the second run, so that one reads everything.
    assertThat(outcome(join(seed))).isEqualTo(outcome(join(seed).unmatched(work.fresh())));
  }

  private TableJoin join(int seed) {
    Random random = new Random(seed * 7919L);
    boolean byDay = random.nextBoolean();
    String format = List.of("PARQUET", "ORC", "CSV").get(random.nextInt(byDay ? 3 : 2));
    int first = random.nextInt(-2, byDay ? DAYS + 2 : ROWS / 2);
    Table facts = Table.at(FACTS.get(format)).key(byDay ? "day" : "id");
    Table keys =
        table(
            rows(
                1 + random.nextInt(4),
                row ->
                    switch (random.nextInt(6)) {
                      case 0 -> "";
                      case 1 -> "0" + (first + row);
                      default -> first + row * random.nextInt(3);
                    }));
    if (random.nextInt(3) == 0) {
      keys.columnType("k", random.nextBoolean() ? "double" : "decimal(9,2)");
    }
    int check = random.nextInt(10);
    if (check < 2) {
      (check == 0 ? facts : keys).unique();
    }
    JoinType type = JoinType.values()[seed % JoinType.values().length];
    TableJoin join =
        random.nextBoolean()
            ? TableJoin.of(type, facts.copy(), keys)
            : TableJoin.of(type, keys, facts.copy());
    if (seed >= CHAINS_FROM) {
      JoinType before = JoinType.values()[random.nextInt(JoinType.values().length)];
      join =
          TableJoin.of(before, facts.key("id"), table(rows(50, row -> row * 700)))
              .then(type, keys, byDay ? "day" : "id");
    }
    return check == 2 ? join.maxUnmatched(ROWS / 2) : check > 7 ? join.nullsMatch() : join;
  }

  private static Object outcome(TableJoin join) {
    try {
      List<String> lines = lines(join);
      return List.of(lines.size(), lines.hashCode());
    } catch (CheckFailedException failed) {
      return failed.check();
    } catch (BadRowException bad) {
      return bad.getClass();
    }
  }
}
