package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** An apply or a history in place leaves the parts alone that have none of the changes' keys. */
class KeptPartsTest extends InWorkspace {
  private static final int ROWS_A_PART = 300;

  private final Map<Integer, String> model = new TreeMap<>();

  /** Writes four parts that have a stretch of keys each, under the names that new parts get too. */
  private Path store(IntFunction<String> folderOfPart) {
    for (int part = 0; part < 4; part++) {
      StringBuilder text = new StringBuilder("k,v\n");
      for (int key = part * ROWS_A_PART; key < (part + 1) * ROWS_A_PART; key++) {
        model.put(key, "old");
        text.append(key).append(",old\n");
      }
      work.file("t/" + folderOfPart.apply(part) + "part-m-0000" + part + ".csv", text.toString());
    }
    return work.path("t");
  }

  private TableApply applying(Path table, String changes) {
    return TableJoin.apply(Table.at(table).key("k"), table(changes))
        .deleteWhere("op=D")
        .writeTo(TableSink.folder(table))
        .overwrite();
  }

  /** Returns what tells each part's file from any other file, by its path in the table. */
  private static Map<String, Object> identities(Path table) throws IOException {
    java.nio.file.Path root = Workspace.local(table).toPath();
    Map<String, Object> all = new TreeMap<>();
    try (Stream<java.nio.file.Path> files = Files.walk(root)) {
      for (java.nio.file.Path file :
          files.filter(each -> each.toFile().getName().startsWith("part-")).toList()) {
        all.put(
            root.relativize(file).toString(),
            Files.readAttributes(file, "posix:fileKey,lastModifiedTime,permissions"));
      }
    }
    return all;
  }

  private static Set<String> stayed(Map<String, Object> before, Path table) throws IOException {
    return Maps.difference(before, identities(table)).entriesInCommon().keySet();
  }

  private void assertHoldsModel(Path table) throws IOException {
    assertThat(
            identities(table).keySet().stream()
                .flatMap(part -> Workspace.read(new Path(table, part)).lines().skip(1)))
        .containsExactlyInAnyOrderElementsOf(
            model.entrySet().stream().map(row -> row.getKey() + "," + row.getValue()).toList());
  }

  @Test
  void onlyThePartsWithAChangedKeyAreWrittenAgain() throws IOException {
    Path table = store(part -> "");
    Files.setPosixFilePermissions(
        new File(Workspace.local(table), "part-m-00001.csv").toPath(),
        PosixFilePermissions.fromString("rw-------"));
    Map<String, Object> before = identities(table);

    JoinReport report = applying(table, "k,v,op\n301,new,U\n902,,D\n5000,new,U\n").run();

    model.putAll(Map.of(301, "new", 5000, "new"));
    model.remove(902);
    assertHoldsModel(table);
    assertThat(stayed(before, table)).containsExactly("part-m-00000.csv", "part-m-00002.csv");
    assertThat(report.applied().orElseThrow().unchanged()).isEqualTo(4 * ROWS_A_PART - 2);
    assertThat(report.inputs().get("left").skippedFiles()).isEqualTo(2);
  }

  @Test
  void partitionsAreKeptReplacedAndRemoved() throws IOException {
    Path table = store(part -> "p=" + part + "/");
    work.file("t/p=9/part-0.csv", "k,v\n9000,old\n");
    Map<String, Object> before = identities(table);

    JoinReport report = applying(table, "k,v,p,op\n9000,,9,D\n1,moved,3,U\n").run();

    model.put(1, "moved");
    assertHoldsModel(table);
    assertThat(stayed(before, table)).hasSize(3).noneMatch(part -> part.startsWith("p=0"));
    assertThat(Workspace.names(table)).containsExactly("_SUCCESS", "p=0", "p=1", "p=2", "p=3");
    assertThat(report.partitions())
        .extracting("added", "replaced", "kept", "removed")
        .containsExactly(0L, 2L, 2L, 1L);
  }

  @Test
  void deletingAllOtherRowsLeavesNoPlaceholder() throws IOException {
    Path table = store(part -> "p=1/");
    work.file("t/p=9/part-0.csv", "k,v\n9000,old\n");

    applying(table, "k,v,p,op\n9000,,9,D\n").run();

    assertHoldsModel(table);
    assertThat(Workspace.names(table)).containsExactly("_SUCCESS", "p=1");
  }

