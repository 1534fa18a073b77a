package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.DeltaTable.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.internal.step.PartitionCounts;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.DeltaLog;
import dev.tagjoin.testing.DeltaTable;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables that runs make and add to, as Kernel reads them. */
class DeltaWriteTest extends WithDelta {
  private static JsonNode statisticsOf(DeltaTable delta) {
    return parse(delta.actions("add").get(0).path("stats").asText());
  }

  private static JsonNode json(String text) {
    return parse(text.replace('\'', '"'));
  }

  @Test
  void aNewTableHasTheLowestProtocolAndEachTypeInItsNearest() throws SQLException {
    DeltaTable delta =
        create(
            duck(
                "SELECT 1::TINYINT a, 2::USMALLINT b, 3::UBIGINT c, 0.5::FLOAT d, true e,"
                    + " uuid '00000000-0000-0000-0000-000000000001' f, {x: [1, null]} g,"
                    + " MAP {'k': 1.5::DECIMAL(3,1)} h"));

    assertThat(delta.current("protocol"))
        .isEqualTo(json("{'minReaderVersion':1,'minWriterVersion':2}"));
    assertThat(delta.snapshot().getSchema().fields().subList(0, 6))
        .map(field -> field.getDataType().toString())
        .containsExactly("byte", "integer", "Decimal(20, 0)", "float", "boolean", "string");
    assertThat(delta.rows())
        .isEqualTo("1,2,3,0.5,true,00000000-0000-0000-0000-000000000001,{[1,null]},[1.5]");
  }

  @Test
  void namesWithSpacesBringColumnMappingAndLocalTimesTheirFeature() throws SQLException {
    DeltaTable mapped = create(duck("SELECT 1 \"a b\", {'c,d': 2} s, 'x' \"p=\""), "p=");
    assertThat(mapped.current("protocol"))
        .isEqualTo(json("{'minReaderVersion':2,'minWriterVersion':5}"));
    assertThat(mapped.rows()).isEqualTo("1,{2},x");
    assertThat(mapped.actions("add").toString()).doesNotContain("a b", "c,d", "p=");
    assertThat(mapped.snapshot().getTableProperties())
        .containsEntry("delta.columnMapping.maxColumnId", "4");

    DeltaTable local = create(duck("SELECT 1 k, [TIMESTAMP '2026-03-01 10:00:00'] t"));
    assertThat(local.rows()).isEqualTo("1,[1772359200000000]");
    assertThat(local.current("protocol").path("readerFeatures"))
        .isEqualTo(json("['timestampNtz']"));
  }

  @Test
  void refusesWhatNoDeltaTableCanBe() throws SQLException {
    Path folder = work.path("t");
    Map<String, Runnable> refused =
        Map.of(
            "no type time",
            copy(duck("SELECT 1 k, TIME '10:00:00' t")).writeTo(TableSink.delta(folder))::run,
            "a name of its own",
            copy("k,v,V 1,a,b").writeTo(TableSink.delta(folder))::run,
            "needs a column",
            copy("k 1").writeTo(TableSink.delta(folder).partitionBy("k"))::run,
            "cannot be partitioned",
            copy(duck("SELECT 1 k, [1] l")).writeTo(TableSink.delta(folder).partitionBy("l"))::run,
            "no buckets",
            copy("k 1").writeTo(TableSink.delta(folder).bucketBy("k", 2))::run,
            "microseconds",
            copy("k 1").writeTo(TableSink.delta(folder).timeUnit(TimeUnit.NANOSECONDS))::run,
            "written as Parquet",
            copy("k 1").writeTo(TableSink.delta(folder).format(FileFormat.ORC))::run,
            "is no Delta table",
            copy("k 1")
                    .writeTo(TableSink.delta(work.file("u/a.csv", "k\n").getParent()))
                    .overwriteAll()
                ::run);
    refused.forEach(
        (words, run) ->
            assertThatThrownBy(run::run)
                .isInstanceOf(InvalidJoinException.class)
                .hasMessageContaining(words));
    assertThat(Workspace.local(folder)).doesNotExist();
  }

  @Test
  void anOverwriteKeepsOrRefusesThePartitionsThatItDoesNotWrite() {
    DeltaTable delta = create("k,p 1,a 2,b 3,", "p");
    assertRefused(delta, copy("k,p 4,a").writeTo(delta.sink())::run, "exists already");
    assertRefused(delta, copy("k,p 4,a").writeTo(delta.sink()).overwrite()::run, "p=b");
    assertRefused(
        delta,
        copy("k,p 4,a").writeTo(delta.sink().partitionBy("k")).append()::run,
        "is partitioned by");

    JoinReport report =
        copy("P,K a,4 ,5 c,6")
            .writeTo(TableSink.folder(delta.folder()))
            .overwritePartitions()
            .run();

    assertThat(delta.rows()).isEqualTo("2,b 4,a 5,null 6,c");
    assertThat(report.partitions()).isEqualTo(new PartitionCounts(1, 2, 1, 0));
    copy("k,p").writeTo(delta.sink()).append().run();
    assertThat(delta.version()).isEqualTo(1);
    copy("k,p").writeTo(delta.sink()).overwriteAll().run();
    assertThat(delta.rows()).isEmpty();
    assertThat(read(delta.input().snapshot(0))).isEqualTo("k,p 1,a 2,b 3,");
  }

