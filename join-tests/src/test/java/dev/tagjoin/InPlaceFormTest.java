package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import dev.tagjoin.testing.StoredPeer;
import dev.tagjoin.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

/** What an apply in place keeps of a table that tagjoin's own types and writers would not say. */
class InPlaceFormTest extends Applying {
  private static final String ENTRIES =
      "SELECT decode(key), decode(value) FROM parquet_kv_metadata(?) ORDER BY 1";

  @Test
  void geometryKeepsItsTypeAndSaysNothingFalse() throws SQLException {
    Path table = work.path("geo.parquet");
    Duck.run(
        "COPY (SELECT 1 k, 1 v, 'POINT(1 2)'::geometry g) TO ? (GEOPARQUET_VERSION 'BOTH')", table);
    List<String> before = Duck.run(ENTRIES, table);
    inPlace(table, "k,v\n1,2\n").keepOnNull().run();
    assertThat(Duck.run(ENTRIES, table)).isEqualTo(before).asString().contains("bbox");

    assertUnfit(inPlace(table, "k,g\n2,01010000\n").keepOnNull(), "'g'");
    inPlace(table, "k,g\n2,AQEAAAAAAAAAAAAkQAAAAAAAACRA\n").keepOnNull().run();
    assertThat(Duck.run("SELECT g::text FROM ? ORDER BY k", table))
        .containsExactly("POINT (1 2)", "POINT (10 10)");
    assertThat(Duck.run(ENTRIES, table))
        .asString()
        .contains("\"geometry_types\":[]")
        .doesNotContain("bbox");
    assertThat(
            Duck.run(
                "SELECT stats_min_value FROM parquet_metadata(?) WHERE path_in_schema = 'g'",
                table))
        .containsOnly("null");
  }

