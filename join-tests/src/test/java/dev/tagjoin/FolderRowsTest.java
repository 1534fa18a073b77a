package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.TextDialect;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Which rows a folder holds, where other systems have written it. */
class FolderRowsTest extends InWorkspace {
  private List<String> rowsOf(Table table) {
    return lines(TableJoin.of(JoinType.LEFT, table.key("k"), table("k\n0\n")));
  }

  private List<String> rowsOf(String path) {
    return rowsOf(Table.at(work.path(path)).partitions());
  }

  private void log(String batch, String... files) {
    work.file(
        "t/_spark_metadata/" + batch,
        "v1"
            + Arrays.stream(files)
                .map(
                    file ->
                        "\n{\"path\":\"hdfs://old/place/"
                            + file
                            + "\",\"size\":4,\"isDir\":false,\"action\":\"add\"}")
                .collect(Collectors.joining()));
  }

  @Test
  void aFileThatIsBeingCopiedIsLeftOut() {
    work.file("t/a.csv", "k\n1\n");
    work.file("t/b.csv._COPYING_", "k\n2");

    assertThat(rowsOf("t")).containsExactly("k", "1");
    assertThat(rowsOf("t/*")).containsExactly("k", "1");
  }

  @Test
  void onlyTheFilesInAStreamingLogCount() {
    for (String name : List.of("p=a b/1", "p=a b/2", "p=c/1", "p=c/3", "p=c/4")) {
      work.file("t/" + name + ".csv", "k\n" + name.charAt(name.length() - 1) + "\n");
    }
    log("8", "p=c/4.csv");
    log("9.compact", "p=a%20b/1.csv");
    log("10", "p=c/3.csv");

    assertThat(rowsOf("t")).containsExactly("k,p", "1,a b", "3,c");
    assertThat(rowsOf("t/p=c")).containsExactly("k", "3");
    assertThatThrownBy(
            () ->
                inner("k\n1\n", "k\n1\n").writeTo(TableSink.folder(work.path("t"))).append().run())
        .hasMessageContaining("streaming query");

    log("12", "p=c/4.csv");
    assertThatThrownBy(() -> rowsOf("t"))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("a batch is missing");
  }

  @Test
  void aTransactionalHiveTableIsReadOnlyByItsCurrentFolders() {
    work.file("t/delta_0000001_0000001_0000/000000_0", "k\n1\n");
    work.file("t/base_0000002/000000_0", "k\n2\n");
    work.file("t/delta_0000003_0000003_0000/000000_0", "k\n3\n");
    work.file("u/base_20260304/a.csv", "k\n4\n");

    for (String path : List.of("t", "t/*")) {
      assertThatThrownBy(() -> rowsOf(path))
          .isInstanceOf(InvalidJoinException.class)
          .hasMessageContaining("transactional Hive table");
    }
    assertThat(rowsOf("t/{base_0000002,delta_0000003*}")).containsExactly("k", "2", "3");
    assertThat(rowsOf("u")).containsExactly("k", "4");
  }

  @Test
  void aPartitionedRowOfNullsIsARow() {
    work.file("one/k=1/a.csv", "v\n\nx\r\n\r\n");
    work.file("two/k=1/a.csv", "v,w\n,\n\nx,y\n");

    assertThat(rowsOf("one")).containsExactly("v,k", ",1", ",1", "x,1");
    assertThat(rowsOf("two")).containsExactly("v,w,k", ",,1", "x,y,1");
  }

  @Test
  void eachDialectHasItsOwnEscapesAndNulls() {
    assertThat(
            rowsOf(
                Table.at(work.file("k,v\n1,\\\\srv\\\n2,\"a\\\\b,\\\"\"\n,\n"))
                    .dialect(TextDialect.SPARK)))
        .containsExactly("k,v", "\"\",", "1,\\\\srv\\", "2,\"a\\b,\"\"\"");
    assertThat(
            rowsOf(Table.at(work.file("k\1v\n1\1\\N\n2\1\"a\\Nb\\\n")).dialect(TextDialect.HIVE)))
        .containsExactly("k,v", "1,", "2,\"\"\"a\\Nb\\\"");
    assertThat(rowsOf(Table.at(work.file("k,v\n1,\\N\n")).dialect(TextDialect.HIVE).delimiter(",")))
        .containsExactly("k,v", "1,");
    Path dump = work.file("k\tv\n1\t\\N\n2\t\\\\N\n3\ta\\\tb\r\\\n\\0\\\\\n");
    assertThat(
            text(
                TableJoin.of(
                    JoinType.LEFT,
                    Table.at(dump).key("k").dialect(TextDialect.MYSQL),
                    table("k\n0\n"))))
        .contains("\n1,\n", "\n2,\\N\n", "\n3,\"a\tb\r\n\0\\\"\n");
  }
}
