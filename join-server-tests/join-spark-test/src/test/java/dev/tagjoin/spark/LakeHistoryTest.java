package dev.tagjoin.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Spark builds a random history, and tagjoin reads every version. {@code -Dseed=N} draws others.
 */
class LakeHistoryTest extends LakeCalls {
  private static final long SEED = Long.getLong("seed", 1);
  private static final List<String> RENAMES =
      List.of(
          "alter table @ rename column note to old; alter table @ add column note string",
          "alter table @ drop column place.x; alter table @ rename column place.name to x");
  private static final List<String> WIDENINGS =
      List.of(
          "alter table @ alter column id type bigint; alter table @ alter column ratio type double",
          "alter table @ alter column price type decimal(20,2); alter table @ add column tags.value.element.m string");

  /** Returns Spark's rows of each version, as it had them when that was the latest. */
  private static Map<String, List<String>> play(
      String table, long seed, List<String> changes, Supplier<String> version) {
    Map<String, List<String>> states = new LinkedHashMap<>();
    for (Supplier<String> step : new LakeHistory(SEED * 100 + seed, table, changes).steps()) {
      for (String statement : step.get().split(";", -1)) {
        sql(statement);
        states.computeIfAbsent(version.get(), unused -> json("select * from " + table));
      }
    }
    return states;
  }

  private static void assertReads(Path folder, String table, Map<String, List<String>> states)
      throws Exception {
    assertThat(states).hasSizeGreaterThan(5);
    for (Map.Entry<String, List<String>> state : states.entrySet()) {
      assertThat(read(folder, "--snapshot", state.getKey(), "--split-size", "16k"))
          .as("version %s", state.getKey())
          .isEqualTo(state.getValue());
    }
    assertThat(read(folder)).isNotEmpty().isEqualTo(json("select * from " + table));
    assertThat(read(folder, "--where", "region=é", "--where", "id>=390"))
        .isNotEmpty()
        .isEqualTo(json("select * from " + table + " where region = 'é' and id >= 390"));
    assertThat(read(folder, "--where", "at>1970-01-01T23:59:59.999Z"))
        .isNotEmpty()
        .isEqualTo(
            json("select * from " + table + " where at > timestamp'1970-01-01T23:59:59.999Z'"));
  }

  @ParameterizedTest
  @CsvSource({
    "1, copy-on-write, avro, parquet",
    "2, merge-on-read, parquet, orc",
    "3, merge-on-read, orc, avro"
  })
  void iceberg(int version, String mode, String firstFormat, String laterFormat) throws Exception {
    String table = "ice.history.v" + version;
    sql(
        ("create table %s (%s) using iceberg partitioned by (region) tblproperties ('format-version'='%d', 'write.format.default'='%s',"
                + " 'write.delete.mode'='%5$s', 'write.update.mode'='%5$s', 'write.merge.mode'='%5$s', 'write.parquet.row-group-size-bytes'='2000')")
            .formatted(table, LakeHistory.COLUMNS, version, firstFormat, mode));
    List<String> changes =
        new ArrayList<>(
            List.of(
                "alter table @ drop partition field region; alter table @ add partition field days(at); alter table @ add partition field bucket(2, id)",
                "alter table @ set tblproperties ('write.format.default'='" + laterFormat + "')"));
    changes.addAll(RENAMES);
    changes.addAll(WIDENINGS);
    assertReads(
        WAREHOUSE.resolve("history/v" + version),
        table,
        play(
            table,
            version,
            changes,
            () -> sql("select snapshot_id from " + table + ".refs").get(0)));
  }

  @ParameterizedTest
  @CsvSource({"none, classic, at, 2", "name, v2, region, 1000"})
  void delta(String mapping, String checkpoints, String partition, int actionsPerPart)
      throws Exception {
    Path folder = fresh("delta table");
    String table = "delta.`" + folder + "`";
    sql(
        ("create table %s (%s) using delta partitioned by (%s) tblproperties ('delta.columnMapping.mode'='%s', 'delta.checkpointPolicy'='%s',"
                + " 'delta.checkpointInterval'='5', 'delta.enableDeletionVectors'='true', 'delta.enableTypeWidening'='true')")
            .formatted(table, LakeHistory.COLUMNS, partition, mapping, checkpoints));
    SPARK.conf().set("spark.databricks.delta.checkpoint.partSize", actionsPerPart);
    Path log = folder.resolve("_delta_log");
    Map<String, List<String>> states =
        play(
            table,
            mapping.length() + actionsPerPart,
            mapping.equals("none") ? WIDENINGS : List.of(RENAMES.get(0), WIDENINGS.get(0)),
            () ->
                Integer.toString(
                    log.toFile().list((parent, name) -> name.matches("\\d+\\.json")).length - 1));
    assertThat(log.toFile().list())
        .anyMatch(
            name ->
                name.matches(
                    checkpoints.equals("v2")
                        ? "_sidecars"
                        : actionsPerPart == 2
                            ? ".*checkpoint(\\.\\d+){2}.parquet"
                            : ".*checkpoint.parquet"));
    assertReads(folder, table, states);
  }
}
