package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tagjoin.format.Parquet;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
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

  record Line(String item, Optional<Integer> count) {}

  record Order(
      int k,
      List<Line> lines,
      Map<String, BigDecimal> sums,
      Line first,
      int[] marks,
      Set<Colour> colours,
      Instant at) {}

  @ParameterizedTest
  @EnumSource
  void writesListsMapsNestedRecordsAndNanoseconds(FileFormat format) {
    Line tea = new Line("tea", Optional.of(2));
    Instant fine = TIME.plusNanos(789);
    Source<Order> orders =
        Source.of(
                "orders",
                List.of(
                    new Order(
                        1,
                        Arrays.asList(tea, null),
                        Map.of("net", new BigDecimal("1.5")),
                        new Line("a", Optional.empty()),
                        new int[] {3, 4},
                        Set.of(Colour.RED),
                        fine),
                    new Order(2, List.of(), null, null, null, Set.of(), null)))
            .key(KeyExtractor.ofInt(Order::k));
    Path out = work.fresh();
    TableSink sink = TableSink.folder(out).format(format);
    Cogroup copy =
        Join.cogroup(orders)
            .writeTo(Sink.table(sink, Order.class), (rows, to) -> rows.get(orders).forEach(to));
    if (format == FileFormat.PARQUET || format == FileFormat.AVRO) {
      assertThatExceptionOfType(JoinException.class)
          .isThrownBy(copy::run)
          .withMessageContainingAll("'at'", "timeUnit(");
      sink.timeUnit(TimeUnit.NANOSECONDS);
    }
    copy.run();

    assertThat(all(Source.table("back", Table.at(out).key("k").format(format))))
        .map(
            row ->
                String.join(" ", row.values().subList(0, 6)).replaceFirst("1\\.50+", "1.5")
                    + " "
                    + row.getInstant("at"))
        .containsExactlyInAnyOrder(
            "1 [{\"item\":\"tea\",\"count\":2},null] {\"net\":1.5} {\"item\":\"a\",\"count\":null}"
                + " [3,4] [\"RED\"] "
                + fine,
            "2 []    [] null");
  }

  record Tree(List<Tree> branches) {}

  @Test
  void refusesARecordThatContainsItself() {
    assertThatExceptionOfType(InvalidJoinException.class)
        .isThrownBy(() -> Sink.table(TableSink.folder(work.fresh()), Tree.class))
        .withMessageContainingAll("'branches'", "cannot contain itself");
  }

  @Test
  void keyColumnsMeetByValueButAnExtractorByText() {
    Table typed = table("k,v\n7,a\n").columnType("k", "decimal(5,2)");
    Source<TableRow> prices = Source.table("prices", typed);
    Source<TableRow> spelled = Source.table("spelled", table("k\n7\n07.0\n7.00\n8\n"));
    Source<TableRow> extracted = spelled.copy().key(KeyExtractor.ofText(row -> row.getString("k")));
    TaskFunction<Row, String> key = row -> row.get(spelled).get("k");

    assertThat(
            Results.of(
                    Join.inner(spelled, prices).strategy(Strategy.PACKED).reducers(2).hotKey("7"),
                    key)
                .lines())
        .containsExactly("07.0", "7", "7.00");
    assertThat(Results.of(Join.inner(extracted, prices), key).lines()).containsExactly("7.00");
    List<String> groups = new ArrayList<>();
    Join.cogroup(prices, spelled)
        .<String>writeTo(
            Sink.collect(groups), (rows, out) -> out.accept((String) rows.key().get(0)))
        .run();
    assertThat(groups).containsExactlyInAnyOrder("7", "8");
    assertThatExceptionOfType(BadRowException.class)
        .isThrownBy(
            () ->
                Results.of(
                    Join.inner(Source.table("words", table("k\nx\n")), prices), Row::toString))
        .withMessageContaining("the key 'x' is not a number");
  }

  @Test
  void aSourceKeepsTheNamedColumnsAndItsKey() {
    assertThat(all(Source.table("some", table("k,a,b,c\n1,x,y,z\n"), "c", "A")))
        .map(row -> row.columns() + " " + row)
        .containsExactly("[c, a, k] [z, x, 1]");
  }

  @Test
  void aHandBuiltRowReadsTimesAsAFileDoes() {
    List<String> times =
        List.of("2026-03-04 10:30:00 UTC", "2026-03-04T12:30+02", "2026-03-04 11:30:00 +01:00");
    TableRow row = new TableRow(List.of("a", "b", "c"), times);
    assertThat(row.columns())
        .map(row::getInstant)
        .containsOnly(Instant.parse("2026-03-04T10:30:00Z"));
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
