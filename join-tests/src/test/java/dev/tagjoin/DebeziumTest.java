package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.BaseEncoding;
import dev.tagjoin.option.Feed;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Feeding;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms of Debezium's events, their types and their faults. */
class DebeziumTest extends Feeding {
  private static final String TYPED =
      "SELECT 1 k, DATE '2020-01-01' d, TIMESTAMP '2020-01-01' t, 1.50::DECIMAL(9,2) p, TIME '01:00' c";

  private static String decimal(int scale) {
    return "{'field':'p','type':'bytes','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'%d','connect.decimal.precision':'9'}}"
        .formatted(scale);
  }

  private static String update(int lsn, String after) {
    return event("u", lsn, "null", after);
  }

  private static void assertInvalid(TableApply run, String... words) {
    assertThatThrownBy(() -> text(run))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'lsn':9                                     | 'lsn':256",
        "'file':'bin.000009','pos':900,'row':1       | 'file':'bin.000010','pos':4,'row':0",
        "'file':'bin.999999','pos':900,'row':1       | 'file':'bin.1000000','pos':4,'row':0",
        "'file':'b','pos':4,'row':9                  | 'file':'b','pos':4,'row':10",
        "'commit_lsn':'0a:01','change_lsn':'0a:09'   | 'commit_lsn':'0b:00','change_lsn':'09:00'",
        "'commit_lsn':'0a','change_lsn':'0a','event_serial_no':1 | 'commit_lsn':'0a','change_lsn':'0a','event_serial_no':2",
        "'scn':'999'                                 | 'scn':'1000'",
        "'scn':'5','txSeq':1                         | 'scn':'5','txSeq':2"
      })
  void eachConnectorsPositionOrdersItsEvents(String earlier, String later) {
    TableApply run =
        apply(
            work.file("k,v\n"),
            event("u", later, "null", "{'k':1,'v':'later'}"),
            event("u", earlier, "null", "{'k':1,'v':'earlier'}"),
            event("u", earlier, "null", "{'k':2,'v':'later'}"),
            event("r", earlier, "null", "{'k':2,'v':'snapshot'}"));
    assertThat(lines(run)).containsExactly("k,v", "1,later", "2,later");
  }

  @Test
  void differentEventsAtOnePositionNeedTheOrderOfTheInput() {
    TableApply run =
        apply(work.file("k,v\n"), update(1, "{'k':1,'v':'z'}"), update(1, "{'k':1,'v':'a'}"));
    assertThatThrownBy(() -> text(run))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("orderChangesByInput()");
    assertThat(lines(run.orderChangesByInput())).containsExactly("k,v", "1,a");
  }

  // MySQL gives all statements of a compressed transaction one position.
  @ParameterizedTest
  @ValueSource(strings = {"'file':'b','pos':4,'row':0", "'scn':'5'"})
  void aDeleteTiesWhereSeveralChangesCanShareAPosition(String position) {
    for (String op : List.of("c", "u")) {
      TableApply run =
          apply(
              work.file("k,v\n"),
              event(op, position, "null", "{'k':1,'v':'a'}"),
              event("d", position, "{'k':1}", "null"));
      assertThatThrownBy(() -> text(run))
          .isInstanceOf(CheckFailedException.class)
          .hasMessageContaining("orderChangesByInput()");
      assertThat(lines(run.orderChangesByInput())).containsExactly("k,v");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"'lsn':5", "'file':'b','pos':4,'row':0", "'scn':'5'"})
  void aChangedKeyKeepsItsLongValueAlsoIfItsInsertIsReadFirst(String position) {
    TableApply run =
        apply(
            work.file("k,v\n1,long\n"),
            event("c", position, "null", "{'k':2,'v':'" + UNAVAILABLE + "'}"),
            event("d", position, "{'k':1}", "null"));
    assertThat(lines(run)).containsExactly("k,v", "2,long");
  }

  @Test
  void valuesFollowTheSchemaOfTheirOwnLine() {
    String others =
        "{'field':'k','type':'int32'},{'field':'t','type':'int64','name':'io.debezium.time.MicroTimestamp'},"
            + "{'field':'z','type':'string','name':'io.debezium.time.ZonedTimestamp'},"
            + "{'field':'days','type':'array','items':{'type':'int32','name':'io.debezium.time.Date'}},"
            + "{'field':'any','type':'struct','name':'io.debezium.data.VariableScaleDecimal'},";
    TableApply run =
        apply(
            work.fresh(),
            wrapped(
                others + decimal(2),
                update(
                    1,
                    "{'k':1,'t':-1,'z':'2026-03-01T12:00:00+01:00','days':[1,null],'any':{'scale':3,'value':'BNI='},'p':'/w=='}")),
            wrapped(
                others + decimal(4),
                update(2, "{'k':2,'t':null,'z':null,'days':null,'any':null,'p':'/w=='}")),
            "{'schema':null,'payload':null}");
    assertThat(lines(run.create()))
        .containsExactly(
            "k,t,z,days,any,p",
            "1,1969-12-31T23:59:59.999999,2026-03-01T11:00:00Z,\"[\"\"1970-01-02\"\",null]\",1.234,-0.0100",
            "2,,,,,-0.0001");
  }

  @Test
  void withoutASchemaNoUnitAndNoScaleIsGuessed() throws SQLException {
    Path typed = parquet(TYPED);
    Path text = work.file("k,d,t,p,c\n1,2020-01-01,2020-01-01T00:00:00,1.50,\n");
    List<String> events = List.of(update(1, "{'k':1,'d':2,'t':1500,'p':'BNI=','c':null}"));
    for (Path table : List.of(typed, text)) {
      assertInvalid(apply(table, feed(events)), "'t'", "t=epoch-us");
      assertInvalid(
          apply(table, feed(events).columnType("t", "epoch-ms")), "'p'", "base64-decimal(");
      TableApply named =
          apply(table, feed(events))
              .columnType("t", "epoch-ms")
              .columnType("p", "base64-decimal(9,2)")
              .timeZone(ZoneId.of("Asia/Tokyo"));
      assertThat(lines(named))
          .containsExactly("k,d,t,p,c", "1,1970-01-03,1970-01-01T00:00:01.500,12.34,");
    }
    String rest = "{'k':1,'d':null,'t':null,";
    assertInvalid(apply(typed, update(1, rest + "'p':'1234','c':null}")), "Base64");
    assertThat(
            lines(
                apply(typed, update(1, rest + "'p':'12.30','c':60000000}"))
                    .columnType("c", "epoch-us")))
        .contains("1,,,12.30,00:01:00");
  }

  @Test
  void everySpellingOfThePlaceholderKeepsItsValue() throws SQLException {
    Path table = parquet("SELECT 1 k, 'ab'::BLOB b, ['x'] texts, [7] ints");
    byte[] bytes = UNAVAILABLE.getBytes(UTF_8);
    String after =
        "{'k':1,'b':'%s','texts':['%s'],'ints':%s}"
            .formatted(BaseEncoding.base64().encode(bytes), UNAVAILABLE, Arrays.toString(bytes));
    assertThat(lines(apply(table, update(1, after)))).contains("1,YWI=,\"[\"\"x\"\"]\",[7]");
    assertThatThrownBy(() -> text(apply(table, update(1, after.replace("'k':1", "'k':2")))))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("'2'", "marked as unchanged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop", "public", "orders"})
  void anotherTableShowsAlsoIfItsSourceLooksAlike(String part) {
    String source =
        "'version':'3.4','connector':'postgresql','name':'n','ts_ms':%1$d,'snapshot':'false',"
            + "'db':'shop','sequence':null,'ts_us':1,'ts_ns':1,'schema':'public','table':'orders',"
            + "'txId':7,'lsn':%1$d,'xmin':null,'origin':null,'origin_lsn':null,'a':1,'b':2,'c':3";
    List<String> events = new ArrayList<>();
    for (int lsn = 1000; lsn < 4000; lsn++) {
      String own = lsn == 3900 ? source.replace(part, "z" + part.substring(1)) : source;
      events.add(event("c", own.formatted(lsn), "null", "{'k':" + lsn + "}"));
    }
    assertInvalid(apply(work.file("k\n"), feed(events)), "several tables", "z" + part.substring(1));
  }

  @Test
  void aFilterChoosesOneOfSeveralTables() {
    Path table = work.file("k,v\n");
    List<String> events =
        List.of(
            update(1, "{'k':1,'v':'a'}"),
            event("c", "'table':'u','lsn':2", "null", "{'other':true}"),
            event("t", "'table':'u','lsn':3", "null", "null"),
            event("m", "'table':'','lsn':4", "null", "null"),
            "null");
    assertInvalid(apply(table, feed(events.subList(0, 2))), "several tables", "source.table=t");
    assertThat(lines(apply(table, feed(events)).where("source.table=t")))
        .containsExactly("k,v", "1,a");
    JoinReport done = report(apply(table, feed(events).where("source.table=t")));
    assertThat(done.inputs().get("right").filtered()).isEqualTo(2);
    assertThat(done.applied().orElseThrow().passedOver()).isEqualTo(2);
    assertInvalid(
        apply(table, feed(events.subList(0, 1)).where("v=a")), "a delete need have no value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'ts_ms':1}                                                      | no event",
        "[1]                                                              | not one whole JSON object",
        "{'op':'x','after':{'k':2,'v':1},'source':{'table':'t','lsn':2}}  | its op 'x'",
        "{'op':'u','after':null,'source':{'table':'t','lsn':2}}           | no row in 'after'",
        "{'op':'d','before':{'k':null},'source':{'table':'t','lsn':2}}    | does not have the key",
        "{'op':'u','after':{'k':2,'v':1},'source':{'table':'t'}}          | no 'lsn'"
      })
  void aLineThatIsNoEventIsABadRow(String line, String words) {
    Path table = work.file("t.csv", "k,v\n9,z\n");
    TableApply run =
        apply(table, update(1, "{'k':1,'v':'a'}"), line)
            .writeTo(TableSink.folder(table))
            .overwrite();
    assertUnfit(run, "line 2", words);
    assertThat(run.skipBadRows().run().inputs().get("right").rejected()).isEqualTo(1);
    assertThat(rowsOf(table)).containsExactly("k,v", "1,a", "9,z");
  }

  @Test
  void aBadRowOfTheTableItselfIsNeverSkippedInPlace() {
    Path table = work.file("t.csv", "k,v\n1,a\n2,b,c\n");
    assertUnfit(inPlace(table, "k,v\n1,z\n").skipBadRows(), "left", "line 3");
    assertThat(Workspace.read(table)).isEqualTo("k,v\n1,a\n2,b,c\n");
  }

  @Test
  void aFieldThatTheTableLacksIsRefusedUnlessItIsIgnoredOrPaired() {
    Path table = work.file("k,v\n");
    String event = update(7, "{'k':1,'v':'a','w':'b','none':null}");
    assertInvalid(apply(table, event), "the field w", "mergeSchema()", "ignore(");
    assertThat(lines(apply(table, event).ignore("w"))).containsExactly("k,v", "1,a");
    assertThat(lines(apply(table, event).pair("v", "w").ignore("v"))).containsExactly("k,v", "1,b");
  }

  @Test
  void aTableThatKeepsThePositionDropsStaleEvents() {
    TableApply run =
        apply(
                work.file("k,v,lsn\n1,new,50\n2,old,1\n"),
                update(7, "{'k':1,'v':'a'}"),
                update(8, "{'k':2,'v':'b'}"))
            .pair("lsn", "source.lsn")
            .orderChangesBy("source.lsn");
    assertThat(lines(run)).containsExactly("k,v,lsn", "1,new,50", "2,b,8");
  }

  @Test
  void aFeedThatIsNotSaidToBeOneIsRefused() {
    Table table = table("k,v\n1,a\n").key("k");
    for (String line :
        List.of(
            update(1, "{'k':1,'v':'b'}"),
            wrapped("", update(1, "{'k':1}")),
            "{'k':1,'v':null,'__deleted':'true'}")) {
      assertInvalid(TableJoin.apply(table, feed(List.of(line))), "feed(Feed.DEBEZIUM)");
    }
  }

  @Test
  void aFlatFeedWithoutPositionsHasTheOrderOfItsLines() {
    Path table = work.file("k,v\n1,a\n2,b\n");
    String[] lines = {
      "{'k':1,'v':'z','__op':'u'}",
      "{'k':1,'v':'y','__op':'u'}",
      "null",
      "{'k':2,'v':'','__op':'d'}"
    };
    assertThat(lines(apply(table, lines))).containsExactly("k,v", "1,y");
    assertInvalid(apply(table, Arrays.copyOf(lines, 3)), "tombstones but no deletes");
  }

  @Test
  void aFeedWithoutAChangeLeavesTheTableAlone() throws SQLException {
    Path table = parquet("SELECT 1 k, 'a' v");
    assertThat(lines(apply(table, "null"))).containsExactly("k,v", "1,a");
    assertThat(lines(apply(table, Table.at(work.file("none.jsonl", "")).key("k"))))
        .containsExactly("k,v", "1,a");
  }

  @Test
  void envelopesInParquetAreReadByTheirStructs() throws SQLException {
    Path events =
        parquet(
            "SELECT * FROM (VALUES (NULL, {k: 1, d: 3}, {lsn: 2}, 'u'), (NULL, {k: 1, d: 9}, {lsn: 1}, 'u'),"
                + " ({k: 2, d: 0}, NULL, {lsn: 3}, 'd')) t(before, after, source, op)");
    Path table = parquet("SELECT range k, DATE '2020-01-01' d FROM range(1, 3)");
    assertThat(lines(apply(table, Table.at(events).key("k"))))
        .containsExactly("k,d", "1,1970-01-04");
  }

  @Test
  void envelopesInAvroFollowTheNamesOfKafkaConnect() throws IOException {
    String row =
        "{'type':'record','name':'Value','fields':[{'name':'k','type':'int'},"
            + "{'name':'t','type':['null',{'type':'long','connect.name':'io.debezium.time.MicroTimestamp'}]}]}";
    Schema schema =
        new Schema.Parser()
            .parse(
                ("{'type':'record','name':'Envelope','namespace':'db.t','fields':[{'name':'before','type':['null',%s]},"
                        + "{'name':'after','type':['null','db.t.Value']},{'name':'op','type':'string'}]}")
                    .formatted(row)
                    .replace('\'', '"'));
    String event = "{'before':null,'after':{'db.t.Value':{'k':1,'t':{'long':1000000}}},'op':'c'}";
    Path file = work.path("events.avro");
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      out.create(schema, Workspace.local(file))
          .append(
              new GenericDatumReader<>(schema)
                  .read(null, DecoderFactory.get().jsonDecoder(schema, event.replace('\'', '"'))));
    }
    assertThat(lines(apply(work.fresh(), Table.at(file).key("k")).create()))
        .containsExactly("k,t", "1,1970-01-01T00:00:01");
  }

  @Test
  void aHistoryEndsInTheLastEventAlsoIfTheClockStepsBack() {
    List<String> events =
        List.of(
            event("c", "'lsn':1,'ts_ms':20", "null", "{'k':1,'v':'a'}"),
            event("u", "'lsn':2,'ts_ms':10", "null", "{'k':1,'v':'b'}"));
    TableHistory run =
        TableJoin.history(table("k,v,valid_from,valid_to\n1,x,5,\n").key("k"), feed(events))
            .feed(Feed.DEBEZIUM);
    assertThat(lines(run)).containsExactly("k,v,valid_from,valid_to", "1,b,20,", "1,x,5,20");
  }

  @Test
  void aColumnOfTheRowCannotOrderDeletes() {
    Path table = work.file("k,v\n1,5\n");
    assertThat(lines(apply(table, update(1, "{'k':1,'v':4}")).orderChangesBy("v"))).contains("1,5");
    assertInvalid(
        apply(table, update(1, "{'k':2,'v':4}"), event("d", 1, "{'k':1,'v':0}", "null"))
            .orderChangesBy("v"),
        "a delete has only");
  }

  @Test
  void anEnvelopesColumnMayLookLikeOneThatFlatteningAdds() {
    assertThat(lines(apply(work.fresh(), update(1, "{'k':1,'__v':3}")).create()))
        .containsExactly("k,__v", "1,3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v.city=Rome", "2 is not null"})
  void aTestOfAFieldOrANumberedColumnWouldLoseDeletes(String test) {
    Table events =
        feed(List.of(update(1, "{'k':1,'v':{'city':'Rome'}}"), event("d", 2, "{'k':1}", "null")));
    assertInvalid(apply(work.fresh(), events.where(test)).create(), "cannot test");
  }

  @Test
  void aFlatDeleteHasTheFieldsThatTheTableKeeps() {
    Path table = work.file("k,v,__table,lsn\n1,a,t,1\n2,b,t,9\n3,c,t,1\n");
    Table events =
        feed(
            List.of(
                "{'k':1,'v':'','__op':'d','__table':'t','__lsn':5}",
                "{'k':2,'v':'','__op':'d','__table':'t','__lsn':6}",
                "{'k':3,'v':'','__op':'d','__table':'other','__lsn':7}"));
    assertThat(
            lines(
                apply(table, events.where("__table=t"))
                    .pair("lsn", "__lsn")
                    .orderChangesBy("__lsn")))
        .containsExactly("k,v,__table,lsn", "2,b,t,9", "3,c,t,1");
  }

  @Test
  void anEnvelopesColumnOrdersNoDeleteThoughItLooksLikeAFlatOne() {
    TableApply run =
        apply(work.fresh(), update(1, "{'k':1,'__v':3}"), event("d", 2, "{'k':1,'__v':0}", "null"));
    assertInvalid(run.orderChangesBy("__v").create(), "names a column of the row");
  }
}
