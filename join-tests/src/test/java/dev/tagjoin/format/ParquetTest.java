package dev.tagjoin.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.Sink;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** DuckDB stands for the other programs that write and read Parquet. */
class ParquetTest {
  private static final Schema ITEM =
      SchemaBuilder.record("Item").fields().requiredLong("id").optionalString("name").endRecord();

  @TempDir File folder;

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void copiesEveryRowOfASplitFile(Strategy strategy) throws SQLException {
    Path in =
        write(
            "in.parquet",
            "SELECT nullif('名' || i, '名7') AS name, 0.5 AS extra, i AS id FROM range(5000) t(i)");

    SelfJoin.of(name -> Parquet.source(name, in), item -> item, Parquet.sink(path("out"), ITEM))
        .strategy(strategy)
        .splitSize(20_000)
        .run();

    String rows = "SELECT concat(id, name) FROM '%s' ORDER BY id";
    assertThat(query(rows.formatted(path("out/*.parquet"))))
        .hasSize(5000)
        .isEqualTo(query(rows.formatted(in)));
  }

  // Reading a buffer uses it up, so rows with one entry of a dictionary must not share theirs.
  @Test
  void rowsWithEqualBytesEachHaveTheirOwnBuffer() throws SQLException {
    Path in =
        write(
            "in.parquet",
            "SELECT i AS id, nullif('t' || i % 3, 't2') AS text, ('b' || i % 2)::BLOB AS raw"
                + " FROM range(5000) t(i)");

    SelfJoin.of(
            name -> Parquet.source(name, in),
            item ->
                new GenericRecordBuilder(ITEM)
                    .set("id", item.get("id"))
                    .set("name", "" + item.get("text") + UTF_8.decode((ByteBuffer) item.get("raw")))
                    .build(),
            Parquet.sink(path("out"), ITEM))
        .run();

    assertThat(query("SELECT name FROM '%s' ORDER BY id".formatted(path("out/*.parquet"))))
        .hasSize(5000)
        .isEqualTo(
            query(
                "SELECT ifnull(text, 'null') || decode(raw) FROM '%s' ORDER BY id".formatted(in)));
  }

  @Test
  void givesPlainJavaValues() throws SQLException {
    Path in =
        write(
            "in.parquet",
            """
            SELECT 1 AS id, 'x' AS text, NULL::VARCHAR AS missing, 'raw'::BLOB AS raw,
              -1.05::DECIMAL(4, 2) AS small, -1.05::DECIMAL(18, 2) AS medium,
              -1.05::DECIMAL(30, 2) AS large, 4294967295::UINTEGER AS u32,
              18446744073709551615::UBIGINT AS u64, DATE '2024-02-29' AS day,
              TIMESTAMP '2024-02-29 01:02:03.000004' AS wall,
              TIMESTAMPTZ '2024-02-29 01:02:03+00' AS moment,
              '00000000-0000-0000-0000-00000000002a'::UUID AS token,
              '[]'::JSON AS doc, TIME '01:02:03' AS clock,
              [1, NULL] AS items, MAP {'k': 1.5} AS pairs, {'a': 'b'} AS nested\
            """);

    assertThat(SelfJoin.fields(name -> Parquet.source(name, in)))
        .containsExactly(
            "id=Integer:1",
            "text=String:x",
            "missing=null",
            "raw=bytes:raw",
            "small=BigDecimal:-1.05",
            "medium=BigDecimal:-1.05",
            "large=BigDecimal:-1.05",
            "u32=Long:4294967295",
            "u64=BigDecimal:18446744073709551615",
            "day=LocalDate:2024-02-29",
            "wall=LocalDateTime:2024-02-29T01:02:03.000004",
            "moment=Instant:2024-02-29T01:02:03Z",
            "token=UUID:00000000-0000-0000-0000-00000000002a",
            "doc=String:[]",
            "clock=LocalTime:01:02:03",
            "items=[1, null]",
            "pairs={k=1.5}",
            "nested=Record:{\"a\": \"b\"}");
  }

