package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** JSON declares no types and no columns, so a guess at them changes and refuses nothing. */
class ApplyJsonTest extends Applying {
  @Test
  void valuesPassAsTheyAreWritten() {
    String untouched = "{'price': 1.50, 'k':9, 'big':1e2}";
    Path table = json("t.jsonl", "{'k':1,'zip':10115,'price':10,'note':null}\n" + untouched);
    inPlace(table, "{'k':1,'zip':'01067','price':10.50,'note':'x'}\n{'k':2,'zip':true,'price':2.5}")
        .run();
    assertThat(linesOf(table))
        .containsExactlyInAnyOrder(
            untouched,
            "{'k':1,'zip':'01067','price':10.50,'note':'x'}",
            "{'k':2,'zip':true,'price':2.5,'note':null,'big':null}");
  }

  @Test
  void textTakesItsColumnsKindOnlyIfItStaysAsItIs() {
    Path table = json("t.jsonl", "{'k':1,'n':1,'b':true,'tags':['a'],'s':'x'}");
    inPlace(table, "k,n,b,tags,s\n2,01067,TRUE,[oops,7\n3,10.50,false,\"[\"\"b\"\"]\",\"\"\n")
        .run();
    assertThat(linesOf(table))
        .contains(
            "{'k':2,'n':'01067','b':'TRUE','tags':'[oops','s':'7'}",
            "{'k':3,'n':10.50,'b':false,'tags':['b'],'s':''}");
  }

  @Test
  void aTypedResultHoldsTheValuesOfBoth() throws SQLException {
    Path result = work.path("result.parquet");
    TableJoin.apply(
            Table.at(json("t.jsonl", "{'k':1,'zip':10115,'price':10,'note':null}")).key("k"),
            changes("{'k':2,'zip':'01067','price':10.5,'note':'x'}"))
        .writeTo(TableSink.file(result))
        .run();
    assertThat(Duck.run("SELECT typeof(k), zip, price, note FROM ? ORDER BY k", result))
        .containsExactly("BIGINT|10115|10.0|null", "BIGINT|\"01067\"|10.5|x");
  }

  @Test
  void aDayOfDeletesAloneAndADayWithoutOne() {
    Path table = json("t.jsonl", "{'k':1,'v':1,'note':null}\n{'k':2,'v':2}");
    inPlace(table, "{'k':2,'op':'D'}").deleteWhere("op=D").run();
    inPlace(table, "{'k':1,'v':5,'sent':'today'}").deleteWhere("op=D").run();
    assertThat(linesOf(table)).containsExactly("{'k':1,'v':5,'note':null}");
  }

  @Test
  void anAbsentFieldIsNoMisspelledOne() {
    Path table = json("t.jsonl", "{'k':1,'v':1,'price':2,'note':null}");
    assertRefused(inPlace(table, "{'k':1,'v':1,'price':2,'ntoe':'x'}"), "'note'", "ntoe");
    assertRefused(inPlace(table, "{'k':1,'v':1,'cost':2}"), "'price'", "cost");
    assertRefused(
        inPlace(table, "{'k':1,'v':1,'kind':'D'}").keepOnNull().deleteWhere("op=D"),
        "'op'",
        "'kind'");
    assertRefused(
        inPlace(table, "{'k':1,'v':1,'meta':{'op':'D'}}").keepOnNull().deleteWhere("meta.kind=D"),
        "'meta'");
    assertRefused(inPlace(table, "{'k':1,'v':1}").deleteWhere("w is null"), "all would be deletes");
  }

  @Test
  void anArrayStaysOneAndItsObjectsAreMerged() {
    Path table = json("t.json", "[\n  {'k':1,\n   'a':{'b':{'c':1,'d':2},'e':3}},\n  {'k':2}\n]");
    inPlace(table, "{'k':1,'a':{'b':{'c':null,'d':'x,}'}}}").keepOnNull().run();
    assertThat(String.join("", linesOf(table)))
        .isIn(
            "[{'k':2},{'k':1,'a':{'b':{'c':1,'d':'x,}'},'e':3}}]",
            "[{'k':1,'a':{'b':{'c':1,'d':'x,}'},'e':3}},{'k':2}]");
    inPlace(table, "k,op\n1,D\n2,D\n").deleteWhere("op=D").run();
    assertThat(linesOf(table)).containsExactly("[]");
  }

  @Test
  void aFolderWhoseNewestPartIsEmptyStaysAFolder() {
    Path old = json("t/m=03/part-0.json", "[{'k':1,'m':3}]");
    assertThat(Workspace.local(old).setLastModified(1000)).isTrue();
    json("t/m=04/part-0.json", "[]");
    inPlace(work.path("t"), "{'k':2,'m':3}").run();
    assertThat(Workspace.lines(work.path("t/m=03"), 0))
        .asString()
        .contains("{\"k\":1,\"m\":3}", "{\"k\":2,\"m\":3}");

    assertThat(Workspace.local(json("t/m=03/d=1/part-0.json", "[{'k':3}]")).setLastModified(1000))
        .isTrue();
    assertRefused(inPlace(work.path("t"), "k\n"), "different columns");
  }

  @Test
  void aTypedTableTakesOnlyWhatReadsBack() throws SQLException {
    Path table = parquet("SELECT 1 k, 10115 zip, 'x' s");
    assertUnfit(inPlace(table, "{'k':2,'zip':'01067','s':'y'}"), "'01067'", "'zip'");
    assertUnfit(inPlace(table, "{'k':2,'zip':'','s':'y'}"), "'zip'");
    inPlace(table, "{'k':2,'zip':'1067','s':1.50}\n{'k':3,'s':2.5}").run();
    assertThat(Duck.run("FROM ? ORDER BY k", table))
        .containsExactly("1|10115|x", "2|1067|1.50", "3|null|2.5");
  }
}
