package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChecksTest extends InWorkspace {
  private static final String BAD_ROWS = "k,b\n1,x\n2,too,wide\n3,\"open\n4,y\n";

  @ParameterizedTest
  @CsvSource({"SORTED,0", "SORTED,1", "PACKED,0", "PACKED,1", "AUTO,0", "AUTO,1"})
  void findsARepeatedKeyEvenWithoutAPartner(Strategy strategy, int primary) {
    List<Table> tables =
        List.of(
            table(rows(50, row -> row)), table(rows(300, row -> row == 299 ? 200 : row)).unique());
    TableJoin join =
        TableJoin.of(JoinType.INNER, tables.get(0), tables.get(1))
            .strategy(strategy)
            .primary(tables.get(primary))
            .splitSize(700);
    if (strategy != Strategy.AUTO) {
      join.reducers(3).memory(500).hotKey("200");
    }

    assertThatThrownBy(() -> text(join))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContainingAll("'200'", "right");
  }

  @Test
  void pruningMayNotHideARepeatedKey() {
    TableJoin join =
        TableJoin.of(JoinType.INNER, table(rows(300, row -> row)).unique(), table("k\n1\n"))
            .strategy(Strategy.PACKED)
            .bloom(Bloom.ON);

    assertThatThrownBy(() -> text(join))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("could hide a repeated key");
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED"})
  void uniqueKeysPassAndNullsMayRepeat(Strategy strategy) {
    TableJoin join =
        TableJoin.of(
            JoinType.FULL,
            table(rows(200, row -> row < 2 ? "" : row)).unique(),
            table(rows(200, row -> row + 100)).unique());

    assertThat(report(join.strategy(strategy).memory(900).reducers(2)).outputRows()).isEqualTo(300);
  }

  @Test
  void limitsUnmatchedRowsOverAllTasks() {
    TableJoin join = inner(rows(20, row -> row), rows(10, row -> row)).reducers(3);

    assertThat(report(join.maxUnmatched(10)).outputRows()).isEqualTo(10);
    assertThatThrownBy(() -> report(join.maxUnmatched(9)))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContainingAll("10 rows", "'10'");
  }

  @Test
  void stopsARunawayJoinEarlyAndNamesTheKey() {
    // Ten billion rows, if it ran to the end.
    String hot = rows(100_000, row -> "hot");

    assertThatThrownBy(() -> report(inner(hot, hot).maxOutputRows(1000)))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("'hot'");
  }

  @Test
  void limitsOutputRowsOverAllTasks() {
    TableJoin join = inner(rows(30, row -> row), rows(30, row -> row)).reducers(3);

    assertThat(report(join.maxOutputRows(30)).outputRows()).isEqualTo(30);
    assertThatThrownBy(() -> report(join.maxOutputRows(29)))
        .isInstanceOf(CheckFailedException.class);
  }

  @Test
  void aBadRowFailsWithItsPlace() {
    assertThatThrownBy(() -> text(inner("k\n1\n", BAD_ROWS)))
        .isInstanceOfSatisfying(
            BadRowException.class,
            bad -> {
              assertThat(bad.source()).isEqualTo("right");
              assertThat(bad.file()).endsWith("file2.csv");
              assertThat(bad.position()).isEqualTo(8);
              assertThat(bad).hasMessageContainingAll("line 3", "3 fields");
            });
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void keepsSkippedRowsOnceWithTheirReason(Strategy strategy) throws IOException {
    Path rejects = work.fresh();

    JoinReport report =
        report(
            inner(rows(9, row -> row), BAD_ROWS)
                .strategy(strategy)
                .splitSize(9)
                .skipBadRows(2)
                .rejects(rejects));

    assertThat(report.outputRows()).isEqualTo(2);
    assertThat(report.inputs().get("right"))
        .extracting(JoinReport.Input::read, JoinReport.Input::rejected)
        .containsExactly(4L, 2L);
    assertThat(
            CSVParser.parse(String.join("\n", Workspace.lines(rejects, 1)), CSVFormat.RFC4180)
                .stream()
                .map(row -> row.get(2) + " " + row.get(3).substring(0, 7) + " " + row.get(4)))
        .containsExactlyInAnyOrder("8 it has  2,too,wide", "19 a quote 3,\"open");
  }

  @Test
  void limitsSkippedRowsOverAllTasks() {
    assertThatThrownBy(() -> report(inner("k\n1\n", BAD_ROWS).splitSize(9).skipBadRows(1)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("skipBadRows(1)");
  }

  @Test
  void refusesTooManyColumns() {
    assertThatThrownBy(() -> text(inner("k" + ",c".repeat(65_536) + "\n", "k\n")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("65,536");
  }
}
