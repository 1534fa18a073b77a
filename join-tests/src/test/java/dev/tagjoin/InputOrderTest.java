package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Feed;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Changes that their place in the input orders, as those of AWS DMS are. */
class InputOrderTest extends Applying {
  private Table files(String... namesAndContents) {
    Path folder = work.fresh();
    for (int at = 0; at < namesAndContents.length; at += 2) {
      work.file(folder.getName() + "/" + namesAndContents[at], namesAndContents[at + 1]);
    }
    return Table.at(folder).key("k");
  }

  private TableApply dms(Table files) {
    return TableJoin.apply(table("k,v\n1,a\n2,b\n").key("k"), files).feed(Feed.DMS);
  }

  @ParameterizedTest
  @EnumSource(names = {"BROADCAST", "PACKED", "SORTED"})
  void theLastRowOfTheLastFileWinsHoweverTheFilesAreCut(Strategy strategy) {
    Table changes =
        files("10.csv", rows(5000, row -> row % 3), "9.csv", rows(7000, row -> row % 4));
    TableApply run =
        TableJoin.apply(table("k,v\n").key("k"), changes)
            .orderChangesByInput()
            .strategy(strategy)
            .splitSize(3000);
    assertThat(lines(run)).containsExactly("k,v", "0,4998", "1,4999", "2,4997", "3,6999");
  }

  @Test
  void theFullLoadComesBeforeTheChanges() {
    assertThat(
            lines(
                dms(
                    files(
                            "LOAD00000001.csv",
                            "3,c\n4,d\n",
                            "2026/03/01/20260301-1.csv",
                            "U,3,z\nD,2,b\nU,3,y\n")
                        .noHeader())))
        .containsExactly("k,v", "1,a", "3,y", "4,d");
    assertThat(
            lines(
                dms(
                    files(
                        "LOAD00000001.csv",
                        "Op,k,v\nI,3,c\n",
                        "20260301-1.csv",
                        "Op,k,v\nD,3,c\n"))))
        .containsExactly("k,v", "1,a", "2,b");
  }

  @Test
  void aHistoryOfParquetTakesItsTimesFromAColumn() throws SQLException {
    Path place = work.path("dms");
    Workspace.local(place).mkdir();
    Duck.run(
        "COPY (SELECT '2026-03-01 00:00:00.000000' ts, 1 k, 'a' v) TO ?",
        new Path(place, "LOAD00000001.parquet"));
    Duck.run(
        "COPY (SELECT 'U' Op, '2026-03-02 00:00:00.000000' ts, 1 k, 'b' v) TO ?",
        new Path(place, "20260302-1.parquet"));
    TableHistory run =
        TableJoin.history(Table.at(work.fresh()).key("k"), Table.at(place).key("k"))
            .feed(Feed.DMS)
            .create();
    assertThatThrownBy(() -> text(run)).hasMessageContaining("Name the column of its time");
    assertThat(lines(run.orderChangesBy("ts")))
        .containsExactly(
            "k,v,valid_from,valid_to",
            "1,a,2026-03-01 00:00:00.000000,2026-03-02 00:00:00.000000",
            "1,b,2026-03-02 00:00:00.000000,");
  }

  @Test
  void spacesInTheHeaderHideNoDelete() {
    assertThat(lines(dms(files("20260301-1.csv", "Op ,k ,v \nD,2,b\n"))))
        .containsExactly("k,v", "1,a");
  }

  @Test
  void aColumnThatOnlySomeFilesHaveIsNotCleared() {
    Table dropped =
        files("20260301-1.csv", "Op,k,v\nU,1,x\n", "20260302-1.csv", "Op,k\nU,2\nI,3\n");
    assertThatThrownBy(() -> text(dms(dropped)))
        .hasMessageContaining("lacks the table's column 'v'");
    Path out = work.fresh();
    dms(dropped).writeTo(TableSink.file(out).mergeSchema()).run();
    assertThat(Workspace.read(out).lines()).containsExactlyInAnyOrder("k,v", "1,x", "2,b", "3,");
  }

  @Test
  void fieldsThatCouldLandInOtherColumnsAreRefused() {
    for (String change : List.of("U,2026-03-01,1,z\n", "U,1\n")) {
      assertThatThrownBy(() -> text(dms(files("20260301-1.csv", change).noHeader())))
          .isInstanceOf(BadRowException.class)
          .hasMessageContaining("AddColumnName");
    }
    assertThatThrownBy(() -> text(dms(files("LOAD00000001.csv", "1,z,more\n").noHeader())))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("'1' is none of D, I, U");
  }

  @Test
  void aMissingHeaderIsAskedOfTheChangesAlone() {
    assertThatThrownBy(() -> text(dms(files("20260301-1.csv", "U,1,z\n"))))
        .hasMessageContaining("noHeader() on the right table");
  }

  @Test
  void aLoadFromBeforeTheLastColumnIsNotShifted() {
    assertThatThrownBy(() -> text(dms(files("LOAD00000001.csv", "I,3\nI,4\n").noHeader())))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("AddColumnName");
  }

  @Test
  void deletesUnderARenamedOpAreNotAppliedAsRows() {
    assertThatThrownBy(() -> text(dms(files("20260301-1.csv", "action,k,v\nD,2,b\nU,1,z\n"))))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll("'Op'", "'action'");
    assertThatThrownBy(
            () -> text(dms(files("1.csv", "Op,k,v\nU,1,z\n", "2.csv", "action,k,v\nD,2,b\n"))))
        .hasMessageContainingAll("'Op'", "'action'");
    assertThat(lines(dms(files("full.csv", "v,k\nD,2\nnew,3\n"))))
        .containsExactly("k,v", "1,a", "2,D", "3,new");
  }

  @Test
  void aChangeWithAnEmptyOpIsABadRow() {
    Table changes = files("LOAD00000001.csv", "k,v\n3,c\n", "20260301-1.csv", "Op,k,v\n,2,\n");
    assertThatThrownBy(() -> text(dms(changes)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("'' is none of D, I, U");
    assertThat(lines(dms(changes).skipBadRows())).containsExactly("k,v", "1,a", "2,b", "3,c");
  }
}