  @Test
  void partitionValuesAreSpelledAsTheProtocolSays() throws SQLException {
    DeltaTable delta =
        create(
            duck(
                "SELECT 1 k, '../a%2F \"é' s, TIMESTAMPTZ '1969-12-31 23:59:59.5Z' i,"
                    + " TIMESTAMP '2026-03-01 10:00:00' l, DATE '0001-01-01' d, 0.000::DECIMAL(20,9) n,"
                    + " true b, NULL::INT z"),
            "s",
            "i",
            "l",
            "d",
            "n",
            "b",
            "z");
    assertThat(delta.actions("add").get(0).path("partitionValues"))
        .isEqualTo(
            json(
                "{'s':'../a%2F \\\"é','i':'1969-12-31T23:59:59.500000Z',"
                    + "'l':'2026-03-01 10:00:00.000000','d':'0001-01-01','n':'0.000000000',"
                    + "'b':'true','z':null}"));
    assertThat(delta.rows()).contains("1,../a%2F \"é,-500000,");

    DeltaTable texts = create("k,p 1,a", "p");
    assertFails(
        texts,
        copy(duck("SELECT '2' k, '' p")).writeTo(texts.sink()).append()::run,
        BadRowException.class,
        "empty string");
  }

  @Test
  void aPartitionIsFoundUnderAnotherWritersSpellingButNotInAGuessedZone() throws SQLException {
    String rows = "SELECT %d k, TIMESTAMPTZ '2026-03-01 15:00:00Z' t";
    DeltaTable delta = create(duck(rows.formatted(1)), "t");
    ObjectNode file = (ObjectNode) delta.actions("add").get(0);
    file.putObject("partitionValues").put("t", "2026-03-01 10:00:00");
    delta.commit("add", file);
    TableJoin replace = copy(duck(rows.formatted(2))).writeTo(delta.sink()).overwritePartitions();

    assertRefused(delta, replace::run, "in which zone");
    replace.timeZone(ZoneId.of("America/New_York")).run();

    assertThat(read(delta.folder())).isEqualTo("k,t 2,2026-03-01T15:00:00Z");
  }

