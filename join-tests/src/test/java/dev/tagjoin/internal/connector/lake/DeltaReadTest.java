package dev.tagjoin.internal.connector.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Table;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.WithLakes;
import dev.tagjoin.testing.Workspace;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The logs are written by hand, as the protocol has them. The Spark suite reads Spark's. */
class DeltaReadTest extends WithLakes {
  private static final String PROTOCOL =
      "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':[%1$s],'writerFeatures':[%1$s]}}";
  private static final String FEATURES =
      "'deletionVectors','columnMapping','typeWidening','timestampNtz'";

  private int versions;

  private Path folder() {
    return work.path("delta table");
  }

  /** Actions have single quotes, and those of embedded JSON back quotes. */
  private void commit(String... actions) {
    work.file(
        String.format("delta table/_delta_log/%020d.json", versions++),
        String.join("\n", actions).replace('\'', '"').replace("`", "\\\"") + "\n");
  }

  private void create(String partitions, String mapping, String... fields) {
    commit(PROTOCOL.formatted(FEATURES), metadata(partitions, mapping, fields));
  }

  private static String metadata(String partitions, String mapping, String... fields) {
    return "{'metaData':{'id':'t','format':{'provider':'parquet','options':{}},'schemaString':'"
        + struct(fields)
        + "','partitionColumns':["
        + partitions
        + "],'configuration':{'delta.columnMapping.mode':'"
        + mapping
        + "'}}}";
  }

  private static String struct(String... fields) {
    return "{`type`:`struct`,`fields`:[" + String.join(",", fields) + "]}";
  }

  private static String field(String name, String type, int id) {
    return "{`name`:`%s`,`type`:%s,`nullable`:true,`metadata`:{`delta.columnMapping.id`:%3$d,`delta.columnMapping.physicalName`:`c%3$d`}}"
        .formatted(name, type.startsWith("{") ? type : "`" + type + "`", id);
  }

  private String add(String name, String query, String options, String more) throws Exception {
    long size = parquet(Storage.child(folder(), name), query, options);
    return "{'add':{'path':'"
        + new URI(null, null, name, null).toASCIIString()
        + "','size':"
        + size
        + ",'modificationTime':1,'dataChange':true,"
        + (more.contains("partitionValues") ? more : "'partitionValues':{}" + more)
        + "}}";
  }

  @Test
  void aVoidColumnIsNullAtAnyDepth() throws Exception {
    create(
        "",
        "none",
        field("k", "integer", 1),
        field("void", "void", 2),
        field("s", struct(field("x", "integer", 4), field("y", "void", 5)), 3));
    commit(add("a.parquet", "SELECT 1 k, {'x': 2} s", "", ""));
    assertThat(read(folder())).isEqualTo("k,void,s 1,,\"{\"\"x\"\":2,\"\"y\"\":null}\"");
  }

  @Test
  void aTableThatACatalogManagesIsRefusedByThatName() {
    commit(
        "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['catalogManaged'],'writerFeatures':['catalogManaged','inCommitTimestamp']}}",
        metadata("", "none", field("k", "integer", 1)));
    for (Table table : List.of(Table.at(folder()), Table.at(folder()).snapshot(0))) {
      assertThatThrownBy(() -> read(table))
          .isInstanceOf(InvalidJoinException.class)
          .hasMessageContaining("managed by a catalog");
    }
  }

