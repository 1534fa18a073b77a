package dev.tagjoin.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables with settings and a history that only Spark can give them. */
class LakeUpkeepTest extends LakeCalls {
  private static void apply(String table, String changes) throws Exception {
    Path folder = WAREHOUSE.resolve("upkeep/" + table);
    call(
        "apply",
        folder,
        file("feed.csv", changes),
        "--on",
        "id",
        "--delete-where",
        "op=D",
        "-o",
        folder,
        "--overwrite");
    sql("refresh table ice.upkeep." + table);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void sparkReadsAndChangesATableWhosePartitionColumnWasDropped(int version) throws Exception {
    String table = "ice.upkeep.dropped" + version;
    sql(
        "create table %s using iceberg partitioned by (p) tblproperties ('format-version'='%d') as select id, 'old' v, string(id div 2) p from range(4)"
            .formatted(table, version));
    sql("alter table " + table + " drop partition field p");
    sql("alter table " + table + " drop column p");
    apply("dropped" + version, "id,v,op\n1,new,U\n");
    assertThat(sql("select id || v from " + table)).containsExactly("0old", "1new", "2old", "3old");
    apply("dropped" + version, "id,v,op\n0,new,U\n2,,D\n");
    sql("insert into " + table + " values (4, 'last')");
    assertThat(sql("select id || v from " + table))
        .containsExactly("0new", "1new", "3old", "4last");
  }

  @ParameterizedTest
  @CsvSource({"2, copy-on-write, 0", "3, copy-on-write, 0", "2, merge-on-read, 1"})
  void deleteFilesStayAsFewAsTheTableAsks(int version, String mode, String deleteFiles)
      throws Exception {
    String name = mode.substring(0, 4) + version;
    String table = "ice.upkeep." + name;
    sql(
        "create table %s using iceberg tblproperties ('format-version'='%d', 'write.merge.mode'='%s', 'write.delete.mode'='merge-on-read') as select id, 'old' v from range(0, 6, 1, 1)"
            .formatted(table, version, mode));
    sql("delete from " + table + " where id = 5");
    apply(name, "id,v,op\n0,new,U\n");
    apply(name, "id,v,op\n1,new,U\n2,,D\n");
    assertThat(sql("select id || v from " + table)).containsExactly("0new", "1new", "3old", "4old");
    assertThat(sql("select count(*) from " + table + ".delete_files")).containsExactly(deleteFiles);
  }

  @Test
  void replacesADayThatLiesInAFileFromBeforeTheTableHadDays() throws Exception {
    sql("create table ice.upkeep.days (id int, at timestamp) using iceberg");
    sql("insert into ice.upkeep.days values (1, timestamp'2026-03-01 10:00:00Z')");
    sql("insert into ice.upkeep.days values (2, timestamp'2026-03-02 10:00:00Z')");
    sql("alter table ice.upkeep.days add partition field days(at)");
    copy(
        file("day.csv", "id,at\n3,2026-03-02T01:00:00Z\n4,2026-03-03T01:00:00Z\n"),
        "-o",
        WAREHOUSE.resolve("upkeep/days"),
        "--overwrite-partitions");
    sql("refresh table ice.upkeep.days");
    assertThat(sql("select id from ice.upkeep.days")).containsExactly("1", "3", "4");
  }

  /** ORC keeps its bounds in milliseconds, and rounds them otherwise before 1970. */
  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void noBoundOfIcebergsHidesARow(String format) throws Exception {
    String table = "ice.upkeep.bounds_" + format;
    sql(
        "create table %s (at timestamp, s string) using iceberg tblproperties ('write.format.default'='%s')"
            .formatted(table, format));
    List<String> times =
        List.of(
            "2026-03-01T10:00:00.123456Z",
            "1969-12-31T23:59:58.500500Z",
            "1960-01-01T00:00:00.000500Z",
            "1500-02-28T00:00:00Z");
    for (String time : times) {
      sql(
          "insert into %s values (timestamp'%s', repeat('a', %d) || '\uD83C\uDF3C\uD83C\uDF3C')"
              .formatted(table, time, 14 + times.indexOf(time)));
    }
    Path folder = WAREHOUSE.resolve("upkeep/bounds_" + format);
    for (String time : times) {
      String text = "a".repeat(14 + times.indexOf(time)) + "\uD83C\uDF3C\uD83C\uDF3C";
      assertThat(read(folder, "--where", "at=" + time, "--where", "s=" + text)).as(time).hasSize(1);
    }
  }

  @Test
  void readsAVoidColumnOfDeltaFromItsCheckpointToo() throws Exception {
    Path folder = fresh("void");
    SPARK
        .sql("select id, null nothing from range(2)")
        .write()
        .format("delta")
        .option("delta.checkpointInterval", "1")
        .save(folder.toString());
    SPARK
        .sql("select 2L id, null nothing")
        .write()
        .format("delta")
        .mode("append")
        .save(folder.toString());
    assertThat(read(folder, "--where", "nothing is null", "--select", "id")).hasSize(3);
    try (Stream<Path> log = Files.list(folder.resolve("_delta_log"))) {
      for (Path file : log.filter(file -> file.toString().endsWith(".crc")).toList()) {
        Files.delete(file);
      }
    }
    assertThat(folder.resolve("_delta_log/00000000000000000001.checkpoint.parquet")).exists();
    assertThat(read(folder, "--where", "nothing is null", "--select", "id")).hasSize(3);
  }
}
