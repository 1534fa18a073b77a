package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Nested values, the order of changes, and changes that cannot be meant as they read. */
class ApplyChangesTest extends Applying {
  private static final String NESTED =
      "SELECT 1 k, {city: 'A', geo: {x: 1, y: 2}} a, [{n: 1, m: 2}] l, MAP {1: 'x'} m";

  @Test
  void aStructsMissingFieldIsAMissingColumn() throws SQLException {
    Path table = parquet("SELECT k, a FROM (" + NESTED + ")");
    Path partial = parquet("SELECT 1 k, {geo: {x: 5}} a");
    assertRefused(inPlace(table, Table.at(partial).key("k")), "a.city", "a.geo.y", "keepOnNull()");
    assertRefused(inPlace(table, "{'k':1,'a':{'city':'B'}}"), "a.geo", "keepOnNull()");
    inPlace(table, Table.at(partial).key("k")).keepOnNull().run();
    assertThat(Duck.run("SELECT a::text FROM ?", table))
        .containsExactly("{'city': A, 'geo': {'x': 5, 'y': 2}}");
  }

  @Test
  void eachFieldKeepsItsLatestValueSinceTheLastDelete() throws SQLException {
    Path table = parquet(NESTED + " UNION ALL " + NESTED.replace("1 k", "2 k"));
    inPlace(
            table,
            """
        {'k':1,'seq':3,'a':{'geo':{'x':null,'y':8}}}
        {'k':1,'seq':1,'a':{'city':'B','geo':{'y':7}}}
        {'k':2,'seq':3,'a':{'geo':{'x':9}}}
        {'k':2,'seq':2,'op':'D'}
        {'k':2,'seq':1,'a':{'city':'C'}}""")
        .keepOnNull()
        .orderChangesBy("seq")
        .deleteWhere("op=D")
        .run();
    assertThat(Duck.run("SELECT a::text FROM ? ORDER BY k", table))
        .containsExactly(
            "{'city': B, 'geo': {'x': 1, 'y': 8}}", "{'city': NULL, 'geo': {'x': 9, 'y': NULL}}");
  }

  @Test
  void jsonGoesIntoListsMapsAndStructsExactly() throws SQLException {
    Path table = parquet(NESTED);
    assertUnfit(inPlace(table, "{'k':1,'a':{'town':'B'}}").keepOnNull(), "'town'");
    assertUnfit(inPlace(table, "{'k':1,'l':[{'n':1.5,'m':1}]}").keepOnNull(), "'1.5'");
    assertUnfit(inPlace(table, "k,l\n1,[oops\n").keepOnNull(), "'[oops'");
    assertRefused(inPlace(table, "{'k':1,'l':[{'n':1}]}").keepOnNull(), "l[].m");
    inPlace(
            table,
            "k,l,m\n1,\"[null, {\"\"M\"\":4,\"\"n\"\":3}]\",\"{\"\"7\"\":\"\"a,b\"\"}\"\n2,[],{}\n")
        .keepOnNull()
        .run();
    assertThat(Duck.run("SELECT l::text, m::text FROM ? ORDER BY k", table))
        .containsExactly("[NULL, {'n': 3, 'm': 4}]|{7='a,b'}", "[]|{}");
  }

  @Test
  void changesWithoutTheTablesColumnsMustBeDeletes() {
    Path table = work.file("t.csv", "k,name,op\n1,Ann,c\n2,Bo,c\n");
    String envelope = "{'after':{'k':1,'name':'Anne'},'op':'u'}";
    for (TableApply join :
        List.of(
            inPlace(table, Table.at(json("e.jsonl", envelope)).key("after.k")),
            inPlace(table, Table.at(work.path("e.jsonl")).key("after.k")).keepOnNull(),
            inPlace(table, "k,payload\n1,x\n"),
            inPlace(table, "k,kind\n1,D\n2,U\n").deleteWhere("kind=D").keepOnNull())) {
      assertThatThrownBy(join::run)
          .isInstanceOf(InvalidJoinException.class)
          .hasMessageNotContaining("keepOnNull");
    }
    inPlace(table, "k,kind\n1,D\n").deleteWhere("kind=D").run();
    assertThat(linesOf(table)).containsExactly("k,name,op", "2,Bo,c");
    assertThat(lines(TableJoin.apply(table("k\n1\n"), table("k\n2\n"))))
        .containsExactly("k", "1", "2");
  }

  @Test
  void aTestThatMissesOnlyByCaseOrSpacesIsRefused() {
    Path table = work.file("t.csv", "k,v\n1,a\n");
    assertRefused(inPlace(table, "k,v,Op\n1,,D\n").deleteWhere("Op=d"), "'D'");
    assertRefused(inPlace(table, "{'k':1,'v':null,'op':'D '}").deleteWhere("op in (D, X)"), "'D '");
  }

  @Test
  void stringsOrderChangesByTheirBytes() throws SQLException {
    Path table = work.file("t.csv", "k,v\n1,a\n");
    Path log =
        parquet(
            "FROM (VALUES (1, 'last', 'bin.b', 1), (1, 'old', 'bin', 900), (1, 'older', 'bin.a', 70)) t(k, v, file, pos)");
    inPlace(table, Table.at(log).key("k")).orderChangesBy("file", "pos").run();
    assertThat(linesOf(table)).contains("1,last");
    inPlace(
            table,
            "{'k':1,'v':'new','at':{'file':'bin.000010'}}\n{'k':1,'v':'old','at':{'file':'bin.000009'}}")
        .orderChangesBy("at.file")
        .run();
    assertThat(linesOf(table)).contains("1,new");
    inPlace(table, changes("k,v,s\n1,nine,9\n1,ten,10\n").columnType("s", "string"))
        .orderChangesBy("s")
        .run();
    assertThat(linesOf(table)).contains("1,nine");
    inPlace(table, "{'k':1,'v':'nine','s':'9'}\n{'k':1,'v':'ten','s':'10'}")
        .orderChangesBy("s")
        .run();
    assertThat(linesOf(table)).contains("1,ten");
  }

  @Test
  void anOrderThatCouldBeAnotherIsRefused() throws SQLException {
    Path table = work.file("t.csv", "k,v\n1,a\n");
    for (Table changes :
        List.of(
            changes("k,v,s\n1,a,v9\n1,b,v10\n"),
            changes("{'k':1,'v':'a','s':'31/12/2025'}\n{'k':1,'v':'b','s':'01/01/2026'}"),
            Table.at(parquet("FROM (VALUES (1, 'a', '9'), (1, 'b', '10')) t(k, v, s)")).key("k"))) {
      assertRefused(inPlace(table, changes).orderChangesBy("s"), "cannot tell");
    }
  }
}
