package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The report of an earlier run never speaks for a later one. */
class FailedRunReportTest extends InWorkspace {
  private TableJoin reporting(TableJoin join, Path report) {
    return join.writeTo(TableSink.folder(work.fresh())).report(report);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.json", "r.html"})
  void aFailureReplacesAnEarlierReport(String name) {
    Path file = work.path(name);
    TableJoin lacksInput =
        TableJoin.of(JoinType.INNER, Table.at(work.path("<b>.csv")).key("k"), table("k\n"));
    for (TableJoin failing : List.of(inner("k,v\n1\n", "k\n1\n"), lacksInput)) {
      reporting(inner("k\n1\n", "k\n1\n"), file).run();
      assertThat(Workspace.read(file)).containsPattern("[\">]succeeded[\"<]");

      assertThatThrownBy(reporting(failing, file)::run).isInstanceOf(JoinException.class);

      assertThat(Workspace.read(file))
          .containsPattern("[\">]failed[\"<]")
          .doesNotContainPattern("[\">]succeeded[\"<]|has not ended");
    }
    assertThat(Workspace.read(file)).contains(name.endsWith("json") ? "<b>.csv" : "&lt;b&gt;.csv");
  }

  @Test
  void aRunThatCouldBeKilledHasReplacedItAlready() {
    Path file = work.path("r.json");
    reporting(inner("k\n1\n", "k\n1\n"), file).run();
    List<String> seen = new ArrayList<>();

    reporting(inner("k\n1\n", "k\n1\n"), file)
        .onProgress(share -> seen.add(Workspace.read(file)))
        .run();

    assertThat(seen).isNotEmpty().allMatch(text -> text.contains("\"failed\""));
    assertThat(Workspace.read(file)).contains("\"succeeded\"");
  }

  @Test
  void aFailedCheckKeepsItsWholeReport() {
    Path file = work.path("r.json");
    reporting(inner("k\n1\n", "k\n1\n"), file).run();

    assertThatThrownBy(reporting(inner("k\n1\n", "k\n2\n"), file).maxUnmatched(0)::run)
        .isInstanceOf(CheckFailedException.class);

    assertThat(Workspace.read(file)).contains("\"failed\"", "\"checks\"");
  }

  @Test
  void severalReportsShareTheirFate() {
    List<Path> files = List.of(work.path("r.json"), work.path("r.html"));
    UnaryOperator<TableJoin> both = join -> reporting(join, files.get(0)).report(files.get(1));

    both.apply(inner("k\n1\n", "k\n1\n")).run();
    assertThat(files).map(Workspace::read).allMatch(text -> text.matches("(?s).*[\">]succeeded.*"));
    assertThat(Workspace.read(files.get(1))).startsWith("<!DOCTYPE html>");

    assertThatThrownBy(both.apply(inner("k\n1\n", "k\n2\n")).maxUnmatched(0)::run)
        .isInstanceOf(CheckFailedException.class);
    assertThat(files).map(Workspace::read).allMatch(text -> text.contains("without a partner"));

    assertThatThrownBy(both.apply(inner("k\n1\n", "other\n1\n"))::run)
        .isInstanceOf(InvalidJoinException.class);
    assertThat(files).map(Workspace::read).allMatch(text -> text.contains("other"));
  }

  @Test
  void aLaterReportIsCheckedLikeTheFirst() {
    Path input = work.file("in.json", "{\"k\": 1}\n");
    TableJoin join = TableJoin.of(JoinType.INNER, Table.at(input).key("k"), table("k\n1\n"));

    assertThatThrownBy(reporting(join, work.path("r.html")).report(input).overwrite()::run)
        .hasMessageContaining("overlaps the input");
  }

  @Test
  void aBuilderThatHasRunGetsItsReportsAnew() {
    TableJoin join = inner("k\n1\n", "k\n1\n");
    reporting(join, work.path("first.json")).run();
    String first = Workspace.read(work.path("first.json"));

    reporting(join, work.path("second.json")).run();

    assertThat(Workspace.read(work.path("first.json"))).isEqualTo(first);
    assertThat(Workspace.read(work.path("second.json"))).contains("\"succeeded\"");
  }

  @Test
  void aFileThatIsNoReportStays() {
    Path file = work.file("mine.json", "{\"mine\": 1}");

    assertThatThrownBy(reporting(inner("k,v\n1\n", "k\n1\n"), file).overwrite()::run)
        .isInstanceOf(BadRowException.class);

    assertThat(Workspace.read(file)).isEqualTo("{\"mine\": 1}");
  }
}
