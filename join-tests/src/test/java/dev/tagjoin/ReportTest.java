package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.AtomicDouble;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReportTest extends InWorkspace {
  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void explainsTheShapeOfTheMatches(Strategy strategy) {
    TableJoin join =
        inner(rows(100, row -> row < 60 ? "hot" : row), "k,b\nhot,1\nhot,2\nhot,3\n60,4\nlost,5\n")
            .strategy(strategy)
            .splitSize(300);

    JoinReport report = report(strategy == Strategy.BROADCAST ? join : join.reducers(3));

    assertThat(report.outputRows()).isEqualTo(181);
    assertThat(report.hottestKeys().stream().map(hot -> hot.key() + hot.rows()))
        .containsExactly("hot[60, 3]", "60[1, 1]");
    assertThat(report.matchesPerRow())
        .containsExactly(entry(0L, 39L), entry(1L, 1L), entry(2L, 60L));
    assertThat(report.inputs().get("right").unmatchedKeys()).containsExactly("lost");
    assertThat(report.warnings()).singleElement().asString().contains("'hot' has 60 x 3 rows");
    assertThat(report.reducerInputRows()).hasSize(strategy == Strategy.BROADCAST ? 0 : 3);
  }

  @Test
  void doesNotWarnOfAPlannedManyToMany() {
    assertThat(report(inner("k\n1\n1\n", "k\n1\n1\n").manyToMany()).warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "OSLO|Oslo|ignoreCase()",
        "ÄRGER|ärger|ignoreCase()",
        "Oslo |Oslo|trim()",
        " oslo|Oslo|trim() ignoreCase()",
        "007|7|keyTypes(NUMBER)",
        "7.0|7|keyTypes(NUMBER)",
        "2026-03-24|24/03/2026|keyTypes(DATE) dateFormat(\"dd/MM/yyyy\") on the right table",
        "20260324|2026-03-24|keyTypes(DATE) dateFormat(\"yyyyMMdd\") on the left table",
        "2026-03-24|24-Mar-2026|keyTypes(DATE) dateFormat(\"dd-MMM-yyyy\") on the right table",
        "NULL|x|nullToken(\"NULL\"), with nullsMatch() if such rows belong together"
      })
  void namesTheOptionThatMendsANearMiss(String left, String right, String remedy) {
    JoinReport report = report(inner("k,a\n" + left + ",1\n", "k,b\n" + right + ",2\n"));

    assertThat(report.nearMisses()).extracting(JoinReport.NearMiss::remedy).containsExactly(remedy);
    assertThat(report.toString()).contains(left, remedy);
  }

  @Test
  void saysWhichKeyStandsInTheWayOfARemedy() {
    assertThat(report(inner("k\n007\nA-1\n", "k\n7\nA-1\n")).nearMisses())
        .singleElement()
        .extracting(JoinReport.NearMiss::remedy)
        .asString()
        .contains("keyTypes(NUMBER)", "'A-1'");
  }

  @Test
  void findsNearMissesAmongManyKeysAndInventsNone() {
    String left = rows(60_000, row -> "id" + row);

    assertThat(
            report(
                    inner(left, rows(60_000, row -> row % 50 == 0 ? "ID" + row : "other" + row))
                        .reducers(3))
                .nearMisses())
        .extracting(JoinReport.NearMiss::cause)
        .containsExactly("case");
    assertThat(report(inner(left, rows(60_000, row -> "id" + (row + 60_000)))).nearMisses())
        .isEmpty();
  }

  @Test
  void writesJsonWithTheContractsFields() throws IOException {
    Path file = work.path("report.json");
    report(inner("k,a\n1,a\n2,b\n,c\n", "k,b\n1,x\n").strategy(Strategy.PACKED).report(file));

    JsonNode json = new ObjectMapper().readTree(Workspace.read(file));

    assertThat(
            Stream.of(
                    "/version",
                    "/strategy",
                    "/output_rows",
                    "/spilled_bytes",
                    "/reducer_input_rows/0",
                    "/inputs/left/read",
                    "/inputs/left/rejected",
                    "/inputs/left/null_key",
                    "/inputs/left/matched",
                    "/inputs/left/unmatched")
                .map(field -> json.at(field).asText()))
        .containsExactly("1", "packed", "1", "0", "3", "3", "0", "1", "1", "1");
    assertThat(json.get("shuffle_bytes").asLong()).isPositive();
  }

  @Test
  void namesTheCommandInJson() throws IOException {
    String rows = "k,v\n1,a\n";
    List<String> commands = new ArrayList<>();

    for (JoinReport report :
        List.of(
            report(inner(rows, rows)),
            report(TableJoin.diff(table(rows), table(rows))),
            report(TableJoin.apply(table(rows), table(rows))))) {
      commands.add(new ObjectMapper().readTree(report.toJson()).get("command").asText());
    }

    assertThat(commands).containsExactly("join", "diff", "apply");
  }

  @Test
  void dataStaysTextInThePageAndOnTheTerminal() {
    JoinReport report =
        report(
            inner(
                "k\n<script>a</script>\n<img src=x>\n\u001b[2J\n",
                "k\n<SCRIPT>A</SCRIPT>\n<img src=x>\n"));

    assertThat(report.toHtml())
        .contains("&lt;script&gt;a")
        .doesNotContainIgnoringCase("<script", "<img");
    assertThat(report.toString()).contains("\\u001b[2J").doesNotContain("\u001b");
  }

  @Test
  void replacesAnEarlierReportButNoOtherFile() {
    TableJoin join = inner("k\n1\n", "k\n1\n");
    Path mine = work.file("mine.json", "{}");

    report(join.report(work.path("report.html")));
    assertThat(report(join).outputRows()).isOne();
    assertThatThrownBy(() -> report(join.report(mine))).isInstanceOf(InvalidJoinException.class);
    assertThat(Workspace.read(mine)).isEqualTo("{}");
  }

  @Test
  void fileAndColumnNamesStayTextInThePage() {
    String content = "<b>k,<i>{{title}}\n<u>1,";
    Table left =
        Table.at(work.file("<img src=x onerror=\"a\">.csv", content + "a\n<u>1,b\n"))
            .key("<b>k")
            .nullToken("<s>");
    TableJoin join =
        TableJoin.of(JoinType.FULL, left, Table.at(work.file(content + "c\n")).key("<b>k"))
            .compare()
            .suffix("<q>");
    assertThat(report(join).toHtml())
        .contains(
            "&lt;img src",
            "&lt;b&gt;k",
            "&lt;i&gt;{{title}}",
            "&lt;u&gt;1",
            "&lt;s&gt;",
            "&lt;q&gt;")
        .doesNotContain("<img", "<b>k", "<i>{{", "<u>", "<s>", "<q>", "onerror=");
  }

  @Test
  void thePageLeavesOutWhatSaysNothing() {
    String unique = rows(3000, row -> row);
    assertThat(report(inner(unique, rows(2999, row -> row))).toHtml())
        .contains("Inner join of", "&gt;99.9%", "&lt;0.1%")
        .doesNotContain("Hottest", "number of matches", "busiest", "Checks", "null key", "differ");
    assertThat(report(inner(unique, rows(3000, row -> row < 50 ? 7 : row))).toHtml())
        .contains("Hottest", "1 + 50", "number of matches")
        .doesNotContain("1 + 1");
  }

  @Test
  void thePageShowsWhereAChainLostAndMultipliedRows() {
    TableJoin join =
        inner(rows(100, row -> row), rows(80, row -> row))
            .then(JoinType.FULL, table("k\n1\n1\n1\nx\ny\nz\n"), "k")
            .then(JoinType.ANTI, table("k\n1\n"), "k");
    assertThat(report(join).toHtml())
        .containsSubsequence(
            "<b>100</b>",
            "<b>20</b> lost (20%)",
            "<b>80</b>",
            "<b>2</b> more by multiple matches (2.5%)",
            "<b>3</b> added",
            "<b>85</b>",
            "<b>3</b> lost (3.5%)",
            "<b>82</b>",
            "Step 3: anti join on k");
  }

  @Test
  void aChainsProgressRisesOnceAndIsCompleteOnlyAtTheEnd() {
    List<Double> shares = new ArrayList<>();
    String keys = rows(2000, row -> row);
    JoinReport report =
        report(
            inner(keys, keys)
                .then(JoinType.INNER, table(keys), "v")
                .strategy(Strategy.PACKED)
                .bloom(Bloom.ON)
                .onProgress(shares::add));
    assertThat(report.jobs()).isEqualTo(4);
    assertThat(shares).isSorted().endsWith(1.0).containsOnlyOnce(1.0).allMatch(share -> share >= 0);
  }

  @Test
  void progressMovesWithinATask() {
    // The join goes on only once the listener has heard of each quarter of the one reducer's work.
    HEARD.set(0);
    Source<TableRow> a = Source.table("a", table(rows(1, row -> 0)));
    Source<TableRow> b = Source.table("b", table(rows(40_000, row -> 0)));
    Join join = Join.inner(a, b).strategy(Strategy.SORTED).reducers(1).onProgress(HEARD::set);
    AtomicInteger written = new AtomicInteger();
    Results.Done done =
        Results.of(
            join,
            row ->
                written.incrementAndGet() % 10_000 != 0 || hears(0.48 + written.get() / 80_000.0));
    assertThat(done.lines()).hasSize(40_000).containsOnly("true");
  }

  private static final AtomicDouble HEARD = new AtomicDouble();

  private static boolean hears(double share) throws InterruptedException {
    for (int tries = 0; tries < 3000 && HEARD.get() < share; tries++) {
      Thread.sleep(10);
    }
    return HEARD.get() >= share && HEARD.get() < share + 0.1;
  }

  @Test
  void aGlobThatTheShellExpandedIsPointedOutWhereverItStands() {
    Table[] days = {table("k,v\n1,a\n"), table("k,v\n1,b\n")};
    assertThat(
            report(TableJoin.of(JoinType.LEFT, table("k,shop\n1,x\n"), days[0], days[1]))
                .warnings())
        .singleElement()
        .asString()
        .contains("glob");
    assertThat(
            report(
                    TableJoin.of(
                        JoinType.LEFT, table("k,shop\n1,x\n"), days[0], table("k,w\n1,b\n")))
                .warnings())
        .isEmpty();
  }

  @Test
  void aRequiredSourceThatMatchesAlmostNothingPointsToChains() {
    Source<TableRow> a = Source.table("a", table(rows(500, row -> row)));
    Source<TableRow> b = Source.table("b", table(rows(500, row -> row)));
    Function<Integer, List<String>> warnings =
        count ->
            Results.of(
                    Join.inner(a, b).require(Source.table("c", table(rows(count, row -> row)))),
                    row -> "")
                .report()
                .warnings();
    assertThat(warnings.apply(5)).singleElement().asString().contains("then(");
    assertThat(warnings.apply(400)).isEmpty();
  }
}
