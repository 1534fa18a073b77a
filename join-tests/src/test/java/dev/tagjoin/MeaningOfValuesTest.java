package dev.tagjoin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.Field;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Peer;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values and words that could be read in two ways are read rightly, or refused. */
class MeaningOfValuesTest extends InWorkspace {
  private Table json(String... objects) {
    return Table.at(
        work.file(
            work.fresh().getName() + ".jsonl", String.join("\n", objects).replace('\'', '"')));
  }

  private <B extends RunSettings<B> & TableSettings<B>> long matches(B join) {
    return report(join).outputRows();
  }

  private <B extends RunSettings<B> & TableSettings<B>> void assertRefused(
      B join, String... words) {
    assertThatThrownBy(() -> report(join))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {"1,'01',1", "1,'1',1", "true,'true',1", "1.5,'1.5',1", "1,1.0,0", "'a','a',0"})
  void jsonValuesDifferWhetherOrNotTheirColumnIsMixed(String before, String after, int changed) {
    for (String other : List.of("null", "[]")) {
      Table old = json("{'k':1,'x':" + before + "}", "{'k':2,'x':" + other + "}");
      Table now = json("{'k':1,'x':" + after + "}", "{'k':2,'x':" + other + "}");
      assertThat(matches(TableJoin.diff(old.copy().key("k"), now.copy().key("k"))))
          .isEqualTo(changed);
      assertThat(matches(TableJoin.diff(old, now))).isEqualTo(2 * changed);
    }
  }

  @Test
  void aBareWordThatNamesAnotherInputsColumnIsRefused() {
    assertThatThrownBy(() -> text(inner("k,paid\n1,5\n", "k,owed\n1,5\n").where("paid!=owed")))
        .hasMessageContaining("is a column of right");
  }

  @Test
  void keysOfJsonNumbersAndStringsNeedAType() {
    TableJoin join =
        TableJoin.of(
            JoinType.INNER,
            json("{'k':1}", "{'k':2}").key("k"),
            json("{'k':'01'}", "{'k':'2'}").key("k"));
    assertRefused(join, "JSON numbers", "JSON strings", "keyTypes(NUMBER)");
    assertThat(matches(join.keyTypes(KeyType.NUMBER))).isEqualTo(2);
    assertThat(matches(join.keyTypes(KeyType.TEXT))).isEqualTo(1);
  }

  private Table typed(Field key, Object value) throws IOException, SQLException {
    return Table.at(
            Peer.AVRO.write(
                Field.of("row", Field.Sort.STRUCT, key),
                List.of(Map.of("k", value)),
                work.fresh().suffix(".avro")))
        .key("k");
  }

  private long foldedMatches(Table left, Table right) {
    return matches(TableJoin.of(JoinType.INNER, left, right).ignoreCase().trim().normalize());
  }

  @ParameterizedTest
  @CsvSource({"gA==,gQ==", "QQ==,YQ==", "IEE=,QQ==", "QUJD,qujd"})
  void bytesAreNotFolded(String one, String other) {
    Table bytes = table("k\n" + one).columnType("k", "bytes");
    assertThat(foldedMatches(bytes, table("k\n" + other).columnType("k", "bytes"))).isZero();
    assertThat(foldedMatches(bytes, bytes.copy())).isOne();
    Table withUnreadable = table("k\n/w==\n" + one).columnType("k", "bytes");
    assertThat(foldedMatches(withUnreadable, table("k\n" + other))).isZero();
    assertThat(foldedMatches(withUnreadable, table("k\n" + one))).isOne();
  }

