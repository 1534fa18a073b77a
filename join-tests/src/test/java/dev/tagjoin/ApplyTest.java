package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.AppliedChanges;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Strain;
import dev.tagjoin.testing.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Change feeds against a plain model, and a table that is written over. */
class ApplyTest extends InWorkspace {
  private record Change(String key, String first, String second, boolean deletes, int order) {
    @Override
    public String toString() {
      return String.join(",", key, first, second, deletes ? "D" : "U", "" + order);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void agreesWithAModel(int seed) {
    Random random = new Random(seed);
    boolean keepsOnNull = seed % 2 == 0;
    Map<String, Change> table = new HashMap<>();
    for (int key = 0; key < 3000; key += 1 + random.nextInt(2)) {
      table.put(keyOf(key), new Change(keyOf(key), "a" + key, "b", false, random.nextInt(300)));
    }
    List<Change> changes = new ArrayList<>();
    for (int order = 0; order < (seed % 3 == 0 ? 200 : 1500); order++) {
      changes.add(
          new Change(
              keyOf(random.nextInt(3) == 0 ? 7 : random.nextInt(150)),
              random.nextBoolean() ? "" : "x" + order,
              random.nextBoolean() ? "" : "y" + order,
              random.nextInt(5) == 0,
              order));
    }
    Table before = table(textOf(table.values()).replace(",U,", ",").replace(",op,", ","));
    Map<String, Change> expected = model(table, changes, keepsOnNull);
    Collections.shuffle(changes, random);
    TableApply join =
        TableJoin.apply(before, table(textOf(changes))).orderChangesBy("seq").deleteWhere("op=D");
    if (seed % 3 != 0) {
      Strain.apply(join, random);
    }

    assertThat(lines(keepsOnNull ? join.keepOnNull() : join).stream().skip(1))
        .containsExactlyInAnyOrderElementsOf(
            expected.values().stream().map(row -> row.toString().replace(",U,", ",")).toList());
  }

  private static String keyOf(int number) {
    return number == 0 ? "" : "k" + number;
  }

  private static String textOf(Collection<Change> rows) {
    return "k,a,b,op,seq\n" + rows.stream().map(row -> row + "\n").collect(Collectors.joining());
  }

  private static Map<String, Change> model(
      Map<String, Change> table, List<Change> inOrder, boolean keepsOnNull) {
    Map<String, Change> rows = new HashMap<>(table);
    for (Change change : inOrder) {
      Change old = rows.get(change.key);
      if (table.containsKey(change.key) && change.order < table.get(change.key).order) {
        continue;
      }
      if (change.deletes) {
        rows.remove(change.key);
      } else if (keepsOnNull && old != null) {
        rows.put(
            change.key,
            new Change(
                change.key,
                change.first.isEmpty() ? old.first : change.first,
                change.second.isEmpty() ? old.second : change.second,
                false,
                change.order));
      } else {
        rows.put(change.key, change);
      }
    }
    return rows;
  }

  @Test
  void countsWhatItDid() {
    JoinReport report =
        report(
            TableJoin.apply(
                    table("k,v,seq\n1,a,5\n2,b,5\n3,c,5\n4,d,5\n"),
                    table(
                        "k,v,seq,op,by\n1,x,4,U,me\n2,y,5,U,me\n3,,6,D,me\n5,e,1,U,me\n6,,1,D,me\n"))
                .orderChangesBy("seq")
                .deleteWhere("op=D"));
    assertThat(report.applied().orElseThrow())
        .extracting(
            AppliedChanges::inserted,
            AppliedChanges::updated,
            AppliedChanges::deleted,
            AppliedChanges::unchanged,
            AppliedChanges::stale,
            AppliedChanges::unusedColumns)
        .containsExactly(1L, 1L, 1L, 2L, 1L, List.of("by"));
    assertThat(report.outputRows()).isEqualTo(4);
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "PACKED", "SORTED"})
  void failsOnARepeatedKeyThatNoChangeTouches(Strategy strategy) {
    TableApply join =
        TableJoin.apply(table(rows(500, row -> row == 499 ? 3 : row)), table("k,v\n7,x\n"))
            .strategy(strategy);
    assertThatThrownBy(() -> report(join))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("'3'");
  }

