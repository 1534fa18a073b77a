package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.format.Parquet;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables in and out of a typed join. */
class TableSinkTest extends InWorkspace {
  private static final Instant TIME = Instant.parse("2026-03-04T10:30:00.123456Z");

  enum Colour {
    RED
  }

  record Everything(
      int k,
      String text,
      Long whole,
      double real,
      boolean flag,
      BigDecimal exact,
      LocalDate day,
      Instant time,
      Colour colour) {}

  private static <T> List<T> all(Source<T> source) {
    List<T> records = new ArrayList<>();
    Join.cogroup(source)
        .<T>writeTo(Sink.collect(records), (rows, out) -> rows.get(source).forEach(out))
        .run();
    return records;
  }

  @ParameterizedTest
  @EnumSource
  void recordsComeBackFromEveryFormat(FileFormat format) {
    List<Everything> written =
        List.of(
            new Everything(
                1,
                "a, \"b\"\nc",
                Long.MIN_VALUE,
                0.1,
                true,
                new BigDecimal("-12.5"),
                LocalDate.of(1500, 2, 28),
                TIME,
                Colour.RED),
            new Everything(2, null, null, -1e300, false, null, null, null, null));
    Source<Everything> records =
        Source.of("records", written).key(KeyExtractor.ofInt(Everything::k));
    Path out = work.fresh();

    Join.semi(records, Source.of("keys", List.of(1, 2)).key(KeyExtractor.ofInt(k -> k)))
        .select(row -> row.get(records))
        .writeTo(Sink.table(TableSink.folder(out).format(format), Everything.class))
        .run();

    assertThat(all(Source.table("back", Table.at(out).key("k").format(format))))
        .map(
            row ->
                new Everything(
                    row.getInt("K"),
                    row.getString("text"),
                    row.getLong("whole"),
                    row.getDouble("real"),
                    row.getBoolean("flag"),
                    row.isNull("exact") ? null : row.getDecimal("exact").stripTrailingZeros(),
                    row.getDate("day"),
                    row.getInstant("time"),
                    row.isNull("9") ? null : Colour.valueOf(row.get("colour"))))
        .containsExactlyInAnyOrderElementsOf(written);
  }

  @Test
  void copiedColumnsAreNullWhereTheSideIsAbsentAndGetFreeNames() {
    Source<TableRow> left =
        Source.table("left", table("k,v\n1,\"a,b\"\n2,\\N\n3,c\n").nullToken("\\N"));
    Source<TableRow> right = Source.table("other", table("k;v\n1;x\n"));
    Path out = work.path("out.tsv");

    JoinReport report =
        Join.left(left, right)
            .where(row -> !row.get(left).get("v").equals("c"))
            .columnsOf(left)
            .columnsOf(right, "v")
            .column("null", Boolean.class, row -> row.get(left).isNull("v"))
            .writeTo(TableSink.file(out))
            .run();

    assertThat(Workspace.read(out).lines())
        .containsExactlyInAnyOrder("k\tv\tv_other\tnull", "1\ta,b\tx\tfalse", "2\t\t\ttrue");
    assertThat(report.outputRows()).isEqualTo(2);
  }

  @Test
  void writesPartitionsOfComputedColumns() {
    Source<TableRow> left =
        Source.table("left", table("k,day\n1,04.03.2026\n").dateFormat("dd.MM.yyyy"));
    Path out = work.fresh();

    Join.semi(left, Source.table("right", table("k\n1\n")))
        .column("year", Integer.class, row -> row.get(left).getDate("day").getYear())
        .columnsOf(left, "k")
        .writeTo(TableSink.folder(out).partitionBy("year"))
        .run();

    assertThat(Workspace.lines(new Path(out, "year=2026"), 0)).containsExactly("k", "1");
  }

  @Test
  void aTablesSchemaServesAParquetSink() throws Exception {
    Path typed = work.path("typed.parquet");
    Source<Instant> times = Source.of("times", List.of(TIME)).key(KeyExtractor.ofText(time -> "1"));
    Join.semi(times, Source.table("right", table("k\n1\n")))
        .column("k", row -> "1")
        .column("at time", Instant.class, row -> row.get(times))
        .decimal("sum", 5, 2, row -> BigDecimal.TEN)
        .writeTo(TableSink.file(typed))
        .run();
    Source<TableRow> table = Source.table("table", Table.at(typed).key("k"));
    Schema schema = table.schema(Schema.class, new Configuration());
    Path out = work.fresh();

    Join.semi(table, times)
        .<GenericRecord>select(
            row -> {
              GenericRecord copy = new GenericData.Record(schema);
              schema
                  .getFields()
                  .forEach(
                      field ->
                          copy.put(field.pos(), row.get(table).getObject("" + (field.pos() + 1))));
              return copy;
            })
        .writeTo(Parquet.sink(out, schema))
        .run();

    assertThat(all(Source.table("back", Table.at(out).key("k"))))
        .map(row -> List.of(row.getObject("at time"), row.getObject("sum")))
        .containsExactly(List.of(TIME, new BigDecimal("10.00")));
  }

  @Test
  void anEmptyCellIsANullKeyThroughGetString() {
    KeyExtractor<TableRow> key = KeyExtractor.ofText(row -> row.getString("k"));
    Source<TableRow> left = Source.table("left", table("k,v\n,a\n")).key(key);

    assertThat(
            Results.of(
                    Join.inner(left, Source.table("right", table("k,v\n,b\n")).key(key)),
                    Row::toString)
                .lines())
        .isEmpty();
  }
}