  @Test
  void theStringsInsideAValueAreFolded() throws IOException, SQLException {
    Field strings = Field.of("k", Field.Sort.LIST, Field.of("element", Field.Sort.STRING));
    assertThat(foldedMatches(typed(strings, List.of("Ab")), typed(strings, List.of(" aB"))))
        .isOne();
    assertThat(foldedMatches(json("{'k':' Ab'}", "{'k':1}").key("k"), json("{'k':'aB'}").key("k")))
        .isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"paid!=due", "paid<Due", "paid in (1, due)", "paid=left.due"})
  void aBareWordThatNamesAColumnIsRefused(String test) {
    assertRefused(inner("k,paid,due\n1,2,2\n", "k\n1\n").where(test), "two columns", "'");
    assertRefused(
        TableJoin.of(JoinType.INNER, table("k,paid,due\n1,2,2\n").where(test), table("k\n1\n")),
        "two columns");
  }

  @Test
  void quotesMakeTextOfSuchAWord() {
    assertRefused(
        TableJoin.apply(table("k,d\n1,2\n"), table("k,d,op\n1,2,d\n")).deleteWhere("op=d"),
        "op='d'");
    assertThat(
            matches(
                TableJoin.apply(table("k,d\n1,2\n"), table("k,d,op\n1,2,d\n"))
                    .deleteWhere("op='d'")))
        .isZero();
    assertThat(matches(inner("k,paid,due\n1,due,2\n", "k\n1\n").where("paid='due'"))).isOne();
    assertThat(matches(inner("k,year,2026\n1,2026,2\n", "k\n1\n").where("year=2026"))).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "date", "timestamp"})
  void aDistanceBetweenTimesNeedsAUnit(String type) {
    Table early = table("k,day\n1,2026-03-01\n");
    Table late = table("k,day\n1,2026-03-04\n");
    if (!type.equals("text")) {
      early.columnType("day", type);
      late.columnType("day", type);
    }
    BigDecimal three = BigDecimal.valueOf(3);
    TableJoin join =
        TableJoin.of(JoinType.INNER, late, early).asOf("day", "day", Direction.BACKWARD);
    assertRefused(join.tolerance(three), "3d");
    assertThat(matches(join.tolerance(Duration.ofDays(3)))).isOne();
    assertThat(matches(join.tolerance(BigDecimal.ZERO))).isZero();
    assertRefused(TableJoin.diff(early, late).within("day", three), "3d");
    assertThat(matches(TableJoin.diff(early, late).within("day", Duration.ofDays(3)))).isZero();
  }

  @Test
  void oneInputsNamesInTwoCasesAreStoredAsEqualOnesAre() {
    TableJoin join = inner("k,v,V\n1,a,b\n", "k\n1\n");
    assertThatThrownBy(() -> join.writeTo(TableSink.file(work.path("out.parquet"))).run())
        .hasMessageContaining("twice");
    join.writeTo(TableSink.file(work.path("out.avro"))).run();
    assertThat(Workspace.local(work.path("out.avro"))).content(ISO_8859_1).contains("\"V_2\"");
  }

  @Test
  void namesThatDifferInCaseAloneClash() {
    String left = "k,Name,_SOURCE\n1,a,x\n";
    String right = "k,name\n1,b\n";
    assertThat(
            lines(inner(left, right).indicator().then(JoinType.INNER, table("k,NAME\n1,c\n"), "k")))
        .containsExactly(
            "k,Name,_SOURCE,name_right,NAME_right2,_source2", "1,a,x,b,c,left+right+input3");
    assertThat(lines(TableJoin.diff(table("k,Name\n1,a\n"), table(right))).get(0))
        .startsWith("k,Name,name_right,");
    assertThat(lines(inner(left, right).select("name", "Name")))
        .containsExactly("name_right,Name", "b,a");
    assertThat(lines(inner(left, right).rename("name", "other")).get(0))
        .isEqualTo("k,Name,_SOURCE,other");
    assertRefused(inner(left, right).rename("k", "NAME"), "two columns");
    assertThatThrownBy(
            () ->
                inner("k,v,V\n1,a,b\n", right)
                    .writeTo(TableSink.folder(work.fresh()).partitionBy("V"))
                    .run())
        .hasMessageContaining("another column of that name");
  }
}