  @Test
  void failsWhereTheOrderOfAFileWouldDecide() {
    assertThat(lines(TableJoin.apply(table("k,v\n1,a\n"), table("k,v\n1,b\n1,b\n"))))
        .containsExactly("k,v", "1,b");
    assertThatThrownBy(() -> report(TableJoin.apply(table("k,v\n1,a\n"), table("k,v\n1,b\n1,c\n"))))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("'1'");
    TableApply earlierTie =
        TableJoin.apply(table("k,v,w\n1,a,a\n"), table("k,v,w,seq\n1,b,,1\n1,c,,1\n1,,d,2\n"))
            .orderChangesBy("seq")
            .keepOnNull();
    assertThatThrownBy(() -> report(earlierTie)).isInstanceOf(CheckFailedException.class);
  }

  @Test
  void badChangesAreNamed() {
    assertThatThrownBy(
            () ->
                report(
                    TableJoin.apply(table("k,v\n1,a\n"), table("k,v,seq\n1,b,1\n2,c,\n"))
                        .orderChangesBy("seq")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("line 3")
        .hasMessageContaining("'seq'");
    assertThatThrownBy(
            () ->
                report(
                    TableJoin.apply(
                        table("k,v\n1,5\n").columnType("v", "int"), table("k,v\n1,5.5\n"))))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("'5.5'");
    assertThatThrownBy(() -> report(TableJoin.apply(table("k,v,w\n1,a,b\n"), table("k,v\n1,b\n"))))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("keepOnNull()");
  }

  @ParameterizedTest
  @EnumSource(FileFormat.class)
  void writesOverItsTableInItsFormatAndPartitions(FileFormat format) {
    Path folder = work.fresh();
    TableJoin.of(
            JoinType.SEMI,
            table("k,v,day\n1,a,2026-01-01\n2,b,2026-01-02\n3,c,2026-01-02\n")
                .columnType("k", "long"),
            table("k\n1\n2\n3\n"))
        .writeTo(TableSink.folder(folder).format(format).partitionBy("day"))
        .run();
    Supplier<TableApply> apply =
        () ->
            TableJoin.apply(
                    Table.at(folder).key("k"), table("k,v,day\n1,z,2026-01-03\n4,d,2026-01-02\n"))
                .writeTo(TableSink.folder(folder))
                .overwrite();

    assertThatThrownBy(apply.get().where("v=a")::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("would drop rows");
    assertThatThrownBy(apply.get().maxOutputRows(1)::run).isInstanceOf(CheckFailedException.class);
    apply.get().run();

    assertThat(Workspace.names(folder))
        .containsExactlyInAnyOrder("_SUCCESS", "day=2026-01-02", "day=2026-01-03");
    assertThat(Table.at(folder).describe(new Configuration()).format()).isEqualTo(format);
    assertThat(
            lines(
                TableJoin.of(JoinType.ANTI, Table.at(folder).partitions().key("k"), table("k\n"))))
        .containsExactly(
            "k,v,day", "1,z,2026-01-03", "2,b,2026-01-02", "3,c,2026-01-02", "4,d,2026-01-02");
  }

  @Test
  void writesOverOneFileWithItsSeparator() {
    Path file = work.file("t.csv", "k;v\n1;a,b\n");
    TableJoin.apply(Table.at(file).key("k"), table("k,v\n2,c\n"))
        .writeTo(TableSink.folder(file))
        .overwrite()
        .run();
    assertThat(Workspace.read(file).lines()).containsExactlyInAnyOrder("k;v", "1;a,b", "2;c");
  }

  @Test
  void inPlaceKeepsEveryLineOrRefuses() {
    Function<Table, TableApply> apply =
        table ->
            TableJoin.apply(table.key("k"), table("k,v\n2,b\n"))
                .writeTo(TableSink.file(work.path("t.csv")))
                .overwrite();
    apply.apply(Table.at(work.file("t.csv", "k,v\n1,a\n,\n"))).run();
    assertThat(Workspace.read(work.path("t.csv")).lines())
        .containsExactlyInAnyOrder("k,v", "1,a", ",", "2,b");

    for (TableApply lossy :
        List.of(
            apply.apply(Table.at(work.path("t.csv")).columnType("k", "double")),
            apply.apply(Table.at(work.path("t.csv")).trimFields()),
            apply.apply(Table.at(work.path("t.csv"))).rename("v", "w"))) {
      assertThatThrownBy(lossy::run)
          .isInstanceOf(InvalidJoinException.class)
          .hasMessageContaining("also the output");
    }
    assertThatThrownBy(apply.apply(Table.at(work.file("t.csv", "Export\n\nk,v\n1,a\n")))::run)
        .hasMessageContaining("above the header");
  }
}