  /** Each bound is what an older writer made of the value. */
  @ParameterizedTest
  @CsvSource({
    "timestamp, 1800-01-01T04:56:02Z, 1800-01-01T00:00:00.000-04:56, 1800-01-01T00:00:00.000-04:56",
    "timestamp, 1930-01-01T00:00:00Z, 1930-01-01T00:19:32.000+00:19, 1930-01-01T00:19:32.000+00:19",
    "timestamp, 1971-01-01T00:44:30Z, 1971-01-01T00:00:00.000-00:44, 1971-01-01T00:00:00.000-00:44",
    "string, abc\uD83C\uDF3Cz, abc, abc\uFFFD",
    "string, abc\uD83C\uDF3Cz, abc, abc?\uFFFD",
    "string, abc\uD83C\uDF3Cz, abc, abc?"
  })
  void aBoundThatIsTooTightSkipsNoFile(String type, String value, String least, String greatest)
      throws Exception {
    create("", "none", field("k", "integer", 1), field("v", type, 2));
    commit(
        add(
            "a.parquet",
            "SELECT 1 k, '" + value + (type.equals("string") ? "' v" : "'::TIMESTAMPTZ v"),
            "",
            ",'stats':'{`minValues`:{`v`:`%s`},`maxValues`:{`v`:`%s`}}'"
                .formatted(least, greatest)));
    assertThat(lines(copy(Table.at(folder()).where("v=" + value)).select("k")))
        .containsExactly("k", "1");
  }

  @Test
  void readsEachVersionWithoutRemovedFiles() throws Exception {
    create("", "none", field("k", "integer", 1));
    commit(add("a.parquet", "SELECT 1 k", "", ""));
    commit(
        "{'remove':{'path':'a.parquet','dataChange':true}}",
        add("b.parquet", "SELECT 2 K", "", ""));
    add("uncommitted.parquet", "SELECT 3 k", "", "");
    assertThat(read(folder())).isEqualTo("k 2");
    assertThat(read(Table.at(folder()).snapshot(1))).isEqualTo("k 1");
    assertThat(read(Table.at(folder()).snapshot(0))).isEqualTo("k");
    for (int version = 0; version < 3; version++) {
      assertThat(
              local(String.format("%s/_delta_log/%020d.json", folder(), version))
                  .setLastModified(1000L * (version + 1)))
          .isTrue();
    }
    assertThat(read(Table.at(folder()).snapshot(Instant.ofEpochMilli(2500)))).isEqualTo("k 1");
    assertThat(read(Table.at(folder()).snapshot(Instant.now()))).isEqualTo("k 2");
    assertThatThrownBy(() -> read(Table.at(folder()).snapshot(3)))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("snapshot(3)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name", "id"})
  void mapsColumnsAtEveryDepthAndWidensThem(String mapping) throws Exception {
    create(
        "",
        mapping,
        field("k", "integer", 1),
        field("d", "date", 2),
        field("s", struct(field("x", "integer", 4)), 3));
    String names = mapping.equals("name") ? "c" : "other";
    commit(
        add(
            "a.parquet",
            "SELECT 1 @1, DATE '2020-01-02' @2, {'@4': 5} @3".replace("@", names),
            ", FIELD_IDS {@1: 1, @2: 2, @3: {__duckdb_field_id: 3, @4: 4}}".replace("@", names),
            ""));
    commit(
        metadata(
            "",
            mapping,
            field("k", "decimal(12,2)", 1),
            field("t", "timestamp_ntz", 2),
            field("d", "date", 5),
            field("s", struct(field("x", "integer", 6), field("y", "double", 4)), 3)));
    assertThat(read(folder()).replace("\"", ""))
        .isEqualTo("k,t,d,s 1.00,2020-01-02T00:00:00,,{x:null,y:5.0}");
    assertThat(read(Table.at(folder()).snapshot(1)).replace("\"", ""))
        .isEqualTo("k,d,s 1,2020-01-02,{x:5}");
  }

