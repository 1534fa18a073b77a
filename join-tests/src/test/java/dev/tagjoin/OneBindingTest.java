package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.WithLakes;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A {@link Join} of tables follows the rules of a {@link TableJoin} on the same tables. */
class OneBindingTest extends WithLakes {
  private static final String NO_KEYS = "k\n";

  private Source<TableRow> source(String name, String content) {
    return Source.table(name, table(content));
  }

  /** Copies a table through both builders, and returns the columns and rows that both wrote. */
  private String copiedAlike(Table table, FileFormat format) {
    Path expected = work.fresh();
    TableJoin.of(JoinType.ANTI, table, table(NO_KEYS))
        .writeTo(TableSink.file(expected).format(format))
        .run();
    Source<TableRow> rows = Source.table("rows", table);
    Path found = work.fresh();
    Join.anti(rows, source("none", NO_KEYS))
        .columnsOf(rows)
        .writeTo(TableSink.file(found).format(format))
        .run();
    assertThat(contentOf(found, format)).isEqualTo(contentOf(expected, format));
    return contentOf(found, format);
  }

  private String contentOf(Path file, FileFormat format) {
    if (format == FileFormat.CSV) {
      return Workspace.read(file);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    copy(Table.at(file).format(format))
        .writeTo(TableSink.stream(out).format(FileFormat.JSONL))
        .run();
    return out.toString(UTF_8)
        + Table.at(file).format(format).describe(new Configuration()).columns().stream()
            .map(column -> column.type())
            .toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void wideTimestampsGetTheSameUnit(FileFormat format) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message m { required int32 k; optional int96 at; }");
    Path in = work.path("in.parquet");
    try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(in).withType(schema).build()) {
      writer.write(
          new SimpleGroup(schema).append("k", 1).append("at", new NanoTime(2_440_589, 1000)));
    }

    assertThat(copiedAlike(Table.at(in).key("k"), format)).contains("1970-01-02T00:00:00.000001");
  }

  @Test
  void aNullTokenIsNullInTextButStaysInAStoredString() throws SQLException {
    Path stored = work.path("in.parquet");
    parquet(stored, "SELECT 1 AS k, 'NA' AS v", "");

    assertThat(copiedAlike(table("k,v\n1,NA\n").nullToken("NA"), FileFormat.PARQUET))
        .contains("\"v\":null");
    assertThat(copiedAlike(Table.at(stored).key("k").nullToken("NA"), FileFormat.PARQUET))
        .contains("\"v\":\"NA\"");
  }

  @Test
  void aKeptRowOfSeparatorsLeavesAsItCame() {
    assertThat(copiedAlike(table("k,v\n,\n").keepEmptyRows(), FileFormat.CSV))
        .isEqualTo("k,v\n,\n");
  }

  @Test
  void bothWarnOfTimesWithoutAZone() {
    Table local = table("k\n2026-01-01T00:00:00\n").columnType("k", "timestamp");
    Table zoned = table("k\n2026-01-01T00:00:00Z\n");
    JoinReport objects =
        Results.of(Join.inner(Source.table("left", local), Source.table("right", zoned)), row -> 1)
            .report();

    for (JoinReport report : List.of(objects, report(TableJoin.of(JoinType.INNER, local, zoned)))) {
      assertThat(report.outputRows()).isOne();
      assertThat(report.toString()).contains("Times without a zone in 'k' of left");
    }
  }

