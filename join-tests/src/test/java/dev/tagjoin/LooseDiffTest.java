package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

/** A diff may take strings loosely, and let some rows differ. */
class LooseDiffTest extends InWorkspace {
  private Comparison found(TableDiff diff) {
    return report(diff).comparison().orElseThrow();
  }

  @Test
  void eachOptionAcceptsItsOwnDifferencesAndLeavesKeysAlone() {
    String before = "k,v\n1,a\n2,b\nx,c\n";
    String after = "k,v\n1, a \n2,B\nX ,c\n";
    assertThat(lines(TableJoin.diff(table(before), table(after)).trimValues().select("k")))
        .containsExactly("k,_source", "2,both", "X ,right", "x,left");
    assertThat(lines(inner(before, after).compare().changedOnly().ignoreValueCase()))
        .containsExactly("k,v,v_right,_changed", "1,a, a ,v");
    assertThatThrownBy(() -> report(inner(before, after).trimValues()))
        .hasMessage("trimValues() needs compare().");
  }

  @Test
  void looseRowsCancelUnderARepeatedKeyAndWithoutAKey() {
    String before = "k,v\n1,a\n1,b\n1,é\n1,d\n1,e\n";
    String after = "k,v\n1,É\n1,B \n1, a\n1,x\n1,y\n";
    for (TableDiff diff :
        new TableDiff[] {
          TableJoin.diff(table(before), table(after)),
          TableJoin.diff(Table.at(work.file(before)), Table.at(work.file(after)))
        }) {
      assertThat(found(diff.trimValues().ignoreValueCase()))
          .extracting(Comparison::equal, Comparison::removed, Comparison::added)
          .containsExactly(3L, 2L, 2L);
    }
  }

  @Test
  void aShareIsOfTheLargerTableAndExact() {
    // In doubles, 0.29 * 100 is less than 29.
    TableDiff diff = TableJoin.diff(table(rows(71, row -> row)), table(rows(100, row -> row)));
    JoinReport report = report(diff.maxDifferencesPercent(new BigDecimal("29")));
    assertThat(report.comparison().orElseThrow())
        .extracting(Comparison::isWithinLimit, Comparison::agrees, Comparison::differingRows)
        .containsExactly(true, false, 29L);
    assertThat(report.toString()).contains("differ, within the limit");
    assertThat(report.toJson()).contains("\"agree\" : false", "\"within_limit\" : true");
    assertThat(report.toHtml()).contains("verdict doubtful", "badge mismatch");

    Comparison beyond = found(diff.maxDifferencesPercent(new BigDecimal("28.99999999999999999")));
    assertThat(beyond.maxDifferences()).hasValue(28);
    assertThat(beyond.isWithinLimit()).isFalse();
  }

  @Test
  void noLimitExcusesAColumnOrASkippedRow() {
    TableDiff wider = TableJoin.diff(table("k,v\n1,a\n"), table("k,v,w\n1,a,b\n"));
    assertThat(found(wider.maxDifferences(9)).isWithinLimit()).isFalse();
    TableDiff bad = TableJoin.diff(table("k,v\n1,a\n2,b,c\n"), table("k,v\n1,a\n"));
    assertThat(found(bad.skipBadRows().maxDifferences(9)).isWithinLimit()).isFalse();
  }

  @Test
  void refusesALimitThatMeansNothing() {
    TableDiff diff = TableJoin.diff(table("k\n"), table("k\n"));
    assertThatThrownBy(() -> diff.maxDifferences(-1)).isInstanceOf(InvalidJoinException.class);
    assertThatThrownBy(() -> diff.maxDifferencesPercent(new BigDecimal("100.1")))
        .hasMessageContaining("from 0% to 100%");
    assertThatThrownBy(() -> diff.maxDifferences(1).maxDifferencesPercent(BigDecimal.ONE))
        .hasMessageContaining("twice");
  }
}