  @Test
  void takesPartitionValuesFromTheLog() throws Exception {
    create(
        "'p','t'",
        "none",
        field("k", "integer", 1),
        field("p", "string", 2),
        field("t", "timestamp", 3));
    commit(
        add(
            "p=a b%2F/1.parquet",
            "SELECT 1 k", "", "'partitionValues':{'p':'x/y','t':'2020-01-01 12:00:00'}"),
        add(
            "p=b/2.parquet",
            "SELECT 2 k",
            "",
            "'partitionValues':{'p':'','t':'2020-01-01T12:00:00.000001Z'}"),
        add("3.parquet", "SELECT 3 k", "", "'partitionValues':{'p':null,'t':null}"));
    assertThat(read(folder()))
        .isEqualTo("k,p,t 1,x/y,2020-01-01T12:00:00Z 2,,2020-01-01T12:00:00.000001Z 3,,");
    assertThat(report(copy(Table.at(folder()))).warnings())
        .anyMatch(warning -> warning.contains("timeZone"));
    assertThat(lines(copy(Table.at(folder())).timeZone(ZoneId.of("Asia/Tokyo")).select("t")))
        .contains("2020-01-01T03:00:00Z", "2020-01-01T12:00:00.000001Z");
    assertThat(local(folder() + "/p=a b%2F/1.parquet").delete()).isTrue();
    assertThat(lines(copy(Table.at(folder()).where("p is null")).select("k")))
        .containsExactly("k", "2", "3");
    assertThatThrownBy(() -> read(folder()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("1.parquet", "missing");
  }

  @Test
  void allowsForTruncatedStatistics() throws Exception {
    create(
        "", "none", field("k", "integer", 1), field("s", "string", 2), field("t", "timestamp", 3));
    String stats = ",'stats':'{`numRecords`:1,`minValues`:%1$s,`maxValues`:%1$s}'";
    commit(
        add(
            "a.parquet",
            "SELECT 1 k, 'abcd' s, TIMESTAMPTZ '2020-01-01 00:00:00.0019Z' t",
            "",
            stats.formatted("{`k`:1,`s`:`ab`,`t`:`2019-12-31T19:00:00.001-05:00`}")),
        add(
            "b.parquet",
            "SELECT 2 k",
            "",
            stats.formatted("{`k`:2,`s`:`aa`,`t`:`2019-01-01T00:00:00.000Z`}")));
    assertThat(local(folder() + "/b.parquet").delete()).isTrue();
    for (String test : List.of("s=abcd", "s>'abc'", "t>2020-01-01T00:00:00.0015Z", "k<2", "k!=2")) {
      assertThat(lines(copy(Table.at(folder()).where(test)).select("k")))
          .as(test)
          .containsExactly("k", "1");
    }
    assertThat(lines(copy(Table.at(folder()).where("s=abc")).select("k"))).containsExactly("k");
  }

  @Test
  void appliesVectorsOfEveryStorage() throws Exception {
    create("", "none", field("k", "long", 1));
    byte[] bitmaps = DeletesTest.bitmaps(Roaring64NavigableMap.bitmapOf(0, 2));
    UUID id = UUID.randomUUID();
    Path stored =
        work.file("delta table/ab/deletion_vector_" + id + ".bin", DeletesTest.framed(1, bitmaps));
    String vector =
        ",'deletionVector':{'storageType':'%s','pathOrInlineDv':'%s',%s'sizeInBytes':"
            + bitmaps.length
            + ",'cardinality':2}";
    commit(
        add(
            "1.parquet",
            "SELECT * FROM range(10, 13) t(k)",
            "",
            vector.formatted("i", Base85Codec.encodeBytes(bitmaps), "")),
        add(
            "2.parquet",
            "SELECT * FROM range(20, 23) t(k)",
            "",
            vector.formatted("u", "ab" + Base85Codec.encodeUUID(id), "'offset':1,")),
        add(
            "3.parquet",
            "SELECT * FROM range(30, 33) t(k)",
            "",
            vector.formatted("p", Workspace.local(stored).toURI(), "'offset':1,")));
    assertThat(read(folder())).isEqualTo("k 11 21 31");
  }

  @Test
  void refusesAnUnknownFeatureAndNamesADamagedLog() {
    create("", "none", field("k", "long", 1));
    commit(PROTOCOL.formatted("'rowsUpsideDown'"));
    assertThatThrownBy(() -> read(folder()))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("rowsUpsideDown");
    versions--;
    commit("{'add':{'pa");
    assertThatThrownBy(() -> read(folder()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("00000000000000000001.json");
    versions--;
    commit("{'commitInfo':{}}");
    versions++;
    commit("{'commitInfo':{}}");
    assertThatThrownBy(() -> read(folder()))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("contiguous");
  }
}
