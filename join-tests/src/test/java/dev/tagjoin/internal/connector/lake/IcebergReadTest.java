package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergReadTest extends WithLakes {
  private IcebergTable create(int version) {
    return IcebergTable.create(work.fresh(), version);
  }

  private static DataFile parquetFile(IcebergTable ice, String query, String options, long rows)
      throws Exception {
    Path file = new Path(ice.folder(), "data/" + UUID.randomUUID() + ".parquet");
    DataFile added =
        DataFiles.builder(ice.table().spec())
            .withFileSizeInBytes(parquet(file, query, options))
            .withPath(file.toString())
            .withRecordCount(rows)
            .build();
    ice.table().newAppend().appendFile(added).commit();
    return added;
  }

  @Test
  void readsOnlyWhatIsCommitted() throws Exception {
    IcebergTable ice = create(1);
    assertThat(read(ice.input())).isEqualTo("k,v");
    DataFile removed = ice.append(row(1, "a"));
    ice.append(row(2, "b"));
    ice.table().newDelete().deleteFile(removed).commit();
    ice.write(row(3, "never committed"));
    Files.writeString(local(ice.folder() + "/metadata/version-hint.text").toPath(), "2");
    assertThat(read(ice.input())).isEqualTo("k,v 2,b");
    assertThat(read(new Path(ice.folder(), "metadata/v3.metadata.json"))).isEqualTo("k,v 1,a 2,b");

    Files.writeString(
        local(ice.folder() + "/metadata/00009-" + UUID.randomUUID() + ".metadata.json").toPath(),
        "{}");
    assertThatThrownBy(() -> read(ice.input()))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll("iceberg:DB.TABLE", "*.metadata.json");
  }

  @Test
  void matchesColumnsByIdAtEveryDepth() throws Exception {
    Types.StructType point =
        Types.StructType.of(
            Types.NestedField.optional(5, "x", Types.IntegerType.get()),
            Types.NestedField.optional(6, "y", Types.FloatType.get()));
    Schema schema =
        new Schema(
            IcebergTable.K_V.findField(1),
            IcebergTable.K_V.findField(2),
            Types.NestedField.optional(
                3, "m", Types.MapType.ofOptional(4, 7, Types.IntegerType.get(), point)));
    IcebergTable ice = IcebergTable.create(work.fresh(), schema, PartitionSpec.unpartitioned(), 2);
    Types.StructType stored = ice.table().schema().findType("m.value").asStructType();
    ice.append(row(1, "a", Map.of(7, IcebergTable.record(stored, row(8, 0.5f)))));
    ice.table()
        .updateSchema()
        .renameColumn("v", "old")
        .deleteColumn("m.value.x")
        .updateColumn("m.value.y", Types.DoubleType.get())
        .commit();
    ice.table()
        .updateSchema()
        .addColumn("v", Types.StringType.get())
        .addColumn("m", "x", Types.IntegerType.get())
        .commit();
    assertThat(read(ice.input()).replace("\"", "")).isEqualTo("k,old,m,v 1,a,{7:{y:0.5,x:null}},");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void countsPositionsFromTheStartOfTheFile(int version) throws Exception {
    IcebergTable ice = create(version);
    DataFile file =
        parquetFile(
            ice,
            "SELECT i::INT k, 'v' || i v FROM range(9000) t(i)",
            ", ROW_GROUP_SIZE 2048, FIELD_IDS {k: 1, v: 2}",
            9000);
    ice.append(row(9000, "other file"));
    ice.delete(
        file,
        LongStream.range(0, 9000).filter(position -> position % 7 == 0 || position / 100 == 70));
    List<String> live =
        IntStream.rangeClosed(5000, 9000)
            .filter(k -> k % 7 != 0 && k / 100 != 70)
            .mapToObj(k -> "" + k)
            .toList();
    assertThat(
            lines(copy(ice.input().where("k>=5000")).select("k").splitSize(9000))
                .subList(1, live.size() + 1))
        .isEqualTo(live);
    JoinReport.Input counts = report(copy(ice.input().where("k>=5000"))).inputs().get("left");
    assertThat(counts.read()).isEqualTo(live.size());
    assertThat(counts.filtered())
        .isEqualTo(IntStream.range(0, 5000).filter(k -> k % 7 != 0).count());
  }

  @Test
  void equalityDeletesTakeOnlyOlderRows() throws Exception {
    IcebergTable ice = create(2);
    ice.append(row(1, "a"), row(2, null), row(3, "c"), row(4, ""));
    DeleteFile deletes =
        ice.equalityDeletes(
            ice.table().schema().select("v"), List.of(2), row("a"), row((Object) null));
    ice.table().newRowDelta().addDeletes(deletes).addRows(ice.write(row(5, "a"))).commit();
    ice.append(row(6, null));
    assertThat(lines(copy(ice.input()).select("k"))).containsExactly("k", "3", "4", "5", "6");
    ice.table().updateSchema().deleteColumn("v").commit();
    assertThat(read(ice.input())).isEqualTo("k 3 4 5 6");
  }

  @Test
  void takesPartitionValuesFromTheManifestsOfEverySpec() throws Exception {
    IcebergTable ice = create(2);
    ice.append(row(1, "a"));
    ice.table().updateSpec().addField("v").commit();
    Path file = new Path(ice.folder(), "data/v=wrong/0.parquet");
    ice.table()
        .newAppend()
        .appendFile(
            DataFiles.builder(ice.table().spec())
                .withFileSizeInBytes(parquet(file, "SELECT 2 k", ", FIELD_IDS {k: 1}"))
                .withPath(file.toString())
                .withRecordCount(1)
                .withPartitionValues(List.of("x/y"))
                .build())
        .commit();
    ice.append(row(3, null));
    assertThat(read(ice.input())).isEqualTo("k,v 1,a 2,x/y 3,");
    assertThat(read(ice.input().where("v=a"))).isEqualTo("k,v 1,a");
    assertThat(read(ice.input().where("v is null"))).isEqualTo("k,v 3,");
  }

  @Test
  void prunesFilesAndStillTestsRows() throws Exception {
    Path folder = work.fresh();
    String longer = "a".repeat(20);
    copy(Table.at(work.file("k,v\n100,z\n101,z\n")).columnType("k", "int"))
        .writeTo(TableSink.iceberg(folder))
        .run();
    File pruned =
        local(
            IcebergTable.at(folder)
                .table()
                .newScan()
                .planFiles()
                .iterator()
                .next()
                .file()
                .location());
    copy("k,v 1," + longer + "b 2," + longer + "c 3,")
        .writeTo(TableSink.folder(folder))
        .append()
        .run();
    assertThat(pruned.delete()).isTrue();
    assertThat(read(Table.at(folder).where("k<3").where("k!=1")))
        .isEqualTo("k,v 2," + longer + "c");
    assertThat(read(Table.at(folder).where("v='" + longer + "b'")))
        .isEqualTo("k,v 1," + longer + "b");
    assertThat(read(Table.at(folder).where("v<'b'").where("k<1.5")))
        .isEqualTo("k,v 1," + longer + "b");
    assertThatThrownBy(() -> read(folder))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll(pruned.getName(), "missing");
  }

  @Test
  void appliesDefaultsAndWideningAndReadsOldSnapshotsInTheirOwnColumns() throws Exception {
    IcebergTable ice = create(3);
    ice.append(row(1, "a"));
    long first = ice.snapshot();
    Instant then = Instant.ofEpochMilli(ice.table().currentSnapshot().timestampMillis());
    ice.table()
        .updateSchema()
        .updateColumn("k", Types.LongType.get())
        .renameColumn("v", "w")
        .commit();
    ice.table().updateSchema().addColumn("v", Types.IntegerType.get(), Literal.of(7)).commit();
    ice.append(row(1L << 40, "b", null));
    assertThat(read(ice.input())).isEqualTo("k,w,v 1,a,7 1099511627776,b,");
    assertThat(read(ice.input().where("v=7"))).isEqualTo("k,w,v 1,a,7");
    assertThat(read(ice.input().snapshot(first).where("v=a"))).isEqualTo("k,v 1,a");
    assertThat(read(ice.input().snapshot(then))).isEqualTo("k,v 1,a");
    assertThatThrownBy(() -> read(ice.input().snapshot(then.minusMillis(1))))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("" + first);
    assertThatThrownBy(() -> read(table("k\n1\n").snapshot(1)))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("neither");
  }

  @Test
  void readsFilesWithoutIdsOnlyByANameMapping() throws Exception {
    IcebergTable ice = create(2);
    parquetFile(ice, "SELECT 'a' v, 1 k", "", 1);
    assertThatThrownBy(() -> read(ice.input()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("name-mapping");
    ice.table()
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(ice.table().schema())))
        .commit();
    ice.table().updateSchema().renameColumn("v", "w").commit();
    assertThat(read(ice.input())).isEqualTo("k,w 1,a");
  }

  @Test
  void refusesWhatItDoesNotKnowAndNamesWhatIsDamaged() throws Exception {
    IcebergTable ice = create(3);
    File vector =
        local(ice.delete(ice.append(row(1, "a"), row(2, "b")), LongStream.of(1)).location());
    ice.table().updateSchema().addColumn("x", Types.VariantType.get()).commit();
    assertThat(lines(copy(ice.input()).select("k"))).containsExactly("k", "1");
    assertThatThrownBy(() -> read(ice.input())).hasMessageContainingAll("'x'", "variant");

    byte[] bytes = Files.readAllBytes(vector.toPath());
    bytes[40] ^= 1;
    Files.write(vector.toPath(), bytes);
    assertThatThrownBy(() -> lines(copy(ice.input()).select("k")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll(vector.getName(), "checksum");

    File manifests = local(ice.table().currentSnapshot().manifestListLocation());
    Files.writeString(manifests.toPath(), "Obj");
    assertThatThrownBy(() -> read(ice.input()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining(manifests.getName());

    java.nio.file.Path metadata = local(ice.folder() + "/metadata/v4.metadata.json").toPath();
    Files.writeString(
        metadata,
        Files.readString(metadata)
            .replace("\"/", "\"file:/")
            .replaceFirst("\"format-version\" ?: ?3", "\"format-version\":4"));
    assertThatThrownBy(() -> read(ice.input()))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("version 4");
    // The library itself cannot read this one.
    Files.writeString(metadata, Files.readString(metadata).replace("version\":4", "version\":99"));
    assertThatThrownBy(() -> read(ice.input()))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("version 99");
    Files.writeString(metadata, "{");
    assertThatThrownBy(() -> read(ice.input()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("v4.metadata.json");
  }

  @Test
  void aRunSeesOneStateOfATable() throws Exception {
    IcebergTable ice = create(2);
    ice.append(row(1, "a"));
    // The second input is a stream, which is read between the two looks at the table.
    InputStream commits =
        new ByteArrayInputStream("k\n1\n".getBytes(UTF_8)) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            if (pos == 0) {
              Assertions.assertDoesNotThrow(() -> ice.append(row(1, "late")));
            }
            return super.read(bytes, offset, length);
          }
        };
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.INNER,
                    ice.input().key("k"),
                    Table.from(commits).key("k"),
                    ice.input().key("k"))))
        .hasSize(2)
        .last()
        .isEqualTo("1,a,a");
    assertThat(read(ice.input())).isEqualTo("k,v 1,a 1,late");
  }

  @Test
  void servesTypedJoinsToo() throws Exception {
    IcebergTable ice = create(3);
    ice.delete(ice.append(row(1, "a"), row(2, "b")), LongStream.of(0));
    Source<TableRow> left = Source.table("l", ice.input().key("k"));
    Source<TableRow> right = Source.table("r", ice.input().key("k"));
    Path out = work.fresh();
    Join.inner(left, right)
        .column("both", row -> row.get(left).get("v") + row.get(right).get("v"))
        .writeTo(TableSink.iceberg(out))
        .run();
    assertThat(read(out)).isEqualTo("both bb");
  }
}