  @Test
  void bothRefuseKeysOfDifferentWidthsAndHotKeysInTheSameWords() {
    Table one = table("k,v\n1,2\n");
    Table two = Table.at(work.file("k,v\n1,2\n")).key("k", "v");
    String widths = "the same number of key columns";
    String parts = "The hot key 1, 2 needs 1 part";

    assertThatThrownBy(() -> text(TableJoin.of(JoinType.INNER, one, two)))
        .hasMessageContaining(widths);
    assertThatThrownBy(
            () -> Results.of(Join.inner(Source.table("a", one), Source.table("b", two)), row -> 1))
        .hasMessageContaining(widths);
    assertThatThrownBy(() -> text(TableJoin.of(JoinType.INNER, one, one.copy()).hotKey(1, 2)))
        .hasMessageContaining(parts);
    assertThatThrownBy(
            () ->
                Results.of(
                    Join.inner(Source.table("a", one), Source.table("b", one)).hotKey(1, 2),
                    row -> 1))
        .hasMessageContaining(parts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"7, NULL | [7]=2 [null]=1 [null]=1", "'a', '', NULL | []=2 [a]=2 [null]=1 [null]=1"})
  void aCogroupShowsKeyColumnsAsText(String keys, String groups) throws SQLException {
    Path in = work.path("in.parquet");
    parquet(in, "SELECT unnest([" + keys + "]) AS k, 5 AS v", "");
    Source<TableRow> left = Source.table("left", Table.at(in).key("k"));
    Source<TableRow> right = Source.table("right", Table.at(in).key("k"));
    List<String> seen = new ArrayList<>();

    Join.cogroup(left, right)
        .<String>writeTo(
            Sink.collect(seen),
            (rows, out) -> {
              int count = 0;
              for (TableRow row : Iterables.concat(rows.get(left), rows.get(right))) {
                count += row.getInt("v") / 5;
              }
              assertThat(rows.key()).allMatch(part -> part == null || part instanceof String);
              out.accept(rows.key() + "=" + count);
            })
        .run();

    assertThat(seen).containsExactlyInAnyOrder(groups.split(" "));
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void aRowOfNullsIsNotAnAbsentRow(Strategy strategy) {
    Source<TableRow> left = Source.table("left", table("k,v\n,\n").keepEmptyRows());
    Source<TableRow> right = source("right", "k\n1\n");

    assertThat(
            Results.of(
                    Join.full(left, right).strategy(strategy),
                    row -> row.find(left) + " " + row.find(right))
                .lines())
        .containsExactly("Optional.empty Optional[[1]]", "Optional[[, ]] Optional.empty");
  }

  @Test
  void storedBucketsServeUnlessTheSinkCannotTakeRowsBack() {
    Table text = table(rows(900, row -> row % 17 == 1 ? "" : row * 7 % 300)).columnType("k", "int");
    Path stored = work.fresh();
    TableJoin.of(JoinType.ANTI, text, table(NO_KEYS))
        .writeTo(TableSink.iceberg(stored).bucketBy("k", 4))
        .run();
    Function<Table, Join> join =
        table ->
            Join.full(
                    Source.table("left", table).filter(row -> row.getInt("v") % 5 > 0),
                    Source.table("right", table.copy().where("k<100")))
                .memory(300);
    Table bucketed = Table.at(stored).key("k");

    Results.Done done = Results.of(join.apply(bucketed), Row::toString);

    assertThat(done.report().plan().toString()).contains("Plan: bucketed");
    assertThat(done.report().shuffleBytes()).isZero();
    assertThat(done.lines()).isEqualTo(Results.of(join.apply(text), Row::toString).lines());
    assertThat(
            join.apply(bucketed)
                .select(row -> Map.entry("", ""))
                .writeTo(Sink.<String, String>format(NullOutputFormat::new))
                .explain(new Configuration())
                .toString())
        .contains("Plan: packed", "the sink could not take rows back");
  }

  @Test
  void aFilterDropsARowBeforeItsKeyIsBad() {
    Source<TableRow> left =
        source("left", "k,v\nx,drop\n1,a\ny,b\n,c\n2,d\n")
            .filter(row -> !row.get("v").equals("drop"));
    Source<TableRow> right = Source.table("right", table("k\n1\n2\n").columnType("k", "int"));

    Results.Done done =
        Results.of(
            Join.inner(left, right).skipBadRows(),
            row -> row.get(left).get("v") + row.get(right).get("k"));

    assertThat(done.lines()).containsExactly("a1", "d2");
    JoinReport.Input counts = done.report().inputs().get("left");
    assertThat(List.of(counts.filtered(), counts.rejected(), counts.nullKey())).containsOnly(1L);
  }

  @Test
  void copiedAndComputedColumnsStaySideBySide() {
    Source<TableRow> left = source("left", rows(5000, row -> row));
    Path out = work.fresh();

    // The long values fill several batches of the result within one batch of the join.
    Join.anti(left, source("none", NO_KEYS))
        .where(row -> row.get(left).getInt("v") % 3 != 0)
        .column("twice", row -> (row.get(left).get("v") + " ").repeat(100))
        .columnsOf(left, "v")
        .writeTo(TableSink.folder(out))
        .run();

    assertThat(Workspace.lines(out, 1))
        .hasSize(3333)
        .allMatch(
            line -> line.contains(line.substring(line.indexOf(',') + 1).concat(" ").repeat(100)));
  }

  @Test
  void aFailingColumnNamesItsKey() {
    Source<TableRow> left = source("left", rows(300, row -> "k" + row));

    assertThatExceptionOfType(JoinException.class)
        .isThrownBy(
            Join.anti(left, source("none", NO_KEYS))
                    .column("share", Integer.class, row -> 1 / (row.get(left).getInt("v") - 200))
                    .writeTo(TableSink.folder(work.fresh()))
                ::run)
        .withMessageContaining("at the key 'k200'");
  }

  @Test
  void aRowOutlivesItsBatchAndIsSerializedAlone() throws IOException {
    Source<TableRow> left = source("left", rows(9000, row -> "key of row " + row));
    List<TableRow> kept = new ArrayList<>();
    List<TableRow> collected = new ArrayList<>();

    // The task's copy of the list holds every row that came before.
    Join.anti(left, source("none", NO_KEYS))
        .strategy(Strategy.BROADCAST)
        .where(row -> kept.add(row.get(left)) && kept.size() == 9000)
        .select(row -> kept.get(70))
        .writeTo(Sink.collect(collected))
        .run();

    assertThat(collected).map(TableRow::values).containsExactly(List.of("key of row 70", "70"));
    assertThat(new String(Shipping.toBytes(collected.get(0)), UTF_8)).doesNotContain("row 71");
  }
}
