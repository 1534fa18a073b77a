package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.Feeding;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of a history, one by one. */
class HistoryTest extends Feeding {
  private static final String HEADER = "k,v,valid_from,valid_to";

  private static String csv(String words) {
    return words.replace(' ', '\n') + "\n";
  }

  private TableHistory history(String versions, String changes) {
    return TableJoin.history(table(csv(HEADER + " " + versions)).key("k"), changes(csv(changes)));
  }

  private TableHistory fed(String versions, String changes) {
    return history(versions, "k,v,at,op " + changes).orderChangesBy("at").deleteWhere("op=D");
  }

  private static String rowsOf(TableHistory run) {
    return lines(run).stream().skip(1).collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,a,1,5 1,b,5,  | 1,z,3,U         | 1,a,1,3 1,b,5, 1,z,3,5           | 1",
        "1,a,1,5 1,b,5,  | 1,,3,D          | 1,a,1,3 1,b,5,                   | 1",
        "1,a,1,5 1,b,5,  | 1,a,3,U 1,b,5,U | 1,a,1,5 1,b,5,                   | 0",
        "1,a,1,5 1,b,5,  | 1,z,2,U 1,a,3,U | 1,a,1,2 1,a,3,5 1,b,5, 1,z,2,3   | 2",
        "1,a,2,4 1,b,8,  | 1,y,1,U 1,z,6,U | 1,a,2,4 1,b,8, 1,y,1,2 1,z,6,8   | 2",
        "1,a,1,9         | 1,,3,D 1,z,5,U  | 1,a,1,3 1,z,5,9                  | 2",
        "1,a,1,4         | 1,a,6,U         | 1,a,1,4 1,a,6,                   | 0",
        "1,a,1,5 1,b,5,  | 1,a,5,U         | 1,a,1,                           | 0",
        "1,a,1,5 1,b,5,  | 1,,5,D          | 1,a,1,5                          | 0",
        "1,a,,9 1,e,3,3  | 1,b,4,U         | 1,a,,4 1,b,4,9 1,e,3,3           | 1",
        ",a,1,           | ,b,10,U         | ,a,1,10 ,b,10,                   | 0"
      })
  void aChangeHoldsUntilTheNextStoredBound(
      String versions, String changes, String want, long late) {
    assertThat(rowsOf(fed(versions, changes))).isEqualTo(want);
    assertThat(report(fed(versions, changes)).applied().orElseThrow().late()).isEqualTo(late);
  }

  @Test
  void aWholeTableClosesTheKeysThatItLacks() {
    String versions = "1,a,1, 2,b,1, 3,c,1,4 4,d,1,";
    String whole = "k,v 1,a 3,c 4,e";
    assertThat(rowsOf(history(versions, whole).at("9")))
        .isEqualTo("1,a,1, 2,b,1,9 3,c,1,4 3,c,9, 4,d,1,9 4,e,9,");
    assertThat(rowsOf(history(versions, whole).at("9").keepMissing()))
        .isEqualTo("1,a,1, 2,b,1, 3,c,1,4 3,c,9, 4,d,1,9 4,e,9,");
    assertThat(report(history(versions, whole).at("9")).toString())
        .contains("2 versions opened, 2 closed, 0 updated, 0 removed, 2 left alone");
    assertThat(report(history(versions, "k,v 1,a").at("9")).warnings())
        .singleElement()
        .asString()
        .contains("Closed 2 keys", "keepMissing()");
    assertThatThrownBy(() -> text(history(versions, whole).at("9").skipBadRows()))
        .hasMessageContaining("a skipped row would close its key");
    assertThatThrownBy(() -> text(history(versions, "k,v 1,a 1,b").at("9")))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("one row for each key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7,a,1,6 7,b,5, | versions that overlap",
        "7,a,1, 7,b,5,  | several current versions",
        "7,a,1, 7,b,5,8 | versions that overlap",
        "7,a,6,2        | ends before it starts"
      })
  void unsoundVersionsFailAlsoWithoutAChange(String versions, String words) {
    for (Bloom pruning : Bloom.values()) {
      assertThatThrownBy(() -> text(fed(versions, "1,a,9,U").bloom(pruning)))
          .isInstanceOf(CheckFailedException.class)
          .hasMessageContainingAll("'7'", words);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(7, 1, 6), (7, 5, NULL)        | versions that overlap",
        "(NULL, 1, 6), (NULL, 5, NULL)  | versions that overlap",
        "(7, NULL, 6), (7, NULL, 2)     | versions that overlap",
        "(7, 1, NULL), (7, 5, 20)       | several current versions",
        "(7, 1, 20), (7, 25, 30)        | versions that overlap",
        "(7, 6, 2), (8, 1, NULL)        | ends before it starts"
      })
  void soDoThoseOfTypedFiles(String versions, String words) throws SQLException {
    TableHistory run = ontoDays(versions);
    assertThatThrownBy(() -> text(run))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining(words);
  }

  @Test
  void soundVersionsOfTypedFilesPass() throws SQLException {
    assertThat(rowsOf(ontoDays("(7, NULL, 3), (7, 2, 2), (7, 3, 20), (NULL, 1, NULL)")))
        .isEqualTo(
            ",a,2026-01-01, 1,b,2026-01-09,2026-01-20 7,a,,2026-01-03"
                + " 7,a,2026-01-02,2026-01-02 7,a,2026-01-03,2026-01-20");
  }

  /**
   * Changes another key of a table that has keys with days of January. The 20th is the open end.
   */
  private TableHistory ontoDays(String versions) throws SQLException {
    Path table =
        parquet(
            "SELECT k::INT k, 'a' v, make_date(2026, 1, s::INT) valid_from,"
                + " make_date(2026, 1, e::INT) valid_to FROM (VALUES "
                + versions
                + ") t(k, s, e)");
    return TableJoin.history(Table.at(table).key("k"), changes("k,v,day\n1,b,2026-01-09\n"))
        .orderChangesBy("day")
        .openEnd("2026-01-20")
        .bloom(Bloom.ON);
  }

  @Test
  void anUnreadableBoundFailsAlsoWithoutAChange() {
    Table versions =
        table(csv(HEADER + " 1,a,1, 7,a,1,oops"))
            .key("k")
            .columnType("valid_from", "long")
            .columnType("valid_to", "long");
    TableHistory run = TableJoin.history(versions, changes("k,v,at\n1,b,5\n"));
    assertThatThrownBy(() -> text(run.orderChangesBy("at").bloom(Bloom.ON)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("oops");
  }

  @Test
  void aRowThatIsSkippedAsBadIsInNoCheck() {
    Function<String, Table> typed = rows -> table(csv(rows)).key("k").columnType("v", "long");
    for (Bloom pruning : Bloom.values()) {
      TableHistory run =
          TableJoin.history(
              typed.apply(HEADER + " 2,2,1, 2,oops,3,"), changes(csv("k,v,at 1,5,7")));
      assertThat(rowsOf(run.orderChangesBy("at").skipBadRows().bloom(pruning)))
          .isEqualTo("1,5,7, 2,2,1,");
    }
    for (Strategy strategy : List.of(Strategy.BROADCAST, Strategy.PACKED)) {
      TableApply run = TableJoin.apply(typed.apply("k,v 2,2 2,oops"), changes(csv("k,v 1,5")));
      assertThat(lines(run.skipBadRows().strategy(strategy))).containsExactly("k,v", "1,5", "2,2");
    }
  }

  @Test
  void keysWithoutAChangeStayOutOfTheShuffleAndAreCountedAlike() {
    String versions =
        IntStream.range(0, 3000)
            .mapToObj(key -> key + ",old,1,4 " + key + ",new,4,")
            .collect(Collectors.joining(" "));
    Map<Bloom, JoinReport> reports = new EnumMap<>(Bloom.class);
    Map<Bloom, List<String>> rows = new EnumMap<>(Bloom.class);
    for (Bloom pruning : List.of(Bloom.ON, Bloom.OFF)) {
      Path out = work.fresh();
      TableHistory run = fed(versions, "7,late,2,U 8,,6,D 5000,x,6,U").bloom(pruning);
      reports.put(pruning, run.writeTo(TableSink.file(out)).run());
      rows.put(pruning, linesOf(out).stream().sorted().toList());
    }
    assertThat(rows.get(Bloom.ON))
        .isEqualTo(rows.get(Bloom.OFF))
        .hasSize(6003)
        .contains("7,old,1,2", "7,late,2,4", "8,new,4,6", "9,new,4,", "5000,x,6,");
    JoinReport pruned = reports.get(Bloom.ON);
    assertThat(pruned.applied().orElseThrow().unchanged()).isEqualTo(5998);
    assertThat(pruned.inputs().get("left").unmatched())
        .isEqualTo(reports.get(Bloom.OFF).inputs().get("left").unmatched());
    assertThat(pruned.shuffleBytes() * 10).isLessThan(reports.get(Bloom.OFF).shuffleBytes());
  }

  @Test
  void changesThatTieFailUnlessTheInputOrdersThem() {
    assertThatThrownBy(() -> text(fed("1,a,1,", "1,b,5,U 1,c,5,U")))
        .isInstanceOf(CheckFailedException.class);
    assertThat(rowsOf(fed("1,a,1,", "1,c,5,U 1,b,5,U").orderChangesByInput()))
        .isEqualTo("1,a,1,5 1,b,5,");
  }

  @Test
  void aNullCanKeepTheValueOfTheVersionBefore() {
    TableHistory run =
        TableJoin.history(
                table(csv("k,v,w,s,e 1,a,b,2026-01-01,9999-12-31")).key("k"),
                changes(csv("k,v,w,day 1,,c,2026-02-01 1,,,2026-03-01")))
            .orderChangesBy("day")
            .valid("s", "e")
            .openEnd("9999-12-31")
            .keepOnNull();
    assertThat(rowsOf(run)).isEqualTo("1,a,b,2026-01-01,2026-02-01 1,a,c,2026-02-01,9999-12-31");
  }

  @Test
  void aNewVersionGetsTheOpenEndAlsoAfterOneThatEndedInNull() {
    TableHistory run =
        TableJoin.history(table(csv("k,v,s,e 1,a,2026-01-01,")).key("k"), changes(csv("k,v 1,z")))
            .at("2026-05-05")
            .valid("s", "e")
            .openEnd("9999-12-31");
    assertThat(rowsOf(run)).isEqualTo("1,a,2026-01-01,2026-05-05 1,z,2026-05-05,9999-12-31");
  }

  @Test
  void textInPlaceIsComparedByValueAndKeepsItsSpelling() {
    Path table = work.file("t.csv", csv(HEADER + " \"1\",\"a\",1, \"2\",\"b\",1, 3,NA,1,NA"));
    TableJoin.history(
            Table.at(table).key("k").nullToken("NA").nullToken(""), changes(csv("k,v 1,a 2,c 3,")))
        .at("5")
        .writeTo(TableSink.folder(table))
        .overwrite()
        .run();
    assertThat(Workspace.read(table).lines())
        .containsExactlyInAnyOrder(
            HEADER, "\"1\",\"a\",1,", "\"2\",\"b\",1,5", "\"2\",c,5,", "3,NA,1,NA");
  }

  @Test
  void aTablePartitionedByItsEndsMovesAClosedVersion() throws SQLException {
    Path table = work.fresh();
    for (String day : List.of("2026-03-01", "2026-03-02")) {
      TableJoin.history(Table.at(table).key("k"), changes(csv("k,v 1," + day + " 2,same")))
          .at(day)
          .openEnd("9999-12-31")
          .create()
          .writeTo(TableSink.folder(table).format(FileFormat.PARQUET).partitionBy("valid_to"))
          .overwrite()
          .run();
    }
    assertThat(Workspace.names(table)).contains("valid_to=2026-03-02", "valid_to=9999-12-31");
    assertThat(
            Duck.run(
                "SELECT k, v, valid_from, valid_to FROM read_parquet(?)",
                new Path(table, "*/*.parquet")))
        .containsExactlyInAnyOrder(
            "1|2026-03-01|2026-03-01|2026-03-02",
            "1|2026-03-02|2026-03-02|9999-12-31",
            "2|same|2026-03-01|9999-12-31");
  }

  @Test
  void aTimeThatTheBoundsCannotHoldIsRefused() throws SQLException {
    Path table = parquet("SELECT 1 k, 'a' v, DATE '2026-01-01' valid_from, NULL::DATE valid_to");
    assertThatThrownBy(
            () ->
                text(
                    TableJoin.history(Table.at(table).key("k"), changes("k,v\n1,b\n"))
                        .at("2026-03-01T10:00")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("does not fit the type date");
    assertThatThrownBy(() -> text(fed("1,a,1,", "1,b,99,U").openEnd("99")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("not before");
  }

  @Test
  void theTimeHasOneSource() {
    assertThatThrownBy(() -> text(history("1,a,1,", "k,v 1,b")))
        .hasMessageContaining("takes its times");
    assertThatThrownBy(() -> text(fed("1,a,1,", "1,b,2,U").at("3")))
        .hasMessageContaining("takes its times");
    assertThatThrownBy(
            () -> text(TableJoin.history(table("k,v\n").key("k"), changes("k,v\n")).at("1")))
        .hasMessageContaining("no column 'valid_from'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "iceberg", "delta"})
  void ofTwoWritersTheLaterFailsAndCanBeRepeated(String format) {
    Path table = work.fresh();
    BiFunction<String, String, TableHistory> run =
        (time, value) ->
            TableJoin.history(Table.at(table).key("k"), changes(csv("k,v 1," + value)))
                .at(time)
                .create()
                .writeTo(sinkOf(table, format))
                .overwrite();
    // The first race is to create the table, and the second to change it.
    for (int time : List.of(2, 4)) {
      AtomicBoolean hasRaced = new AtomicBoolean();
      TableHistory later =
          run.apply("" + time, "v" + time)
              .onProgress(
                  share -> {
                    if (share == 1 && !hasRaced.getAndSet(true)) {
                      run.apply("" + (time - 1), "v" + (time - 1)).run();
                    }
                  });
      assertThatThrownBy(later::run).isExactlyInstanceOf(JoinException.class);
      later.run();
    }
    assertThat(rowsOf(table))
        .containsExactly(HEADER, "1,v1,1,2", "1,v2,2,3", "1,v3,3,4", "1,v4,4,");
  }
}