  @Test
  void writesLogicalTypesAndListsThatOthersRead() throws SQLException {
    Path in =
        write(
            "in.parquet",
            """
            SELECT 1 AS id, DATE '2024-02-29' AS day, [1, NULL] AS items,
              '00000000-0000-0000-0000-00000000002a'::UUID AS token\
            """);
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "Mixed", "fields": [
                  {"name": "day", "type": {"type": "int", "logicalType": "date"}},
                  {"name": "items", "type": {"type": "array", "items": ["null", "int"]}},
                  {"name": "token", "type": {"type": "string", "logicalType": "uuid"}}]}\
                """);
    Sink<GenericRecord> sink =
        Parquet.sink(path("out"), schema)
            .configure(job -> ParquetOutputFormat.setCompression(job, CompressionCodecName.ZSTD));

    SelfJoin.of(name -> Parquet.source(name, in), item -> item, sink).run();

    Path out = path("out/*.parquet");
    assertThat(query("SELECT concat_ws(' ', day, items::VARCHAR, token) FROM '" + out + "'"))
        .containsExactly("2024-02-29 [1, NULL] 00000000-0000-0000-0000-00000000002a");
    assertThat(query("SELECT compression FROM parquet_metadata('" + out + "')"))
        .containsOnly("ZSTD");
  }

  @Test
  void compressesByAHadoopCodecOrRefusesIt() throws SQLException {
    Path in = write("in.parquet", "SELECT 1 AS id, 'x' AS name");
    Sink<GenericRecord> sink = Parquet.sink(path("out"), ITEM);

    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(
            SelfJoin.of(name -> Parquet.source(name, in), item -> item, sink.compress("bzip2"))
                ::run)
        .withMessageContaining("gzip or snappy");
    SelfJoin.of(name -> Parquet.source(name, in), item -> item, sink.compress("snappy")).run();
    assertThat(query("SELECT compression FROM parquet_metadata('" + path("out/*.parquet") + "')"))
        .containsOnly("SNAPPY");
  }

  @Test
  void readsTheInt96TimesOfHiveAndSpark() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message m { required int32 id; required int96 at; }");
    Path in = path("in.parquet");
    try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(in).withType(schema).build()) {
      NanoTime secondDayOf1970 = new NanoTime(2_440_589, 1_500_000_000);
      writer.write(new SimpleGroup(schema).append("id", 1).append("at", secondDayOf1970));
    }

    assertThat(SelfJoin.fields(name -> Parquet.source(name, in)))
        .containsExactly("id=Integer:1", "at=Instant:1970-01-02T00:00:01.500Z");
  }

  @Test
  void readsOnlyTheNamedColumns() throws SQLException {
    Path in = write("in.parquet", "SELECT 'x' AS \"no Avro name\", 1 AS id");

    assertThat(SelfJoin.fields(name -> Parquet.source(name, in, "id")))
        .containsExactly("id=Integer:1");
  }

  @Test
  void givesTheValuesThatAvroLacks() throws SQLException {
    Path in =
        write(
            "in.parquet",
            """
            SELECT 1 AS id, '1969-12-31 23:59:59.123456789'::TIMESTAMP_NS AS fine, MAP {7: 'x'} AS pairs,
              'Zoë' AS "first name\"\
            """);
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    SelfJoin.of(
            name -> Parquet.source(name, in),
            row ->
                List.of(
                    row.get("fine"),
                    ((Map<?, ?>) row.get("pairs")).get(7),
                    row.get("first name"),
                    row.get("first_x20name")),
            Sink.lines(out))
        .run();

    assertThat(out.toString(UTF_8)).isEqualTo("[1969-12-31T23:59:59.123456789, x, Zoë, Zoë]\n");
  }

  @Test
  void aSourcesSchemaWritesItsNamesAndTypesBack() throws Exception {
    Path in =
        write(
            "in.parquet",
            """
            SELECT 1 AS id, '1969-12-31 23:59:59.123456789'::TIMESTAMP_NS AS fine, TIME '01:02:03' AS clock,
              TIMETZ '01:02:03+00' AS zoned, MAP {7: [{'a b': 1.5}]} AS pairs, 'x' AS "1st, name", -3::TINYINT AS small,
              18446744073709551615::UBIGINT AS u64, '[]'::JSON AS doc, INTERVAL 3 DAY AS span,
              -1.05::DECIMAL(30, 2) AS large, {'a': {'a': 'raw'::BLOB}} AS a, 0.5::FLOAT AS half, true AS ok\
            """);
    Schema schema = Parquet.source("in", in).schema(Schema.class, new Configuration());

    SelfJoin.of(
            name -> Parquet.source(name, in),
            row -> row,
            Parquet.sink(path("out"), Schemas.combine("Copy", schema, schema)))
        .run();

    for (String question :
        List.of(
            "SELECT t::VARCHAR FROM '%s' t",
            "SELECT column_name || column_type FROM (DESCRIBE '%s')")) {
      assertThat(query(question.formatted(path("out/*.parquet"))))
          .isEqualTo(query(question.formatted(in)));
    }
  }

  @Test
  void readsPartsThatDifferInFormOnly() throws SQLException, IOException {
    write("a.parquet", "SELECT 1::TINYINT AS id, '[]' AS name");
    write("b.parquet", "SELECT 'two' AS name, 2 AS id");
    Files.createFile(new File(folder, "c.parquet").toPath());

    assertThat(SelfJoin.fields(name -> Parquet.source(name, path("*.parquet"))))
        .containsExactlyInAnyOrder(
            "id=Integer:1", "name=String:[]", "id=Integer:2", "name=String:two");
  }

  @Test
  void honoursTheLibrarysOwnSettings() throws SQLException {
    Path in = write("in.parquet", "SELECT i AS id, 'x' AS name, 0 AS extra FROM range(9) t(i)");
    FilterPredicate late = FilterApi.gt(FilterApi.longColumn("id"), 6L);

    SelfJoin.of(
            name ->
                Parquet.source(name, in, "id", "name")
                    .configure(
                        job -> ParquetInputFormat.setFilterPredicate(job.getConfiguration(), late)),
            row -> row,
            Parquet.sink(path("out"), ITEM)
                .configure(
                    job -> job.getConfiguration().setBoolean("parquet.bloom.filter.enabled", true)))
        .run();

    Path out = path("out/*.parquet");
    assertThat(query("SELECT id FROM '" + out + "'")).containsExactlyInAnyOrder("7", "8");
    assertThat(query("SELECT count(bloom_filter_offset) > 0 FROM parquet_metadata('" + out + "')"))
        .containsExactly("true");
  }

  @Test
  void avrosOwnReaderGetsTheSinksSchema() throws SQLException, IOException {
    Path in = write("in.parquet", "SELECT 1 AS id, -1.05 AS price");
    Schema price = LogicalTypes.decimal(5, 2).addToSchema(Schema.create(Schema.Type.BYTES));
    Schema sale =
        SchemaBuilder.record("Sale").fields().name("price").type(price).noDefault().endRecord();

    SelfJoin.of(name -> Parquet.source(name, in), row -> row, Parquet.sink(path("out"), sale))
        .run();

    File part = new File(folder, "out").listFiles((dir, name) -> name.endsWith(".parquet"))[0];
    try (ParquetReader<GenericRecord> reader =
        AvroParquetReader.genericRecordReader(new LocalInputFile(part.toPath()))) {
      GenericRecord record = reader.read();
      assertThat(record.getSchema()).isEqualTo(sale);
      assertThat(record.get("price")).isEqualTo(ByteBuffer.wrap(new byte[] {-105}));
    }
  }

  @Test
  void failsRatherThanNarrowANumber() throws SQLException {
    Path in = write("in.parquet", "SELECT 1 AS id, 1::BIGINT << 40 AS big");
    Schema narrow = SchemaBuilder.record("Narrow").fields().requiredInt("big").endRecord();

    assertThatExceptionOfType(JoinException.class)
        .isThrownBy(
            SelfJoin.of(
                    name -> Parquet.source(name, in), row -> row, Parquet.sink(path("out"), narrow))
                ::run)
        .withMessageContaining("field big: a Long does not fit");
  }

  @Test
  void joinsAFileWithoutRows() throws SQLException {
    Path in = write("in.parquet", "SELECT 1 AS id WHERE false");

    assertThat(SelfJoin.fields(name -> Parquet.source(name, in))).isEmpty();
  }

  @Test
  void refusesAnUnknownColumn() throws SQLException {
    Path in = write("in.parquet", "SELECT 1 AS id, 2 AS total");

    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> SelfJoin.fields(name -> Parquet.source(name, in, "id", "totl")))
        .withMessageContainingAll("totl", "in.parquet", "id, total");
  }

  @Test
  void refusesAFileOfAnotherFormat() throws IOException {
    Files.writeString(new File(folder, "in.csv").toPath(), "id,name\n1,a long enough line\n");

    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> SelfJoin.fields(name -> Parquet.source(name, path("in.csv"))))
        .withMessageContainingAll("in.csv", "not Parquet");
  }

  private Path path(String name) {
    return new Path(folder.getPath(), name);
  }

  private Path write(String name, String select) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement()) {
      sql.execute("COPY (%s) TO '%s' (ROW_GROUP_SIZE 2048)".formatted(select, path(name)));
    }
    return path(name);
  }

  private static List<String> query(String select) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckDb.createStatement();
        ResultSet rows = sql.executeQuery(select)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
