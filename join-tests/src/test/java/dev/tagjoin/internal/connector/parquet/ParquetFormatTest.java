package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.format.WriterFactory;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.result.InvalidJoinException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ParquetFormatTest {
  private static final Type INT = Type.sized(Kind.INTEGER, 32);

  @TempDir File folder;

  @Test
  void readsTheValuesThatDuckDbWrote() throws IOException, SQLException {
    File file =
        byDuckDb(
            """
            SELECT (-128)::TINYINT, 4294967295::UINTEGER, 18446744073709551615::UBIGINT, -1.05,
              -12345678901234567890.5::DECIMAL(30, 2), 0.5::FLOAT, true, 'é', DATE '1969-12-31',
              '00000000-0000-0000-0000-00000000002a'::UUID, [[1, NULL], [], NULL], NULL::INT\
            """);

    assertThat(TableFiles.text(file, Scan.RangeTest.ANY))
        .containsExactly(
            "-128|4294967295|18446744073709551615|-1.05|-12345678901234567890.50|0.5|true|é"
                + "|1969-12-31|00000000-0000-0000-0000-00000000002a|[[1,null],[],null]|");
  }

  @Test
  void readsOlderListsAndTimes() throws IOException {
    Group row =
        new SimpleGroup(
            MessageTypeParser.parseMessageType(
                """
                message m {
                  repeated int32 bare;
                  optional group two (LIST) { repeated int32 array; }
                  optional group hive (LIST) { repeated group bag { optional int32 array_element; } }
                  optional group pig (LIST) { repeated group pig_tuple { required int32 a; } }
                  optional group deep (LIST) { repeated group array (LIST) { repeated int32 array; } }
                  optional group keys (MAP) { repeated group key_value { required int32 key; } }
                  optional group old (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }
                  required int96 at;
                }\
                """));
    row.append("bare", 1).append("bare", 2).append("at", new NanoTime(5_373_484, 1));
    row.addGroup("two").append("array", 3).append("array", 4);
    row.addGroup("hive").addGroup("bag");
    row.addGroup("pig").addGroup("pig_tuple").append("a", 5);
    row.addGroup("deep").addGroup("array").append("array", 6);
    row.addGroup("keys").addGroup("key_value").append("key", 7);
    row.addGroup("old");
    File file = new File(folder, "old.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file.toPath()))
            .withType((org.apache.parquet.schema.MessageType) row.getType())
            .build()) {
      writer.write(row);
    }

    assertThat(TableFiles.inspect(file).schema().type(6))
        .hasToString("map<integer(32), integer(32)>");
    assertThat(TableFiles.text(file, Scan.RangeTest.ANY))
        .singleElement()
        .asString()
        .startsWith("[1,2]|[3,4]|[null]|[{\"a\":5}]|[[6]]|[7]|")
        .endsWith("|9999-12-31T00:00:00.000000001Z");
  }

  @Test
  void writesBoundsThatOthersCanTrust() throws IOException, SQLException {
    File file =
        copy(
            byDuckDb(
                """
                FROM (VALUES (-300, 'é', -1.5::DECIMAL(30, 1), 18446744073709551615::UBIGINT, 0.0::DOUBLE, 'nan'::DOUBLE),
                  (2, 'z', 99999999999999999999.5, 1, 2, 1), (NULL, NULL, -200, 2, 1, 1))\
                """));

    assertThat(
            TableFiles.duckDb(
                "SELECT concat_ws(' ', stats_min_value, stats_max_value, stats_null_count) FROM"
                    + " parquet_metadata('"
                    + file
                    + "')"))
        .containsExactly(
            "-300 2 1",
            "z é 1",
            "-200.0 99999999999999999999.5 0",
            "1 18446744073709551615 0",
            "-0.0 2.0 0",
            "0");
  }

  @Test
  void skipsAndCountsRowGroupsThatStatisticsRuleOut() throws IOException, SQLException {
    TableFile table = TableFiles.inspect(byDuckDb("FROM range(-4096, 4096)"));
    Scan scan =
        new Scan(
            List.of(0),
            (column, least, greatest) -> Cells.whole(least) <= -1 && Cells.whole(greatest) >= -1);

    try (BatchReader reader =
        table.read(table.chunks(Long.MAX_VALUE).get(0), scan, TableFiles.CONF)) {
      Batch batch = requireNonNull(reader.next());
      assertThat(reader.position()).isEqualTo(2048);
      assertThat(wholes(batch)).isEqualTo(LongStream.range(-2048, 0).toArray());
      assertThat(reader.next()).isNull();
      assertThat(reader.passedOver(PassedOver.RULED_OUT)).isEqualTo(3 * 2048);
    }
  }

  @Test
  void sharesOneRowGroupEvenlyAndCountsBytesByRows() throws IOException, SQLException {
    File file = copy(byDuckDb("FROM range(200_000)"));
    TableFile table = TableFiles.inspect(file);
    List<Chunk> chunks = table.chunks(file.length() / 4);
    assertThat(chunks).hasSize(4);

    try (BatchReader reader =
        table.read(chunks.get(2), TableFiles.everything(table), TableFiles.CONF)) {
      long[] values = wholes(requireNonNull(reader.next()));
      assertThat(values[0]).isEqualTo(reader.position()).isBetween(99_990L, 100_010L);
      assertThat(values.length * file.length() / reader.consumed()).isBetween(199_000L, 201_000L);
    }
  }

  @Test
  void aChangedByteOrACutIsFoundOrHarmless() throws IOException, SQLException {
    File file =
        copy(byDuckDb("SELECT i, [i % 3, NULL] AS l, 'v' || i % 5 AS s FROM range(200) t(i)"));
    List<String> rows = TableFiles.read(file, Long.MAX_VALUE);
    byte[] whole = Files.readAllBytes(file.toPath());
    int pagesEnd = whole.length - 8 - Words.intAt(whole, whole.length - 8);
    int found = 0;
    for (int at = 0; at < whole.length; at++) {
      byte[] bytes = at % 10 == 0 ? Arrays.copyOf(whole, at + 1) : whole.clone();
      bytes[at] ^= (byte) (1 << at % 8);
      Files.write(file.toPath(), bytes);
      try {
        // A footer has no checksum, so there a change may give another name or type.
        assertThat(TableFiles.read(file, Long.MAX_VALUE).equals(rows) || at >= pagesEnd)
            .as("byte %d", at)
            .isTrue();
      } catch (BadRow e) {
        assertThat(e.file()).isEqualTo(file.getPath());
        assertThat(e.content()).isNull();
        found++;
      }
    }
    assertThat(found).isGreaterThan(pagesEnd);
  }

  @Test
  void neverFetchesAnUnwantedColumn() throws IOException, SQLException {
    File file = copy(byDuckDb("SELECT 'first' AS a, 7 AS b"));
    byte[] bytes = Files.readAllBytes(file.toPath());
    Arrays.fill(bytes, 4, 20, (byte) -1);
    Files.write(file.toPath(), bytes);
    TableFile table = TableFiles.inspect(file);
    Scan second = new Scan(List.of(1), Scan.RangeTest.ANY);

    try (BatchReader reader =
        table.read(table.chunks(Long.MAX_VALUE).get(0), second, TableFiles.CONF)) {
      assertThat(wholes(requireNonNull(reader.next()))).containsExactly(7);
    }
  }

  private static long[] wholes(Batch batch) {
    return Arrays.copyOf(
        ((LongVector) new Gather().flat(batch.columns[0], batch.size)).values, batch.size);
  }

  static Stream<Object[]> unfit() {
    Type map =
        Type.nested(
            Kind.MAP, List.of(new Column("key", INT, true), new Column("value", INT, true)));
    return Stream.of(
        new Object[] {INT, "060000000001"},
        new Object[] {Type.time(Kind.TIMESTAMP, 0, true), "090000000000000001"},
        new Object[] {Type.sized(Kind.UNSIGNED, 64), "0a000000000000000001"},
        new Object[] {Type.decimal(2, 0), "0264"},
        new Object[] {Type.sized(Kind.UNSIGNED, 8), "02ff"},
        new Object[] {Type.TEXT, "02e9"},
        new Object[] {Type.DATE, "00"},
        new Object[] {map, "030000"});
  }

  @ParameterizedTest
  @MethodSource("unfit")
  void namesTheColumnOfAValueThatDoesNotFit(Type type, String row) {
    WriterFactory layout =
        TableFiles.layout(new TableSchema(List.of(new Column("odd", type, false))), "none");

    assertThatExceptionOfType(UnfitValue.class)
        .isThrownBy(() -> TableFiles.write(layout, List.of(row), 0, new File(folder, "out")))
        .withMessageContaining("'odd'");
  }

  @Test
  void refusesWhatParquetLacks() {
    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> TableFiles.layout(TableSchema.ofText(List.of("a")), "bzip2"))
        .withMessageContaining("snappy, gzip, zstd, lz4 or none");
    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> TableFiles.layout(TableSchema.ofText(List.of("a", "a")), "none"))
        .withMessageContaining("'a' twice");
  }

  private File byDuckDb(String select) throws SQLException {
    File file = new File(folder, "theirs.parquet");
    TableFiles.duckDb("COPY (%s) TO '%s' (ROW_GROUP_SIZE 2048)".formatted(select, file));
    return file;
  }

  private File copy(File theirs) throws IOException {
    File file = new File(folder, "ours.parquet");
    WriterFactory layout = TableFiles.layout(TableFiles.inspect(theirs).schema(), "snappy");
    TableFiles.write(layout, TableFiles.read(theirs, Long.MAX_VALUE), 1 << 26, file);
    return file;
  }
}
