package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableKeysTest extends InWorkspace {
  @Test
  void keysAreExactTextByDefault() {
    assertThat(
            lines(
                inner("k,a\nab,1\n ab,2\nAB,3\n01,4\n,5\n\"x\",6\n", "k,b\nab,x\n1,y\n,z\nx,q\n")))
        .containsExactly("k,a,b", "ab,1,x", "x,6,q");
  }

  @Test
  void trimsAndFoldsWithoutRewriting() {
    assertThat(
            lines(
                inner("k,a\n Straße\u00a0,1\n  ,2\n", "k,b\nSTRASSE,x\n ,y\n").trim().ignoreCase()))
        .containsExactly("k,a,b", " Straße\u00a0,1,x");
  }

  @Test
  void readsNumbersExactly() {
    assertThat(
            lines(
                inner(
                        "k,a\n0042,1\n-0.0,2\n9007199254740993,3\n1.5e3,4\n100,5\n",
                        "k,b\n42.0,x\n0,y\n9007199254740992,z\n+1500,w\n1,v\n")
                    .keyTypes(KeyType.NUMBER)))
        .containsExactly("k,a,b", "-0.0,2,y", "0042,1,x", "1.5e3,4,w");
  }

  @Test
  void readsDatesByEachSidesPattern() {
    assertThat(
            lines(
                TableJoin.of(
                        JoinType.INNER,
                        table("k,a\n2026-03-04,1\n2026-04-03T00:00,2\n"),
                        table("k,b\n4/3/2026,x\n03/04/2026,y\n").dateFormat("dd/MM/yyyy"))
                    .keyTypes(KeyType.DATE)))
        .containsExactly("k,a,b", "2026-03-04,1,x", "2026-04-03T00:00,2,y");
  }

  @ParameterizedTest
  @CsvSource({"NUMBER,'\"1,5\"'", "NUMBER,1e9999", "DATE,2026-02-30", "DATE,04/03/2026"})
  void refusesAKeyOfAnotherType(KeyType type, String key) {
    assertThatThrownBy(() -> text(inner("k,a\n" + key + ",1\n", "k,b\n").keyTypes(type)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("line 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"dd/mm/yyyy", "dd/MM/YYYY", "DD/MM", "dd/MM/yyyy hh:mm"})
  void refusesAPatternThatFixesNoTime(String pattern) {
    assertThatThrownBy(
            () ->
                text(
                    TableJoin.of(JoinType.INNER, table("k\n").dateFormat(pattern), table("k\n"))
                        .keyTypes(KeyType.DATE)))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("MM for the month");
  }

  @ParameterizedTest
  @CsvSource({
    "dd.MM.yy,04.03.26",
    "yyyyMMdd,20260304",
    "d MMM yyyy h:mm a,4 Mar 2026 12:00 AM",
    "yyyy-MM-dd HH:mmXXX,2026-03-04 01:00+01:00"
  })
  void readsOtherPatterns(String pattern, String day) {
    assertThat(
            lines(
                TableJoin.of(
                        JoinType.INNER,
                        table("k\n" + day + "\n").dateFormat(pattern),
                        table("k\n2026-03-04\n"))
                    .keyTypes(KeyType.DATE)))
        .containsExactly("k", day);
  }

  @Test
  void keepsThePartsOfACompositeKeyApart() {
    Table left = table("x,y,a\nab,c,1\na,bc,2\na,,3\n").key("x", "y");
    Table right = table("q,p,b\nbc,a,x\n,a,y\n").key("p", "q");

    assertThat(lines(TableJoin.of(JoinType.FULL, left, right)))
        .containsExactly("x,y,a,b", "a,,,y", "a,,3,", "a,bc,2,x", "ab,c,1,");
    assertThat(lines(TableJoin.of(JoinType.INNER, left, right).nullsMatch()))
        .containsExactly("x,y,a,b", "a,,3,y", "a,bc,2,x");
  }

  @Test
  void nullTokensMatchNothingAndLeaveAsTheyCame() {
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.LEFT, table("k,a\n\\N,1\n").nullToken("\\N"), table("k,b\n\\N,x\n"))))
        .containsExactly("k,a,b", "\\N,1,");
  }
}
