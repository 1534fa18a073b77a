package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that keeps an output's rows fits the table that other programs have made of it. */
class KeptRowsTest extends InWorkspace {
  private TableJoin copy(Table source) {
    return TableJoin.of(JoinType.LEFT, source, table("k\n"));
  }

  private TableJoin into(String value, @Nullable String type) {
    Table source = table("k,p\n2," + value + "\n");
    return copy(type == null ? source : source.columnType("p", type))
        .writeTo(TableSink.folder(work.path("t")).partitionBy("p"));
  }

  private List<String> keys() {
    return lines(copy(Table.at(work.path("t")).key("k")).select("k"));
  }

  private List<String> folders() {
    return Workspace.names(work.path("t")).stream().filter(name -> name.contains("=")).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-04 10%3A00%3A00, 2026-03-04T10:00:00, timestamp",
    "2026-03-04T10%3A00%3A00.250, 2026-03-04 10:00:00.25, timestamp",
    "2026-03-04 10%3A00%3A00.0, 2026-03-04T10:00:00,",
    "2026-03-04T10%3A00%3A00Z, 2026-03-04T11:00:00+01:00, instant",
    "1.0E7, 10000000, double",
    "0.10000000149011612, 0.1, float",
    "03, 3, int",
    "1.50, 1.5, 'decimal(4,1)'",
    "True, true, boolean"
  })
  void aPartitionIsReplacedByItsValue(String folder, String value, @Nullable String type) {
    work.file("t/p=" + folder + "/part-0.csv", "k\n1\n");

    JoinReport report = into(value, type).overwritePartitions().run();

    assertThat(keys()).containsExactly("k", "2");
    assertThat(report.partitions().replaced()).isOne();
    into(value, type).append().run();
    assertThat(keys()).containsExactly("k", "2", "2");
    assertThat(folders()).containsExactly("p=" + folder);
    assertThat(into(value, type).overwrite().run().partitions().replaced()).isOne();
  }

  @Test
  void theEmptyStringIsAnotherPartitionThanNull() {
    work.file("t/p=/part-0.csv", "k\n1\n");
    work.file("t/p=__HIVE_DEFAULT_PARTITION__/part-0.csv", "k\n5\n");

    into("", null).overwritePartitions().run();

    assertThat(keys()).containsExactly("k", "1", "2");
  }

  @Test
  void textThatIsAddedToJsonKeepsItsValue() {
    Path out = work.file("t/part-0.jsonl", "{\"k\":1,\"zip\":10115,\"price\":10}\n").getParent();

    copy(table("k,zip,price\n2,01067,10.5\n"))
        .writeTo(TableSink.folder(out).format(FileFormat.JSONL))
        .append()
        .run();

    assertThat(Workspace.lines(out, 0)).endsWith("{\"k\":2,\"zip\":\"01067\",\"price\":10.5}");
  }

  @Test
  void aFolderThatMaySpellADateIsNotKeptUnseen() {
    work.file("t/p=4-3-2026/part-0.csv", "k\n1\n");

    assertThatThrownBy(into("2026-03-04", "date").overwritePartitions()::run)
        .hasMessageContaining("p=4-3-2026");
  }

  @Test
  void aFolderThatSpellsADateInOneWayOnlyIsReplaced() {
    work.file("t/p=2026-3-4/part-0.csv", "k\n1\n");

    into("2026-03-04", "date").overwritePartitions().run();

    assertThat(keys()).containsExactly("k", "2");
  }

  @Test
  void headersThatDifferAreNoRows() {
    work.file("t/part-0.csv", "name,city\nAnn,Oslo\n");
    work.file("t/part-1.csv", "name,town\nBo,Rome\n");

    assertThatThrownBy(withoutHeader(TableSink.folder(work.path("t")))::run)
        .hasMessageContaining("may be a header");
  }

  @Test
  void aNewFolderSpellsItsValueAsTheOldOnesDo() {
    work.file("t/y=2025/m=03/part-0.csv", "k\n1\n");

    copy(table("k,y,m\n2,2026,3\n").columnType("m", "int"))
        .writeTo(TableSink.folder(work.path("t")).partitionBy("y", "m"))
        .append()
        .run();

    assertThat(Workspace.names(work.path("t/y=2026"))).containsExactly("m=03");
  }

  @Test
  void allSpellingsOfAValueAreReplacedAtEveryDepth() {
    work.file("t/p=03/d=1/part-0.csv", "k\n1\n");
    work.file("t/p=3/d=01/part-0.csv", "k\n1\n");
    work.file("t/p=3/d=2/part-0.csv", "k\n5\n");

    copy(table("k,p,d\n2,3,1\n").columnType("p", "int").columnType("d", "int"))
        .writeTo(TableSink.folder(work.path("t")).partitionBy("p", "d"))
        .overwritePartitions()
        .run();

    assertThat(keys()).containsExactly("k", "2", "5");
  }

  @ParameterizedTest
  @CsvSource({"007, 7", "1.10, 1.1", "True, true"})
  void textThatMayBeAnotherCodeNeedsItsType(String folder, String value) {
    work.file("t/p=" + folder + "/part-0.csv", "k\n1\n");

    assertThatThrownBy(into(value, null).overwritePartitions()::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll(folder, "columnType");
    assertThat(keys()).containsExactly("k", "1");

    into(value, "string").overwritePartitions().run();
    assertThat(keys()).containsExactly("k", "1", "2");
  }

  @Test
  void anInstantMeetsSparksFoldersOnlyInANamedZone() {
    work.file("t/p=2026-03-04 10%3A00%3A00/part-0.csv", "k\n1\n");
    work.file("t/p=2026-03-04 15%3A00%3A00/part-0.csv", "k\n5\n");
    TableJoin join = into("2026-03-04T15:00:00Z", "instant").overwritePartitions();

    assertThatThrownBy(join::run).hasMessageContaining("timeZone");
    join.timeZone(ZoneId.of("America/New_York")).run();

    assertThat(keys()).containsExactly("k", "2", "5");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-03-04T10:00:00.250, timestamp, , 2026-03-04 10%3A00%3A00.25",
    "2026-03-04T15:00:00Z, instant, , 2026-03-04 15%3A00%3A00Z",
    "2026-11-01T05:30:00Z, instant, America/New_York, 2026-11-01 01%3A30%3A00",
    "2026-11-01T06:30:00Z, instant, America/New_York, 2026-11-01 01%3A30%3A00-05%3A00"
  })
  void timestampsNameFoldersAsInSpark(
      String value, String type, @Nullable ZoneId zone, String folder) {
    TableJoin join = into(value, type);
    (zone == null ? join : join.timeZone(zone)).run();

    assertThat(folders()).containsExactly("p=" + folder);
  }

  @Test
  void hiddenFilesOfOtherProgramsStay() {
    List<Path> theirs =
        Stream.of(
                ".hive-staging_1/-ext-10000/p=a/000000_0",
                "_backup/p=a/part-0.csv",
                "_backup/p=a/part-empty.csv",
                "p=a/_backup/part-0.csv",
                "p=a/_notes.txt",
                "lost+found/#12")
            .map(name -> work.file("t/" + name, "k\n9\n"))
            .toList();
    work.file("t/p=a/part-0.csv", "k\n1\n");
    Path checksum = work.file("t/p=a/.part-0.csv.crc", "");

    into("a", null).overwritePartitions().run();

    assertThat(keys()).containsExactly("k", "2");
    assertThat(theirs).allMatch(file -> Workspace.local(file).exists());
    assertThat(Workspace.local(checksum)).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({".id, a", "__magic, a", "p, a._COPYING_"})
  void noPartitionIsHidden(String column, String value) {
    Path out = work.fresh();

    copy(table("k," + column + "\n1," + value + "\n"))
        .writeTo(TableSink.folder(out).partitionBy(column))
        .append()
        .run();

    assertThat(lines(copy(Table.at(out).key("k").partitions())))
        .containsExactly("k," + column, "1," + value);
  }

  @Test
  void aTableInSparksBucketsIsNotChanged() {
    Path part =
        work.file("t/part-00000-5c1f4a1e-7d52-4b8e-9f5e-0e3f3a1c2b4d_00003.c000.csv", "k\n1\n");
    TableSink sink = TableSink.folder(part.getParent());

    for (TableSettings<?> join :
        List.<TableSettings<?>>of(
            copy(table("k\n2\n")).append(),
            copy(table("k\n2\n")).overwrite(),
            TableJoin.apply(Table.at(part.getParent()).key("k"), table("k\n2\n")).overwriteAll())) {
      assertThatThrownBy(join.writeTo(sink)::run).hasMessageContaining("Spark has bucketed");
    }
    assertThat(Workspace.names(part.getParent())).containsExactly(part.getName());
  }

  @Test
  void aTableIsNotRewrittenUnderAnotherJob() {
    Path table = work.file("t/part-0.csv", "k\n1\n").getParent();
    Path theirs = work.file("t/_temporary/0/task/part-1.csv", "k\n5\n");

    assertThatThrownBy(
            TableJoin.apply(Table.at(table).key("k"), table("k\n2\n"))
                    .writeTo(TableSink.folder(table))
                    .overwrite()
                ::run)
        .hasMessageContaining("another job");
    assertThat(Workspace.local(theirs)).exists();
  }

  private TableJoin withoutHeader(TableSink sink) {
    return TableJoin.of(
            JoinType.LEFT,
            Table.at(work.file("9,new\n")).noHeader().key("1"),
            Table.at(work.file("0\n")).noHeader().key("1"))
        .writeTo(sink)
        .append();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,v\n1,old\n",
        "name,city\nAnn,Oslo\n",
        "id,v\n",
        "name,2025\nAnn,7\n",
        "0,1\n5,6\n",
        "sku,kind\na,kind\n"
      })
  void aPartWithoutAHeaderJoinsNoPartsThatMayHaveOne(String old) {
    Path out = work.file("t/part-0.csv", old).getParent();

    assertThatThrownBy(withoutHeader(TableSink.folder(out))::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll("header(true)", "header(false)");
    withoutHeader(TableSink.folder(out).header(true)).run();

    assertThat(Workspace.lines(out, 0)).endsWith(old.lines().findFirst().orElseThrow(), "9,new");
  }

  @ParameterizedTest
  @CsvSource({"'1,old', , ", "'Ann,Oslo', 'Bo,Rome', ", "'Ann,Oslo', , false"})
  void aPartWithoutAHeaderJoinsPartsWithoutOne(
      String first, @Nullable String second, @Nullable Boolean header) {
    Path out = work.file("t/part-0.csv", first + "\n").getParent();
    work.file("t/part-1.csv", second == null ? "" : second + "\n");
    TableSink sink = TableSink.folder(out);

    withoutHeader(header == null ? sink : sink.header(header)).run();

    assertThat(Workspace.lines(out, 0))
        .containsExactlyElementsOf(
            Stream.of(first, second, "9,new").filter(Objects::nonNull).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"v,k\nold,1\n", "k;v\n1;old\n"})
  void textJoinsATableThatAppearedMeanwhileOnlyInItsOrderAndSeparator(String old) {
    Path out = work.path("t");
    TableJoin late =
        copy(table("k,v\n2,new\n"))
            .writeTo(TableSink.folder(out))
            .append()
            .onProgress(fraction -> work.file("t/part-0.csv", old));

    assertThatThrownBy(late::run).hasMessageContaining("order and separator");
    assertThat(Workspace.names(out)).containsExactly("part-0.csv");
  }

  @Test
  void aReplacedFileLosesItsOldChecksum() throws IOException {
    LocalFileSystem checked = FileSystem.getLocal(new Configuration());
    Path file = work.path("t.csv");
    try (OutputStream out = checked.create(file)) {
      out.write("k\n1\n".getBytes(UTF_8));
    }

    copy(table("k\n2\n")).writeTo(TableSink.file(file)).overwrite().run();

    try (InputStream in = checked.open(file)) {
      assertThat(in).hasContent("k\n2\n");
    }
  }
}
