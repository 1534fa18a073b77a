package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Strain;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Diffs against a plain model, and what their reports say. */
class DiffTest extends InWorkspace {
  private record Line(String key, String value, String note) {
    @Override
    public String toString() {
      return key + "," + value + "," + note;
    }
  }

  private Table tableOf(List<Line> lines) {
    return Table.at(
        work.file(
            "k,v,note\n" + lines.stream().map(line -> line + "\n").collect(Collectors.joining())));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void agreesWithAModel(int seed) {
    Random random = new Random(seed);
    boolean repeats = seed % 4 != 0;
    List<Line> before = new ArrayList<>();
    for (int row = 0; row < 900; row++) {
      int key = !repeats ? row : row % 3 == 0 ? 0 : random.nextInt(400);
      before.add(new Line(key == 1 ? "" : "k" + key, "v" + random.nextInt(key == 0 ? 40 : 3), "n"));
    }
    List<Line> after = new ArrayList<>();
    int rarity = seed % 2 == 0 ? 12 : 300;
    for (Line line : before) {
      int fate = random.nextInt(rarity);
      after.addAll(
          Collections.nCopies(
              fate == 0 ? 0 : fate == 1 && repeats ? 2 : 1,
              fate == 2 ? new Line(line.key, "w", "n") : line));
    }
    after.add(new Line("new", "v", "n"));
    Collections.shuffle(after, random);
    TableDiff join =
        TableJoin.diff(tableOf(before).key("k"), tableOf(after).key("k"))
            .select("k", "v", "v_right");
    Strain.apply(join, random);

    List<String> expected = model(before, after);
    assertThat(lines(join).stream().skip(1)).containsExactlyInAnyOrderElementsOf(expected);
  }

  // Of a file in columns that is larger than a mebibyte, the planner samples the keys alone.
  @ParameterizedTest
  @ValueSource(strings = {".parquet", ".orc"})
  void aKeyMayRepeatInLargeFilesOfColumns(String suffix) {
    Random random = new Random(1);
    List<Line> before =
        IntStream.range(0, 60_000)
            .mapToObj(row -> new Line("k" + row, "v" + random.nextLong(), "n" + random.nextLong()))
            .toList();
    List<Line> after = new ArrayList<>(before);
    after.add(50_000, new Line("k7", "again", "n"));

    TableDiff diff =
        TableJoin.diff(inColumns(before, "before" + suffix), inColumns(after, "after" + suffix))
            .select("k", "v", "v_right");

    assertThat(lines(diff.reducers(2)).stream().skip(1)).isEqualTo(model(before, after)).hasSize(1);
  }

  private Table inColumns(List<Line> lines, String name) {
    Path file = work.path(name);
    TableJoin.of(JoinType.ANTI, tableOf(lines).key("k"), table("k\nnone\n"))
        .writeTo(TableSink.file(file))
        .run();
    assertThat(Workspace.local(file).length()).isGreaterThan(1 << 20);
    return Table.at(file).key("k");
  }

  private static List<String> model(List<Line> before, List<Line> after) {
    List<Line> removed = new ArrayList<>();
    List<Line> added = new ArrayList<>(after);
    before.forEach(
        line -> {
          if (!added.remove(line)) {
            removed.add(line);
          }
        });
    List<String> rows = new ArrayList<>();
    for (String key :
        Stream.concat(removed.stream(), added.stream()).map(Line::key).distinct().toList()) {
      List<Line> old = removed.stream().filter(line -> line.key.equals(key)).toList();
      List<Line> now = added.stream().filter(line -> line.key.equals(key)).toList();
      if (old.size() == 1 && now.size() == 1) {
        rows.add(key + "," + old.get(0).value + "," + now.get(0).value + ",both");
      } else {
        old.forEach(line -> rows.add(key + "," + line.value + ",,left"));
        now.forEach(line -> rows.add(key + ",," + line.value + ",right"));
      }
    }
    return rows;
  }

  @Test
  void theShardsOfAHotKeyLeaveOnePair() {
    String same =
        IntStream.range(0, 600).mapToObj(row -> "hot," + row + "\n").collect(Collectors.joining());
    Supplier<TableDiff> diff =
        () ->
            TableJoin.diff(table("k,v\n" + same + "hot,old\n"), table("k,v\nhot,new\n" + same))
                .reducers(5);
    assertThat(lines(diff.get()))
        .containsExactly("k,v,v_right,_source,_changed", "hot,old,new,both,v");
    JoinReport report = report(diff.get());
    assertThat(report.plan().spreadKeys()).containsExactly("hot");
    assertThat(report.comparison().orElseThrow())
        .extracting(Comparison::changed, Comparison::equal, Comparison::removed)
        .containsExactly(1L, 600L, 0L);
  }

  @Test
  void uniqueKeysNeedNoShuffleAndARepeatThatNoSampleSawIsFound() {
    String keys = rows(60_000, row -> row);
    assertThat(report(TableJoin.diff(table(keys), table(keys))).plan().strategy())
        .isEqualTo(Strategy.BROADCAST);
    assertThat(lines(TableJoin.diff(table(keys), table(keys + "59990,59990\n"))))
        .containsExactly("k,v,v_right,_source,_changed", "59990,,59990,right,");
  }

  @Test
  void withoutAKeyWholeRowsAreCompared() {
    Table before = Table.at(work.file("a,b\n1,x\n1,x\n2,\n3,y\n"));
    Table after = Table.at(work.file("B,a\nx,1\n,2\nz,3\n"));
    assertThat(lines(TableJoin.diff(before, after)))
        .containsExactly("a,b,_source,_changed", "1,x,left,", "3,y,left,", "3,z,right,");
  }

  @Test
  void marginsIncludeTheirBoundAndPercentIsOfTheOldValue() {
    Table before =
        table(
            "k,n,p,t\n1,1.0,-200,2026-01-01T10:00:00\n2,1,100,2026-01-01T10:00:00\n3,x,,2026-01-01\n");
    Table after =
        table(
            "k,m,p,t\n1,1.5,-202,2026-01-01T10:00:02\n2,1.51,101.01,2026-01-01T10:00:02.001\n3,x,0,2026-01-01\n");
    TableDiff join =
        TableJoin.diff(before, after)
            .pair("n", "m")
            .within("n", new BigDecimal("0.5"))
            .withinPercent("p", BigDecimal.ONE)
            .within("t", Duration.ofSeconds(2));
    assertThat(lines(join.select("k", "_changed")))
        .containsExactly("k,_changed,_source", "2,n+p+t,both", "3,p,both");
  }

  @Test
  void theReportNamesWhatWasNotComparedAndShowsValues() {
    JoinReport report =
        report(
            TableJoin.diff(
                    table("k,v,v,total,at\n1,a,b,5,x\n2,a,<i>,5,x\n"),
                    table("k,v,v,amount,at\n1,a,b,6,y\n2,a,,6,y\n3,a,b,6,y\n"))
                .ignore("at"));
    Comparison found = report.comparison().orElseThrow();
    assertThat(found)
        .extracting(Comparison::agrees, Comparison::added, Comparison::changed, Comparison::equal)
        .containsExactly(false, 1L, 1L, 1L);
    assertThat(found.examples())
        .singleElement()
        .extracting(Comparison.Example::key, Comparison.Example::before, Comparison.Example::after)
        .containsExactly("2", "<i>", null);
    assertThat(report.toString())
        .contains("Not compared: total (only in left), amount (only in right), at (ignored).");
    assertThat(report.toHtml()).contains("<del>&lt;i&gt;</del>");
    assertThat(report.toJson()).contains("left_only_columns");
  }

  @Test
  void aJoinThatComparesClaimsNoAgreementOverRepeatedKeys() {
    JoinReport report =
        report(
            TableJoin.of(JoinType.FULL, table("k,v\n1,a\n"), table("k,v\n1,a\n1,a\n")).compare());
    assertThat(report.comparison().orElseThrow())
        .extracting(Comparison::agrees, Comparison::hasRepeatedKeys)
        .containsExactly(false, true);
    assertThat(report.toString()).contains("Keys repeat");
  }

  @Test
  void refusesColumnsThatItWouldNotCompare() {
    Supplier<TableDiff> diff = () -> TableJoin.diff(table("k,v\n1,a\n"), table("k,v\n1,b\n"));
    assertThatThrownBy(() -> report(diff.get().ignore("w")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("'w'");
    assertThatThrownBy(() -> report(diff.get().within("v", BigDecimal.ONE)))
        .hasMessageContaining("neither numbers nor times");
  }

  @Test
  void rowsThatAReaderMightPassOverCountToo() {
    assertThat(
            report(TableJoin.diff(table("k,v\n1,a\n,\n"), table("k,v\n1,a\n")))
                .comparison()
                .orElseThrow()
                .removed())
        .isEqualTo(1);
    assertThat(
            report(TableJoin.diff(table("k\n1\n\n2\n"), table("k\n1\n2\n")))
                .comparison()
                .orElseThrow()
                .removed())
        .isEqualTo(1);
    assertThat(
            report(TableJoin.diff(table("k,v\n1,a\n2,b,x\n"), table("k,v\n1,a\n")).skipBadRows())
                .comparison()
                .orElseThrow()
                .agrees())
        .isFalse();
  }

  @Test
  void tooManyBadRowsLeaveTheirEvidenceOnce() {
    TableDiff diff =
        TableJoin.diff(table("k,v\n1,a\n2,b,x\n"), table("k,v\n1,a\n3,b,x\n"))
            .skipBadRows(1)
            .rejects(work.path("rejects"))
            .strategy(Strategy.PACKED)
            .splitSize(8);

    assertThatThrownBy(() -> report(diff)).isInstanceOf(BadRowException.class);
  }
}
