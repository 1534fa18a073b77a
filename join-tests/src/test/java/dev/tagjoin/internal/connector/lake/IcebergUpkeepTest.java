package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing to tables that have settings and a history of their own. */
class IcebergUpkeepTest extends WithLakes {
  private static final Schema K_V_P =
      new Schema(
          IcebergTable.K_V.findField(1),
          IcebergTable.K_V.findField(2),
          Types.NestedField.optional(3, "p", Types.StringType.get()));

  private static final byte[] GZIP_START = {0x1F, (byte) 0x8B, 8};

  private void apply(IcebergTable ice, String changes) {
    TableJoin.apply(ice.input().key("k"), table(changes.replace(' ', '\n')))
        .deleteWhere("op=D")
        .writeTo(TableSink.folder(ice.folder()))
        .overwrite()
        .run();
    ice.table().refresh();
  }

  private static List<String> dataFiles(IcebergTable ice) {
    ice.table().refresh();
    return Streams.stream(ice.table().newScan().planFiles())
        .map(task -> task.file().location())
        .toList();
  }

  private static Map<String, String> summary(IcebergTable ice) {
    return ice.table().currentSnapshot().summary();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void filesOfADroppedPartitionColumnAreRewritten(int version) throws IOException {
    IcebergTable ice =
        IcebergTable.create(
            work.fresh(), K_V_P, PartitionSpec.builderFor(K_V_P).identity("p").build(), version);
    ice.table()
        .newAppend()
        .appendFile(ice.write(row(0, "old", "x"), row(1, "old", "x")))
        .appendFile(ice.write(row(2, "old", "y"), row(3, "old", "y")))
        .commit();
    ice.table().updateSpec().removeField("p").commit();
    ice.table().updateSchema().deleteColumn("p").commit();
    ice.append(row(4, "old"), row(5, "old"));
    apply(ice, "k,v,op 1,new,U 4,new,U");
    assertThat(read(ice.input())).isEqualTo("k,v 0,old 1,new 2,old 3,old 4,new 5,old");
    assertThat(summary(ice))
        .containsEntry("deleted-data-files", "1")
        .containsEntry("total-delete-files", "1");
    apply(ice, "k,v,op 2,,D");
    assertThat(read(ice.input())).isEqualTo("k,v 0,old 1,new 3,old 4,new 5,old");
  }

  @ParameterizedTest
  @CsvSource({"1, none", "2, write.merge.mode", "3, write.merge.mode", "2, write.delete.mode"})
  void copyOnWriteRewritesTheTouchedFilesAndNoOthers(int version, String mode) throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), version);
    ice.append(row(1, "a"), row(2, "a"), row(3, "a"), row(4, "a"));
    DataFile untouched = ice.append(row(5, "a"));
    ice.append(row(6, "a"));
    apply(ice, "k,v,op 4,,D");
    ice.table().updateProperties().set(mode, "copy-on-write").commit();
    apply(ice, "k,v,op 1,b,U 2,,D 6,,D 7,c,U");
    assertThat(read(ice.input())).isEqualTo("k,v 1,b 3,a 5,a 7,c");
    assertThat(dataFiles(ice)).contains(untouched.location());
    assertThat(summary(ice))
        .containsEntry("total-delete-files", "0")
        .containsEntry("total-records", "4");
  }

  @Test
  void aDataFileKeepsOneFileOfPositions() throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), 2);
    ice.append(IntStream.range(0, 5).mapToObj(key -> row(key, "a")).toArray(Object[][]::new));
    for (int key = 0; key < 3; key++) {
      apply(ice, "k,v,op " + key + ",,D");
      assertThat(summary(ice))
          .containsEntry("total-delete-files", "1")
          .containsEntry("total-position-deletes", Integer.toString(key + 1));
    }
    assertThat(read(ice.input())).isEqualTo("k,v 3,a 4,a");
    apply(ice, "k,v,op 3,,D 4,,D");
    assertThat(summary(ice))
        .containsEntry("total-delete-files", "0")
        .containsEntry("total-data-files", "0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hadoop", "jdbc"})
  void aNewTablesFirstFilesFollowTheCatalog(String type) throws IOException {
    Map<String, String> catalog =
        Map.of(
            "type",
            type,
            "uri",
            "jdbc:sqlite:" + work.path("catalog.db"),
            "warehouse",
            work.path("w").toString(),
            "table-default.format-version",
            "3",
            "table-default.write.parquet.compression-codec",
            "snappy",
            "table-override.write.parquet.compression-codec",
            "gzip",
            "table-override.write.metadata.metrics.default",
            "none",
            "table-default.write.data.path",
            work.path("files").toString());
    copy("k 1").writeTo(TableSink.iceberg("db.t", catalog)).run();
    Catalog own = CatalogUtil.buildIcebergCatalog("default", catalog, new Configuration());
    org.apache.iceberg.Table table = own.loadTable(TableIdentifier.of("db", "t"));
    assertThat(TableUtil.formatVersion(table)).isEqualTo(3);
    DataFile file =
        Iterables.getOnlyElement(table.newScan().includeColumnStats().planFiles()).file();
    assertThat(file.location()).contains("/files/");
    assertThat(Files.readAllBytes(local(file.location()).toPath())).containsSequence(GZIP_START);
    assertThat(file.lowerBounds()).isNullOrEmpty();
    ((Closeable) own).close();
  }

  private IcebergTable days() {
    Schema schema =
        new Schema(
            IcebergTable.K_V.findField(1),
            IcebergTable.K_V.findField(2),
            Types.NestedField.optional(3, "at", Types.TimestampType.withoutZone()));
    return IcebergTable.create(work.fresh(), schema, PartitionSpec.unpartitioned(), 2);
  }

  private TableJoin into(IcebergTable ice, String rows) {
    return copy("k,v,at " + rows.replace("@", "2026-03-")).writeTo(TableSink.folder(ice.folder()));
  }

  private String keys(IcebergTable ice) {
    return String.join(" ", lines(copy(ice.input()).select("k")));
  }

  @Test
  void oldFilesArePlacedByTheirStatistics() {
    IcebergTable ice = days();
    into(ice, "1,a,@01T00:00:00 2,a,@01T23:59:59").append().run();
    into(ice, "3,a,@02T10:00:00 4,a,@04T00:00:00").append().run();
    into(ice, "5,a,").append().run();
    ice.table().refresh();
    ice.table().updateSpec().addField(Expressions.day("at")).commit();
    into(ice, "6,b,@05T00:00:00").overwritePartitions().run();
    assertThat(keys(ice)).isEqualTo("k 1 2 3 4 5 6");
    into(ice, "7,b,@01T12:00:00 8,b,").overwritePartitions().run();
    assertThat(keys(ice)).isEqualTo("k 3 4 6 7 8");
    for (String day : List.of("02", "03", "04")) {
      assertThatThrownBy(into(ice, "9,b,@" + day + "T23:00:00").overwritePartitions()::run)
          .isInstanceOf(InvalidJoinException.class)
          .hasMessageContainingAll("before it was partitioned", "2026-03-" + day);
    }
    assertThatThrownBy(into(ice, "9,b,@05T00:00:00 9,b,@01T00:00:00 9,b,").overwrite()::run)
        .hasMessageContaining("would remove 1 file");
  }

  @Test
  void oldFilesArePlacedByTheirOwnPartitions() {
    IcebergTable ice = days();
    ice.table().updateProperties().set("write.metadata.metrics.default", "none").commit();
    ice.table().updateSpec().addField("h", Expressions.hour("at")).commit();
    into(ice, "1,a,@01T00:00:00 2,a,@01T23:59:59 3,a,@02T00:00:00").append().run();
    ice.table().refresh();
    ice.table().updateSpec().removeField("h").addField(Expressions.day("at")).commit();
    into(ice, "4,a,@01T05:00:00").overwritePartitions().run();
    assertThat(keys(ice)).isEqualTo("k 3 4");
    ice.table().refresh();
    ice.table().updateSpec().addField("v").commit();
    into(ice, "5,a,@03T00:00:00").overwritePartitions().run();
    assertThatThrownBy(into(ice, "6,a,@01T00:00:00").overwritePartitions()::run)
        .hasMessageContaining("before it was partitioned");
  }

  @Test
  void oldFilesArePlacedInTruncatedPartitionsAndUnderNewColumns() {
    IcebergTable ice = days();
    into(ice, "10,abc, 19,abz,").append().run();
    into(ice, "20,abc,").append().run();
    into(ice, "11,ac,").append().run();
    ice.table().refresh();
    ice.table().updateSchema().addColumn("p", Types.StringType.get()).commit();
    ice.table()
        .updateSpec()
        .addField(Expressions.truncate("k", 10))
        .addField(Expressions.truncate("v", 2))
        .addField("p")
        .commit();
    TableSink sink = TableSink.folder(ice.folder());
    copy("k,v,at,p 12,abd,,x").writeTo(sink).overwritePartitions().run();
    assertThat(keys(ice)).isEqualTo("k 10 11 12 19 20");
    copy("k,v,at,p 13,abd,,").writeTo(sink).overwritePartitions().run();
    assertThat(keys(ice)).isEqualTo("k 11 12 13 20");
  }
}