  @Test
  void parquetKeepsItsDeclarationsAndHadoopsLz4() throws IOException, SQLException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
        message shop { required int32 k = 7; required binary e (ENUM); optional binary b (BSON);
          optional fixed_len_byte_array(9) d (DECIMAL(5,2)); optional int32 day (DATE); repeated int32 bare;
          optional group old (LIST) { repeated int32 array; } }""");
    Path table = work.path("t.parquet");
    String range =
        "{'index_columns':[{'kind':'range','name':null,'start':0,'stop':1,'step':1}]}"
            .replace('\'', '"');
    Map<String, String> entries =
        Map.of(
            "pandas",
            range,
            "org.apache.spark.version",
            "3.5.0",
            "org.apache.spark.legacyDateTime",
            "",
            "parquet.avro.schema",
            "{\"fields\":[{\"name\":\"e\",\"type\":{\"symbols\":[\"A\",\"B\"]}}]}");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(Workspace.local(table).toPath()))
            .withType(schema)
            .withExtraMetaData(entries)
            .withCompressionCodec(CompressionCodecName.LZ4)
            .build()) {
      out.write(
          new SimpleGroup(schema)
              .append("k", 1)
              .append("e", "A")
              .append("bare", 4)
              .append("bare", 5));
    }
    assertUnfit(inPlace(table, "k,d\n2,1\n").keepOnNull(), "'e'", "null");
    assertUnfit(inPlace(table, "k,e\n1,C\n").keepOnNull(), "'C' is no symbol");
    inPlace(table, "k,e,d,bare,old\n2,B,-1.5,[],[6]\n").keepOnNull().run();

    List<String> rows = new ArrayList<>();
    try (ParquetReader<Group> in = ParquetReader.builder(new GroupReadSupport(), table).build()) {
      for (Group row = in.read(); row != null; row = in.read()) {
        assertThat(row.getType()).isEqualTo(schema);
        rows.add(row.toString().replaceAll("d: .*|\\s", ""));
      }
    }
    assertThat(rows).containsExactlyInAnyOrder("k:1e:Abare:4bare:5", "k:2e:Boldarray:6");
    try (ParquetFileReader in =
        ParquetFileReader.open(new LocalInputFile(Workspace.local(table).toPath()))) {
      assertThat(in.getRowGroups().get(0).getColumns().get(0).getCodec())
          .isEqualTo(CompressionCodecName.LZ4);
      assertThat(in.getFileMetaData().getKeyValueMetaData())
          .asString()
          .contains("\"stop\":2", "version=3.5.0")
          .doesNotContain("legacy");
    }
  }

  @Test
  void theNewestPartDecidesWherePartsDiffer() throws IOException, SQLException {
    Path table = work.path("t");
    Files.createDirectory(Workspace.local(table).toPath());
    Duck.run(
        "COPY (SELECT 1 k) TO ? (COMPRESSION gzip, FIELD_IDS {k: 5}, KV_METADATA {a: 'old', b: 'old'})",
        work.path("t/part-0.parquet"));
    Duck.run(
        "COPY (SELECT 2::long k) TO ? (COMPRESSION zstd, FIELD_IDS {k: 5}, KV_METADATA {a: 'new'})",
        work.path("t/part-1.parquet"));
    assertThat(Workspace.local(work.path("t/part-0.parquet")).setLastModified(1000)).isTrue();
    inPlace(table, "k\n3\n").run();
    Path parts = work.path("t/*.parquet");
    assertThat(Duck.run(ENTRIES, parts)).containsOnly("a|new", "b|old");
    assertThat(Duck.run("SELECT type, field_id FROM parquet_schema(?) WHERE name = 'k'", parts))
        .containsOnly("INT64|5");
    assertThat(Duck.run("SELECT compression FROM parquet_metadata(?)", parts)).containsOnly("ZSTD");
  }

  @Test
  void anIndexThatOnlyTheFooterHoldsIsRefused() throws SQLException {
    Path table = work.path("t.parquet");
    Duck.run(
        "COPY (SELECT 1 k) TO ? (KV_METADATA {pandas: '{\"index_columns\":[{\"kind\":\"range\",\"name\":\"year\"}]}'})",
        table);
    assertRefused(inPlace(table, "k\n2\n"), "'year'");
  }

  @Test
  void avroKeepsItsSchemaAndTakesOnlyWhatThatHolds() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
        {'type':'record','name':'Shop','namespace':'a.b','doc':'A shop.','fields':[
          {'name':'k','type':'int','doc':'Its key.','default':0},
          {'name':'e','type':{'type':'enum','name':'E','symbols':['A','B']}},
          {'name':'d','type':{'type':'fixed','name':'D','size':3,'logicalType':'decimal','precision':5,'scale':2}},
          {'name':'u','type':['string','null','int']}, {'name':'n','type':['long','int']}]}"""
                    .replace('\'', '"'));
    Path table = work.path("t.avro");
    String row =
        "{'k': 1, 'e': 'A', 'd': 'ÿÿþ', 'u': {'int': 4}, 'n': {'int': 5}}".replace('\'', '"');
    Object first =
        new GenericDatumReader<>(schema).read(null, DecoderFactory.get().jsonDecoder(schema, row));
    try (DataFileWriter<Object> out =
        new DataFileWriter<>(new GenericDatumWriter<>()).create(schema, Workspace.local(table))) {
      out.append(first);
    }
    assertUnfit(inPlace(table, "k,e\n1,C\n").keepOnNull(), "'C' is no symbol");
    assertUnfit(inPlace(table, "k,e\n2,B\n").keepOnNull(), "'d'", "null");
    inPlace(table, "{'k':2,'e':'B','d':0.01,'u':{'member0':'x'},'n':5000000000}").run();
    try (DataFileReader<Object> in =
        new DataFileReader<>(Workspace.local(table), new GenericDatumReader<>())) {
      assertThat(in.getSchema()).hasToString(schema.toString());
      List<Object> rows = Lists.newArrayList(in.iterator());
      assertThat(rows)
          .contains(first)
          .asString()
          .contains("\"d\": [0, 0, 1], \"u\": \"x\", \"n\": 5000000000");
    }
  }

  @Test
  void avroPartsOfSeveralSchemasMakeOne() throws IOException {
    Path table = work.path("t");
    work.file("t/_SUCCESS", "");
    List<String> schemas =
        List.of(
            "{'name':'k','type':'long','doc':'Wide.'},{'name':'old','type':'int'}",
            "{'name':'k','type':'int'},{'name':'v','type':'int','default':7}");
    for (String fields : schemas) {
      Schema schema =
          new Schema.Parser()
              .parse(
                  ("{'type':'record','name':'a.Shop','fields':[" + fields + "]}")
                      .replace('\'', '"'));
      GenericRecord row = new GenericData.Record(schema);
      row.put(0, schemas.indexOf(fields));
      row.put(1, 5);
      try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
        out.create(
                schema, Workspace.local(work.path("t/part-" + schemas.indexOf(fields) + ".avro")))
            .append(row);
      }
    }
    TableJoin.apply(Table.at(table).key("k").unionByName(), table("k\n"))
        .writeTo(TableSink.folder(table))
        .overwrite()
        .run();
    assertThat(lines(TableJoin.apply(Table.at(table).key("k"), table("k\n"))))
        .containsExactly("k,old,v", "0,5,7", "1,,5");
    File part = Workspace.local(new Path(table, Iterables.getLast(Workspace.names(table))));
    try (DataFileReader<Object> in = new DataFileReader<>(part, new GenericDatumReader<>())) {
      assertThat(in.getSchema().toString()).contains("Shop", "Wide.", "\"default\":7");
    }
  }

  @Test
  void orcKeepsUnionsAndLengths() throws IOException {
    TypeDescription type =
        TypeDescription.fromString("struct<k:int,c:char(2),s:varchar(3),u:uniontype<int,string>>")
            .addField("g", TypeDescription.createGeometry());
    Path table = work.path("t.orc");
    Configuration conf = new Configuration();
    try (Writer out =
        OrcFile.createWriter(
            table,
            OrcFile.writerOptions(conf).fileSystem(Storage.of(table, conf)).setSchema(type))) {
      out.addUserMetadata("owner", UTF_8.encode("me"));
    }
    assertUnfit(inPlace(table, "k,s\n1,four\n").keepOnNull(), "varchar(3)");
    assertUnfit(inPlace(table, "{'k':1,'u':{'member0':1,'member1':'x'}}").keepOnNull(), "union");
    inPlace(table, "{'k':1,'g':'AQEAAAAAAAAAAAAkQAAAAAAAACRA','c':'ab','u':{'member0':1}}")
        .keepOnNull()
        .run();
    inPlace(table, "{'k':1,'u':{'member1':'x'}}").keepOnNull().run();
    try (Reader in = StoredPeer.orc(Workspace.local(table))) {
      assertThat(in.getSchema()).isEqualTo(type);
    }
    assertThat(lines(TableJoin.of(JoinType.SEMI, Table.at(table).key("k"), table("k\n1\n"))))
        .contains(
            "1,ab,,\"{\"\"member0\"\":null,\"\"member1\"\":\"\"x\"\"}\",AQEAAAAAAAAAAAAkQAAAAAAAACRA");
  }

  @Test
  void aChangeLandsInTheFolderOfItsValue() {
    work.file("t/m=03/at=2026-03-04 10%3A00%3A00/part-0.csv", "k,v\n1,a\n");
    inPlace(work.path("t"), "k,v,m,at\n2,b,3,2026-03-04T10:00:00\n3,c,3,2026-03-05T11:00:00\n")
        .run();
    assertThat(Workspace.names(work.path("t")))
        .filteredOn(name -> name.contains("="))
        .containsExactly("m=03");
    assertThat(Workspace.names(work.path("t/m=03")))
        .containsExactly("at=2026-03-04 10%3A00%3A00", "at=2026-03-05 11%3A00%3A00");
    assertThat(Workspace.lines(work.path("t/m=03/at=2026-03-04 10%3A00%3A00"), 1))
        .containsExactlyInAnyOrder("1,a", "2,b");
    assertUnfit(inPlace(work.path("t"), "{'k':4,'v':'d','m':'','at':null}"), "empty string");
  }

  @Test
  void aPartitionThatTheFilesStoreStaysInThem() throws SQLException {
    Path table = work.path("t");
    Duck.run(
        "COPY (SELECT '1' p, 1 k) TO ? (FORMAT parquet, PARTITION_BY p, WRITE_PARTITION_COLUMNS)",
        table);
    inPlace(table, "k,p\n2,01\n").run();
    assertThat(
            Duck.run(
                "SELECT *, typeof(p) FROM read_parquet(?, hive_partitioning = false) ORDER BY k",
                work.path("t/*/*.parquet")))
        .containsExactly("1|1|VARCHAR", "01|2|VARCHAR");
    work.file("days/day=2026-03-04/part-0.csv", "k,day\n1,2026-03-04 10:30\n");
    assertRefused(inPlace(work.path("days"), "k\n"), "'day'", "other values");
  }
}