  @Test
  void aKeyThatRepeatsInAPartThatWouldStayStillFails() throws IOException {
    Path table = store(part -> "");
    work.file("t/part-m-00004.csv", "k,v\n7,again\n");
    Map<String, Object> before = identities(table);

    assertThatThrownBy(applying(table, "k,v,op\n301,new,U\n")::run)
        .isInstanceOf(CheckFailedException.class);

    assertThat(identities(table)).isEqualTo(before);
  }

  /** Returns a run that changes key 1 of a history, whose second part has these versions. */
  private TableHistory changingHistory(String versions) throws IOException, SQLException {
    Path table = work.path("h");
    Files.createDirectory(Workspace.local(table).toPath());
    String copy =
        "COPY (SELECT k, v, s::BIGINT valid_from, e::BIGINT valid_to FROM (VALUES %s) t(k, v, s, e)) TO ?";
    Duck.run(copy.formatted("(1, 'old', 1, NULL)"), new Path(table, "part-m-00000.parquet"));
    Duck.run(copy.formatted(versions), new Path(table, "part-m-00001.parquet"));
    return TableJoin.history(Table.at(table).key("k"), table("k,v,at\n1,new,5\n"))
        .orderChangesBy("at")
        .bloom(Bloom.ON)
        .writeTo(TableSink.folder(table))
        .overwrite();
  }

  @Test
  void aHistoryKeepsThePartsWithoutAChangedKey() throws IOException, SQLException {
    TableHistory run = changingHistory("(2, 'a', 1, 3), (2, 'b', 3, NULL)");
    Path table = work.path("h");
    Map<String, Object> before = identities(table);

    run.run();

    assertThat(stayed(before, table)).containsExactly("part-m-00001.parquet");
    assertThat(lines(TableJoin.of(JoinType.LEFT, Table.at(table).key("k"), table("k\n").key("k"))))
        .containsExactly("k,v,valid_from,valid_to", "1,new,5,", "1,old,1,5", "2,a,1,3", "2,b,3,");
  }

  @Test
  void versionsThatOverlapInAPartThatWouldStayStillFail() throws IOException, SQLException {
    TableHistory run = changingHistory("(2, 'a', 1, 4), (2, 'b', 3, NULL)");
    Map<String, Object> before = identities(work.path("h"));

    assertThatThrownBy(run::run)
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("overlap");

    assertThat(identities(work.path("h"))).isEqualTo(before);
  }

  @Test
  void anotherCodecReachesEveryPart() throws IOException {
    Path table = store(part -> "");

    TableJoin.apply(Table.at(table).key("k"), table("k,v\n301,new\n"))
        .writeTo(TableSink.folder(table).compress("gzip"))
        .overwrite()
        .run();

    assertThat(identities(table).keySet()).isNotEmpty().allMatch(part -> part.endsWith(".gz"));
  }

  @Test
  void manyDaysOfChangesAgreeWithAModel() throws IOException {
    Path table = store(part -> "");
    Random random = new Random(1);
    for (int day = 0; day < 12; day++) {
      StringBuilder changes = new StringBuilder("k,v,op\n");
      for (int key : random.ints(day % 4, 0, 6 * ROWS_A_PART).distinct().toArray()) {
        boolean deletes = random.nextInt(3) == 0;
        changes.append(key + ",day" + day + (deletes ? ",D\n" : ",U\n"));
        model.put(key, "day" + day);
        model.keySet().removeIf(each -> deletes && each == key);
      }

      applying(table, changes.toString()).run();

      assertHoldsModel(table);
    }
  }

  @Test
  void aPartThatIsASymbolicLinkIsWrittenAgain() throws IOException {
    Path table = store(part -> "");
    java.nio.file.Path link = Workspace.local(table).toPath().resolve("part-m-00003.csv");
    Files.move(link, link.getParent().resolveSibling("stored.csv"));
    Files.createSymbolicLink(link, java.nio.file.Path.of("../stored.csv"));
    model.put(1, "new");

    applying(table, "k,v,op\n1,new,U\n").run();

    assertHoldsModel(table);
    assertThat(Files.isSymbolicLink(link)).isFalse();
  }
}