  @Test
  void statisticsHoldEveryValueThoughTheyAreCutShort() throws SQLException {
    DeltaTable delta =
        create(
            duck(
                "FROM (VALUES (repeat('🌼', 40), TIMESTAMPTZ '1969-12-31 23:59:59.9995Z', 0.1::FLOAT,"
                    + " 'nan'::DOUBLE, {a: 1}, [1], 123456789012345678901.5, DATE '12026-01-01'),"
                    + " (repeat('a', 40), TIMESTAMPTZ '2026-03-01 10:00:00.0001Z', NULL, 1, NULL, NULL,"
                    + " 0, DATE '2026-01-01')) v(s, t, f, nan, o, l, n, far)"));
    JsonNode statistics = statisticsOf(delta);

    assertThat(statistics.path("numRecords").asInt()).isEqualTo(2);
    assertThat(statistics.path("nullCount"))
        .isEqualTo(json("{'s':0,'t':0,'f':1,'nan':0,'o':{'a':1},'n':0,'far':0}"));
    assertThat(statistics.path("minValues"))
        .isEqualTo(
            json(
                "{'s':'%s','t':'1969-12-31T23:59:59.999Z','f':0.10000000149011612,'o':{'a':1},'n':0.0}"
                    .formatted("a".repeat(32))));
    assertThat(statistics.at("/maxValues/s").asText())
        .isEqualTo("🌼".repeat(32) + Character.toString(Character.MAX_CODE_POINT));
    assertThat(statistics.at("/maxValues/t").asText()).isEqualTo("2026-03-01T10:00:00.001Z");
    assertThat(delta.actions("add").get(0).path("stats").asText())
        .contains("123456789012345678901.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "delta.dataSkippingNumIndexedCols | 2 | {'k':0,'s':{'a':0}}",
        "delta.dataSkippingStatsColumns | V, s.`b.c` | {'s':{'b.c':0},'v':0}"
      })
  void statisticsAreOfTheColumnsThatTheTableChooses(String property, String value, String counts)
      throws SQLException {
    Table rows = duck("SELECT 0 p, 1 k, {a: 1, 'b.c': 2} s, 3 v");
    DeltaTable delta = create(rows, "p").set(property, value);
    copy(rows).writeTo(delta.sink()).append().run();
    assertThat(statisticsOf(delta).path("nullCount")).isEqualTo(json(counts));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "NULL 'k k', {a: 1} s, [{a: 1}] l, 'ab' v | 'k k' cannot be written",
        "1 'k k', {a: NULL::INT} s, [{a: 1}] l, 'ab' v | 's.a'",
        "1 'k k', NULL::STRUCT(a INT) s, [{a: 1}] l, 'ab' v | 's'",
        "1 'k k', {a: 1} s, [{a: 1}, {a: NULL}] l, 'ab' v | 'l.element.a'",
        "1 'k k', {a: 1} s, [{a: 1}] l, 'abc' v | longer than the 2 characters"
      })
  void aValueThatTheTableForbidsIsNamedAsTheUserKnowsIt(String values, String words)
      throws SQLException {
    Table good = duck("SELECT 1 \"k k\", {a: 1} s, [{a: 1}, NULL] l, 'éé' v");
    DeltaTable delta = create(good);
    for (String field :
        List.of("/fields/0", "/fields/1/type/fields/0", "/fields/2/type/elementType/fields/0")) {
      delta.alter(field, own -> own.put("nullable", false));
    }
    delta.alter("/fields/3/metadata", own -> own.put("__CHAR_VARCHAR_TYPE_STRING", "varchar(2)"));

    copy(good).writeTo(delta.sink()).append().run();
    assertFails(
        delta,
        copy(duck("SELECT " + values.replace("'k k'", "\"k k\""))).writeTo(delta.sink()).append()
            ::run,
        BadRowException.class,
        words);
  }

  @Test
  void aLengthInsideAStructIsRefused() throws SQLException {
    Table rows = duck("SELECT 1 k, {a: 'x'} s");
    DeltaTable delta = create(rows);
    delta.alter(
        "/fields/1/type/fields/0/metadata",
        own -> own.put("__CHAR_VARCHAR_TYPE_STRING", "varchar(2)"));
    assertRefused(delta, copy(rows).writeTo(delta.sink()).append()::run, "limits the length");
  }

  @Test
  void aDemandThatCannotBeMetIsRefusedByItsName() {
    Map<String, Consumer<DeltaTable>> demands =
        Map.of(
            "CHECK constraint 'positive'",
            delta -> delta.set("delta.constraints.positive", "k > 0"),
            "feature 'madeUp'",
            delta -> delta.enable("madeUp"),
            "feature 'icebergCompatV2'",
            delta -> delta.enable("icebergCompatV2"),
            "version 8",
            delta -> delta.commit("protocol", delta.current("protocol").put("minWriterVersion", 8)),
            "invariant on the column 'v'",
            delta -> delta.alter("/fields/1/metadata", own -> own.put("delta.invariants", "{}")),
            "generated column 'v'",
            delta ->
                delta.alter(
                    "/fields/1/metadata", own -> own.put("delta.generationExpression", "k")),
            "identity column 'k'",
            delta -> delta.alter("/fields/0/metadata", own -> own.put("delta.identity.start", 1)),
            "'v' as void",
            delta -> delta.alter("/fields/1", own -> own.put("type", "void")),
            "delta.universalFormat",
            delta -> delta.set("delta.universalFormat.enabledFormats", "hudi"));
    demands.forEach(
        (words, demand) -> {
          DeltaTable delta = fresh();
          DeltaLog.create(delta.folder(), "k string", "v string");
          demand.accept(delta);
          assertRefused(delta, copy("k,v 1,a").writeTo(delta.sink()).append()::run, words);
        });
  }

  @Test
  void appendOnlyAndAChangeFeedAllowWhatTheyCan() {
    DeltaTable delta = create("k,p 1,a", "p").set("delta.appendOnly", "true");
    copy("k,p 2,b").writeTo(delta.sink()).append().run();
    assertRefused(delta, copy("k,p 3,a").writeTo(delta.sink()).overwriteAll()::run, "appendOnly");
    assertRefused(delta, apply(delta, "k,p,op 1,a,D")::run, "appendOnly");

    delta.set("delta.appendOnly", "false").set("delta.enableChangeDataFeed", "true");
    assertRefused(delta, apply(delta, "k,p,op 1,a,D")::run, "enableChangeDataFeed");
    assertRefused(
        delta, copy("k,p 1,a").writeTo(delta.sink()).overwriteWhere("k=1")::run, "ChangeDataFeed");
    assertRefused(
        delta,
        copy("k,p,_change_type 1,a,insert").writeTo(delta.sink().mergeSchema()).append()::run,
        "'_change_type'");
    copy("k,p 3,a").writeTo(delta.sink()).overwriteWhere("p=a").run();
    assertThat(delta.rows()).isEqualTo("2,b 3,a");
  }

  @Test
  void theLibrarysObjectsGoIntoATable() {
    record Sale(long id, String shop) {}
    DeltaTable delta = fresh();
    Source<TableRow> left = Source.table("left", table("k,shop\n1,a\n2,b\n"));
    Source<TableRow> right = Source.table("right", table("k\n1\n2\n"));

    Join.inner(left, right)
        .select(row -> new Sale(Long.parseLong(row.get(left).getString("k")), "own"))
        .writeTo(Sink.table(delta.sink().partitionBy("shop"), Sale.class))
        .run();
    Join.inner(left, right)
        .column("id", row -> "3")
        .columnsOf(left, "shop")
        .writeTo(delta.sink())
        .append()
        .run();

    assertThat(delta.rows()).isEqualTo("1,own 2,own 3,a 3,b");
  }
}
