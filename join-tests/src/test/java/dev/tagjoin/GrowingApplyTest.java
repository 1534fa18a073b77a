package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.Feeding;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that their changes create, or that grow to hold them. */
class GrowingApplyTest extends Feeding {
  private static TableApply onto(Path table, Table changes, TableSink sink) {
    return TableJoin.apply(Table.at(table).key("k"), changes).writeTo(sink).overwrite();
  }

  private TableApply growing(Path table, Table changes) {
    return onto(table, changes, TableSink.folder(table).mergeSchema());
  }

  private static List<String> typesOf(Path file) throws SQLException {
    return Duck.run(
        "SELECT column_name || ' ' || column_type FROM (DESCRIBE FROM read_parquet(?))", file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet", "orc", "avro", "iceberg", "delta"})
  void aTableIsCreatedAndThenGrows(String format) {
    Path table = work.fresh();
    String first =
        "{'k':1,'v':'a','w':'x','seq':1,'op':'U'}\n{'k':2,'v':'b','w':'y','seq':2,'op':'U'}\n{'k':4,'v':'d','w':'z','seq':2,'op':'U'}\n";
    String second =
        "{'K':1,'V':'c','mail':'m','seq':3,'op':'U'}\n{'K':3,'V':'n','seq':4,'op':'U'}\n{'K':4,'seq':5,'op':'D'}\n{'K':4,'V':'e','seq':6,'op':'U'}\n";
    for (String changes : List.of(first, second, second)) {
      onto(table, changes(changes), sinkOf(table, format).mergeSchema())
          .create()
          .orderChangesBy("seq")
          .deleteWhere("op=D")
          .run();
    }
    assertThat(rowsOf(table)).containsExactly("k,v,w,mail", "1,c,x,m", "2,b,y,", "3,n,,", "4,e,,");
  }

  @Test
  void untouchedPartsGetTheNewColumnToo() {
    work.file("t/p=a/part-0.csv", "k,v\n1,a\n");
    work.file("t/p=b/part-0.csv", "k,v\n2," + "x".repeat(500) + "\n");
    growing(work.path("t"), changes("k,p,w\n1,a,new\n")).run();
    assertThat(Workspace.lines(work.path("t/p=a"), 0)).containsExactly("k,v,w", "1,a,new");
    assertThat(Workspace.lines(work.path("t/p=b"), 0)).contains("k,v,w");
  }

  @Test
  void aTypeWidensOnlyForAValueThatNeedsIt() throws SQLException {
    Path table = parquet("SELECT 1 k, 1 n, 1 m, 1.5::DECIMAL(4,1) p, {a: 1} s");
    growing(
            table,
            changes(
                "{'k':2,'n':5000000000,'m':7,'p':12345.5,'s':{'a':2,'b':'x','c':null},'none':null}\n"))
        .run();
    assertThat(typesOf(table))
        .containsExactlyInAnyOrder(
            "k INTEGER",
            "n BIGINT",
            "m INTEGER",
            "p DECIMAL(6,1)",
            "s STRUCT(a INTEGER, b VARCHAR)");
    assertThat(Duck.run("SELECT k, n, s.b FROM read_parquet(?)", table))
        .hasSize(2)
        .contains("2|5000000000|x");
  }

  @Test
  void aFloatWidensForDigitsThatItWouldLose() throws SQLException {
    Path table = parquet("SELECT 1 k, 0.5::FLOAT f");
    for (String fits : List.of("0.1", "0.100000001", "0.10000000149011612", "1.2500000000")) {
      growing(table, changes("{'k':2,'f':" + fits + "}\n")).run();
      assertThat(typesOf(table)).contains("f FLOAT");
    }
    Table finer = changes("{'k':2,'f':0.123456789012}\n");
    assertUnfit(onto(table, finer, sinkOf(table, "parquet")), "'f'");
    onto(
            table,
            table("k,f\n2,0.123456789012\n").key("k").columnType("f", "float"),
            sinkOf(table, "parquet"))
        .run();
    assertThat(Duck.run("SELECT f FROM read_parquet(?) WHERE k = 2", table))
        .containsExactly("0.12345679");
    growing(table, finer).run();
    assertThat(Duck.run("SELECT f FROM read_parquet(?) WHERE k = 2", table))
        .containsExactly("0.123456789012");
  }

  @Test
  void aMistypedTableDoesNotReplaceTheRealOne() {
    Path table = work.fresh();
    onto(table, changes("{'k':1,'w':2}\n"), sinkOf(table, "parquet")).create().run();
    TableApply mistyped =
        onto(work.fresh(), changes("{'k':2,'w':3}\n"), sinkOf(table, "parquet")).create();
    assertThatThrownBy(mistyped::run).hasMessageContaining("Check the table's name");
    assertThat(rowsOf(table)).containsExactly("k,w", "1,2");
  }

  @Test
  void aDeclaredTypeWidensTheTables() throws SQLException {
    Path table = parquet("SELECT 1 k, 1 n, [{a: 1}] l");
    growing(table, Table.at(parquet("SELECT 2 k, 2::BIGINT n, [{b: true, a: 2}] l")).key("k"))
        .run();
    assertThat(typesOf(table))
        .containsExactlyInAnyOrder("k INTEGER", "n BIGINT", "l STRUCT(a INTEGER, b BOOLEAN)[]");
  }

  @Test
  void aChangeThatWouldLoseAValueWritesNothing() throws SQLException {
    Path table = parquet("SELECT 1 k, 1 n");
    for (String value : List.of("1.5", "'text'")) {
      assertUnfit(growing(table, changes("{'k':2,'n':" + value + ",'more':1}\n")), "'n'");
    }
    assertThat(typesOf(table)).containsExactlyInAnyOrder("k INTEGER", "n INTEGER");
  }

  @Test
  void aColumnOfOnlyNullsWaitsForItsFirstValue() {
    Path table = work.fresh();
    JoinReport done =
        onto(table, changes("{'k':1,'v':null,'w':2}\n"), sinkOf(table, "parquet")).create().run();
    assertThat(done.warnings()).singleElement().asString().contains("only nulls in v");
    growing(table, changes("{'k':2,'v':true,'w':3}\n")).run();
    assertThat(rowsOf(table)).containsExactly("k,w,v", "1,2,", "2,3,true");
  }

  @Test
  void pairedAndIgnoredColumnsShapeANewTable() {
    TableApply run =
        TableJoin.apply(Table.at(work.fresh()).key("id"), changes("k,v,w,x\n1,a,b,c\n"))
            .create()
            .pair("name", "v")
            .ignore("x");
    assertThat(lines(run)).containsExactly("id,name,w", "1,a,b");
    assertThatThrownBy(() -> text(run.ignore("typo"))).hasMessageContaining("no column 'typo'");
  }

  @Test
  void aFirstRunDoesNotReplaceTheTableThatAnotherHasCreatedMeanwhile() {
    Path table = work.path("t");
    TableApply run =
        inPlace(table, "k,v\n1,mine\n")
            .create()
            .onProgress(share -> work.file("t/part-0.csv", "k,v\n2,theirs\n"));
    assertThatThrownBy(run::run).isInstanceOf(JoinException.class);
    assertThat(rowsOf(table)).containsExactly("k,v", "2,theirs");
  }

  @Test
  void codesAreReadInAnyJoin() {
    Table coded =
        table("k,d,s,ms,p\n1,-1,1.5,1000,/w==\n2,2026-03-01,,,\n")
            .key("k")
            .columnType("d", "epoch-days")
            .columnType("s", "epoch-s")
            .columnType("ms", "epoch-ms")
            .columnType("p", "base64-decimal(5,2)");
    assertThat(lines(TableJoin.of(JoinType.LEFT, coded, table("k\n").key("k"))))
        .containsExactly(
            "k,d,s,ms,p",
            "1,1969-12-31,1970-01-01T00:00:01.500Z,1970-01-01T00:00:01Z,-0.01",
            "2,2026-03-01,,,");
    Table large = table("k,p\n1,f////w==\n").key("k").columnType("p", "base64-decimal(5,2)");
    assertThatThrownBy(() -> text(TableJoin.of(JoinType.LEFT, large, table("k\n").key("k"))))
        .isInstanceOf(BadRowException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet", "delta", "iceberg"})
  void aRowMovesToTheDayOfItsNewTime(String format) {
    Path table = work.fresh();
    Function<String, TableApply> run =
        rows ->
            onto(
                    table,
                    changes("k,ts\n" + rows).columnType("ts", "instant"),
                    sinkOf(table, format).partitionBy("day(ts)"))
                .create()
                .timeZone(ZoneId.of("America/New_York"));
    run.apply("1,2026-03-01T12:00:00Z\n2,2026-03-02T03:00:00Z\n").run();
    run.apply("1,2026-03-05T12:00:00Z\n").run();
    if (format.equals("iceberg")) {
      assertThat(rowsOf(table))
          .containsExactly("k,ts", "1,2026-03-05T12:00:00Z", "2,2026-03-02T03:00:00Z");
      return;
    }
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.LEFT, Table.at(table).partitions().key("k"), table("k\n").key("k"))))
        .containsExactly(
            "k,ts,ts_day",
            "1,2026-03-05T12:00:00Z,2026-03-05",
            "2,2026-03-02T03:00:00Z,2026-03-01");
    assertRefused(
        growing(table, changes("k,ts\n3,2026-03-09T12:00:00Z\n")), "partitionBy(\"day(ts)\")");
  }

  @Test
  void aFractionThatIsTooLongKeepsNoLargerValueOut() throws SQLException {
    Path table = work.fresh();
    TableSink sink = TableSink.iceberg(table).mergeSchema();
    onto(table, Table.at(parquet("SELECT 1 k, 1.5::DECIMAL(5,2) p")).key("k"), sink).create().run();
    onto(table, changes("k,p\n2,12345.67\n3,0.001\n"), sink).skipBadRows().run();
    assertThat(rowsOf(table)).containsExactly("k,p", "1,1.50", "2,12345.67");
  }
}
