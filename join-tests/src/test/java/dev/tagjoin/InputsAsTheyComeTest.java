package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Locales, zones, added columns, filters on two columns and spaced text, through whole runs. */
class InputsAsTheyComeTest extends InWorkspace {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

  private Table german(String content) {
    return table(content).locale(Locale.GERMAN);
  }

  /** Returns a run that gives the table's own rows. */
  private TableJoin rowsOf(Table table) {
    return TableJoin.of(JoinType.ANTI, table, table("k\n"));
  }

  private <B extends RunSettings<B> & TableSettings<B>> void assertRefused(B run, String... words) {
    assertThatThrownBy(() -> report(run))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void aStatementMeetsALedgerByAnAddedKeyBelowItsTitle() {
    Table bank =
        german("Konto 17\nb;sum\nx;-1.234,50\ny;-2\n").add("paid", "negate(sum)").key("paid");
    TableJoin join =
        TableJoin.of(JoinType.INNER, bank, table("l,total\nl,1234.5\nm,2\n").key("total"))
            .keyTypes(KeyType.NUMBER)
            .where("paid>999.5")
            .add("from", "'it''s'")
            .strategy(Strategy.PACKED);
    assertThat(lines(join)).containsExactly("b;sum;paid;from;l", "x;-1.234,50;1.234,50;it's;l");
  }

  @Test
  void theTextsOfTwoLocalesAreComparedAsNumbersOnlyIfTheyHoldSuch() {
    TableDiff diff =
        TableJoin.diff(
            german("k;v;ip\n1;1.234,5;10.100.100.100\n2;1.234;10.200.200.200\n"),
            table("k,v,ip\n1,1234.5,10.100.100.100\n2,1.234,10.200.200.200\n"));
    assertThat(lines(diff.select("k", "v", "v_right")))
        .containsExactly("k;v;v_right;_source", "2;1.234;1.234;both");
  }

  @Test
  void equalTextsDifferWhereverTheyMeanOtherValues() {
    String rows =
        "k;n;at;day\n"
            + IntStream.range(0, 120)
                .mapToObj(key -> key + ";n/a;;\n")
                .collect(Collectors.joining())
            + "n;1.234;;\nat;;2026-03-01 10:00:00;\nday;;;01/03/2026\n";
    assertThat(lines(TableJoin.diff(german(rows), table(rows)).select("k")))
        .containsExactly("k;_source", "n;both");
    assertThat(lines(TableJoin.diff(table(rows).timeZone(NEW_YORK), table(rows)).select("k")))
        .containsExactly("k;_source", "at;both");
    assertThat(
            lines(
                TableJoin.diff(
                        table(rows).dateFormat("dd/MM/yyyy"), table(rows).dateFormat("MM/dd/yyyy"))
                    .select("k")))
        .containsExactly("k;_source", "day;both");

    assertRefused(TableJoin.apply(table(rows), german(rows)), "'1.234'");
    assertRefused(TableJoin.apply(table(rows), table(rows).timeZone(NEW_YORK)), "another zone");
    assertRefused(
        TableJoin.apply(table(rows).dateFormat("dd/MM/yyyy"), table(rows).dateFormat("MM/dd/yyyy")),
        "spells dates otherwise");
  }

  @Test
  void aNumberThatFitsTheDateFormatStaysANumber() {
    String rows = "k,day,cents\na,260301,120315\nb,260302,500\n";
    TableJoin join =
        TableJoin.of(
                JoinType.SEMI, table(rows).dateFormat("yyMMdd"), table(rows).dateFormat("yyMMdd"))
            .near("day", "day", Duration.ofDays(3))
            .near("cents", "cents", BigDecimal.ZERO);
    assertThat(lines(join.select("k"))).containsExactly("k", "a", "b");
  }

  @Test
  void anInferredNumberMeetsTheTextOfItsLocale() {
    TableJoin join =
        TableJoin.of(
            JoinType.SEMI, german("k;v\n1,5;a\n").inferTypes(), german("k;w\n1,5;b\nx;c\n"));
    assertThat(lines(join)).containsExactly("k;v", "1.5;a");
  }

  @Test
  void foldersAndTheValuesOfFiltersStayPlain() {
    work.file("t/p=1.5/a.csv", "k;v\n1;1,5\n2;2,5\n");
    Table parts = Table.at(work.path("t")).key("k").locale(Locale.GERMAN);
    assertThat(lines(rowsOf(parts.copy()).where("p<2").where("v<=column(p)")))
        .containsExactly("k;v", "1;1,5");
    assertRefused(rowsOf(parts).where("v>1,5"), "Write 1.5");
  }

  @Test
  void changesGetTheSpellingOfTheirTableOrAreRefused() {
    assertRefused(
        TableJoin.apply(german("k;v\n1;1,5\n"), table("k,v\n2,1.234\n")),
        "spells numbers otherwise");
    assertThat(
            lines(
                TableJoin.apply(
                    german("k;v\n1;1,5\n"), table("k,v\n2,1.234\n").columnType("v", "double"))))
        .containsExactly("k;v", "1;1,5", "2;1,234");
    assertThat(
            lines(
                TableJoin.apply(
                    table("k,v\n1,1\n").columnType("v", "double"), german("k;v\n2;1.234\n"))))
        .containsExactly("k,v", "1,1.0", "2,1234.0");
  }

  @Test
  void soDoTheNumbersOfJsonButNotItsStrings() {
    Table json = Table.at(work.file("c.jsonl", "{\"k\":2,\"v\":1.234,\"w\":\"a.b\"}\n")).key("k");
    assertThat(lines(TableJoin.apply(german("k;v;w\n1;1,5;x\n"), json)))
        .containsExactly("k;v;w", "1;1,5;x", "2;1,234;a.b");
  }

  @Test
  void aNewTableTakesTheTextOfItsChanges() {
    Table missing = Table.at(work.fresh()).key("k");
    assertThat(
            lines(TableJoin.apply(missing, german("k;v\n1;1.234,5\n")).create().add("on", "'day'")))
        .containsExactly("k;v;on", "1;1.234,5;day");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void timesOfTwoZonesMeetAsInstantsAndDatesAsTheyStand(boolean isTyped) {
    Table before =
        table("k,at,day\n1,2026-03-01T07:00:00,2026-03-01\n2,2026-03-01T07:00:00,2026-03-01\n");
    Table after =
        table("k,at,day\n1,2026-03-01T13:00:00,2026-03-01\n2,2026-03-01T07:00:00,2026-03-01\n");
    TableDiff diff =
        TableJoin.diff(before.timeZone(NEW_YORK), after).timeZone(ZoneId.of("Europe/Berlin"));
    if (isTyped) {
      diff.columnType("at", "timestamp").columnType("day", "date");
    }
    assertThat(lines(diff.select("k"))).containsExactly("k,_source", "2,both");
  }

  @Test
  void changesAreMovedToTheClockOfTheirTable() {
    String old = "k,at\n1,2026-01-01T00:00:00\n";
    Table changes = table("k,at\n1,2026-03-01T07:00:00\n").timeZone(NEW_YORK);
    assertRefused(TableJoin.apply(table(old), changes), "another zone");
    assertThat(lines(TableJoin.apply(table(old).columnType("at", "timestamp"), changes)))
        .containsExactly("k,at", "1,2026-03-01T12:00:00");
  }

  @Test
  void addedColumnsAreCutInTheInputsZoneAndTakeTheFirstValue() {
    Table table =
        table("k,at,a,b\n1,2026-01-01T03:00:00Z,NA,5\n2,,,\n")
            .nullToken("NA")
            .timeZone(NEW_YORK)
            .add("y", "year(at)")
            .add("m", "month(at)")
            .add("d", "day(at)")
            .add("h", "hour(at)")
            .add("c", "coalesce(a, b)")
            .columnType("c", "decimal(3,1)");
    assertThat(lines(rowsOf(table).select("k", "y", "m", "d", "h", "c")))
        .containsExactly("k,y,m,d,h,c", "1,2025,2025-12,2025-12-31,2025-12-31-22,5.0", "2,,,,,");
  }

  @Test
  void aValueThatAnAddedColumnCannotUseIsABadRowEvenUnderAFilter() {
    assertThatThrownBy(() -> report(rowsOf(table("k,v\n1,x\n")).add("n", "negate(v)").where("n>0")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("in 'v', 'x' is not a number");
  }

  @Test
  void statisticsAndPartitionsRuleOutNoRowOfAnAddedColumnOrAPair() {
    Path typed = work.fresh();
    rowsOf(table("k,paid,due\n1,5,5\n2,7,10\n3,,4\n4,9,8\n"))
        .columnType("paid", "int")
        .columnType("due", "long")
        .add("n", "negate(due)")
        .writeTo(TableSink.folder(typed).format(FileFormat.PARQUET).partitionBy("n"))
        .run();
    assertThat(Workspace.names(typed)).contains("n=-10", "n=-4");
    Table stored = Table.at(typed).key("k").add("owed", "negate(paid)");
    assertThat(
            lines(rowsOf(stored).where("paid<column(due)").where("owed<0").where("n<column(owed)")))
        .containsExactly("k,paid,due,n,owed", "2,7,10,-10,-7");
  }

  @Test
  void aLoadDateGoesToTheChangesOfATableInPlaceThatKeepsItsSpaces() {
    Path file = work.file("t.csv", "k, name, loaded\n1, \"A, nn\", old\n2, Bo, old\n");
    TableJoin.apply(Table.at(file).key("k"), table("k, name\n2, \"B,ob\"\n3,  Cy\n"))
        .add("loaded", "'2026-03-01'")
        .overwrite()
        .writeTo(TableSink.file(file))
        .run();
    assertThat(Workspace.read(file).lines())
        .containsExactlyInAnyOrder(
            "k, name, loaded",
            "1, \"A, nn\", old",
            "2, \"B,ob\", 2026-03-01",
            "3,  Cy, 2026-03-01");
  }

  @Test
  void spacesAreDataUnlessTheHeaderAndTheRowsHaveThem() {
    assertThat(lines(rowsOf(table("Staff, 2026, all of it\nv; k\n\"a\"; \"1;\"\nb;2\nc; 3\n"))))
        .hasSize(4)
        .contains("a;\"1;\"", "b;2", "c;3");
    assertThat(lines(rowsOf(table("k,v\n1, a\n")))).containsExactly("k,v", "1, a");
    String quoted = text(rowsOf(table("k, v\n1,a\n2,b\n3, c\n")).where("k=3"));
    assertThat(quoted).isEqualTo("\"k\",\" v\"\n3, c\n");
    assertThat(text(rowsOf(table(quoted)))).isEqualTo(quoted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "V|negate(k)|has such a column",
        "n|negate(w)|No input has the column",
        "n|abs(v)|no such function",
        "n|negate(day(v))|nothing nests",
        "n|negate(c)|nothing nests",
        "n|today|single quotes",
        "n|coalesce(v)|two columns or more",
        "n|hour(v)|needs times",
        "n|negate(v)|needs numbers",
        "7|'x'|no number"
      })
  void aColumnThatCannotBeAddedIsRefused(String name, String value, String words) {
    TableJoin join = rowsOf(table("k,v\n1,2026-03-01\n").columnType("v", "date").add("c", "'1'"));
    assertThatThrownBy(() -> report(join.add(name, value)))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining(words);
  }

  @Test
  void twoColumnsAreComparedOnlyWithinOneInputsFilter() {
    assertRefused(inner("k,paid\n1,2\n", "k,due\n1,2\n").where("paid<column(due)"), "onlyIf");
    assertRefused(
        rowsOf(table("k,paid\n1,2\n").where("paid<column(due)")), "no column 'due'", "onlyIf");
    assertRefused(inner("k,paid,due\n1,2,2\n", "k\n1\n").where("paid<due"), "paid<column(due)");
    assertThatThrownBy(() -> inner("k\n", "k\n").overwriteWhere("a<column(b)"))
        .hasMessageContaining("compares two columns");
    assertThatThrownBy(() -> TableJoin.apply(table("k\n"), table("k\n")).deleteWhere("a<column(b)"))
        .hasMessageContaining("compares two columns");
    assertRefused(
        TableJoin.apply(table("k\n1\n").add("c", "'x'"), table("k\n1\n")), "Add it to the changes");
  }
}
