package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One meaning for each value, through real joins. */
class ValuesTest extends InWorkspace {
  private static final String KEYS = "k\n1\n2\n3\n";

  private Path parquet(String query) throws SQLException {
    Path file = work.fresh().suffix(".parquet");
    try (Oracle duck = new Oracle(List.of())) {
      duck.run("COPY (" + query + ") TO '" + Workspace.local(file) + "'");
    }
    return file;
  }

  private Table json(String... lines) {
    return Table.at(
            work.file(
                work.fresh().getName() + ".jsonl", String.join("\n", lines).replace('\'', '"')))
        .key("k");
  }

  private TableJoin all(Table table) {
    return TableJoin.of(JoinType.ANTI, table.key("k"), table("k\n"));
  }

  // The columns' types and values, as DuckDB reads them from a Parquet result.
  private List<String> stored(TableJoin join, String columns) throws SQLException {
    Path out = work.fresh().suffix(".parquet");
    join.writeTo(TableSink.file(out)).run();
    try (Oracle duck = new Oracle(List.of())) {
      return duck.rows("SELECT " + columns + " FROM '" + Workspace.local(out) + "'");
    }
  }

  @Test
  void aWholeDoubleIsItsExactValueAndAFractionItsShortestDecimal() throws SQLException {
    Path floats = parquet("SELECT unnest([pow(2, 60), 0.1]::DOUBLE[]) k");
    Path exact =
        parquet(
            "SELECT unnest([1152921504606846976, 1152921504606846980, 0.10]::DECIMAL(38,2)[]) k,"
                + " unnest(['long', 'near', 'tenth']) v");
    assertThat(
            lines(
                TableJoin.of(JoinType.INNER, Table.at(floats).key("k"), Table.at(exact).key("k"))
                    .select("v")))
        .containsExactly("v", "long", "tenth");
  }

  @Test
  void aKeyIsNotRoundedIntoADoubleColumn() throws SQLException {
    TableJoin join =
        TableJoin.of(
            JoinType.RIGHT,
            Table.at(parquet("SELECT 0.5::DOUBLE k")).key("k"),
            Table.at(parquet("SELECT 4611686018427387905 k")).key("k"));
    assertThatThrownBy(() -> stored(join, "k"))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("'k'", "4611686018427387905");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void aTableEqualsItsOwnExport(String suffix) throws SQLException {
    Path source =
        parquet(
            """
            SELECT unnest([1, 2, 3, 4]) k, unnest(['nan', 'inf', 2e23, '-0.0']::DOUBLE[]) d, unnest([0.1, 123456792, 1e30, 1e-30]::FLOAT[]) f,
              unnest(['a', '\\xFF', '', NULL]::BLOB[]) b, {'x': 0.1::FLOAT, 'at': TIMESTAMP '2026-03-04 10:00:00', 'raw': 'a'::BLOB} s, MAP {2: [1.50], 1: []} m,
              uuid() u, true t, TIME '10:00:00.25' c, TIMESTAMPTZ '2026-03-04 10:00:00+00' i, pow(2, 60) big
            """);
    Path copy = work.path("copy." + suffix);
    all(Table.at(source)).writeTo(TableSink.file(copy)).run();
    JoinReport report =
        report(
            TableJoin.of(JoinType.FULL, Table.at(source).key("k"), Table.at(copy).key("k"))
                .compare()
                .changedOnly());
    assertThat(report.changedColumns()).isEmpty();
    assertThat(report.outputRows()).isZero();
  }

  @Test
  void stringsStoredAsBytesMustBeDeclared() throws SQLException {
    Path bytes = parquet("SELECT 'Oslo'::BLOB k");
    assertThatThrownBy(
            () ->
                text(
                    TableJoin.of(JoinType.INNER, Table.at(bytes).key("k"), table("k,v\nOslo,x\n"))))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("k=string");
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.INNER,
                    Table.at(bytes).key("k").columnType("k", "string"),
                    table("k,v\nOslo,x\n"))))
        .containsExactly("k,v", "Oslo,x");
    assertThat(
            lines(
                TableJoin.of(JoinType.INNER, Table.at(bytes).key("k"), table("k,v\nT3Nsbw==,x\n"))))
        .containsExactly("k,v", "T3Nsbw==,x");
  }

  @Test
  void aZoneAppliesToTimesWithoutOne() {
    String local =
        "k,a\n2026-07-01T12:00:00,summer\n2026-03-29T02:30:00,skipped\n2026-03-29T03:30:00,after\n";
    String instants =
        "k,b\n2026-07-01T10:00:00Z,x\n2026-07-01T12:00:00Z,y\n2026-03-29T01:30:00Z,z\n";
    assertThat(
            lines(
                inner(local, instants)
                    .keyTypes(KeyType.DATE)
                    .timeZone(ZoneId.of("Europe/Berlin"))
                    .select("a", "b")))
        .containsExactly("a,b", "after,z", "summer,x");
    assertThat(report(inner(local, instants).keyTypes(KeyType.DATE)).toString())
        .contains("taken as UTC");
    assertThat(report(inner(local, local).keyTypes(KeyType.DATE)).toString()).doesNotContain("UTC");
  }

  @Test
  void aSpanIsNoToleranceForNumbers() {
    assertThatThrownBy(
            () ->
                text(
                    inner("k,t\n1,60000\n", "k,t\n1,0\n")
                        .asOf("t", "t", Direction.BACKWARD)
                        .tolerance(Duration.ofMinutes(5))))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("span of time");
  }

  @Test
  void declaredTypesApplyNullTokensAndMakeBadRows() throws SQLException {
    String rows =
        "k,price,day,ok,note\n1,1.5,04/03/2026,t,NA\n2,NA,NA,0,x\n3,1.234,04/03/2026,f,y\n";
    Table table =
        table(rows)
            .columnType("price", "decimal(9,2)")
            .columnType("day", "date")
            .columnType("ok", "boolean")
            .nullToken("NA")
            .dateFormat("dd/MM/yyyy");
    assertThatThrownBy(() -> text(all(table.copy())))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("'price'", "1.234", "line 4");
    assertThat(stored(all(table.copy()).skipBadRows(), "typeof(price), price, day, ok, note"))
        .containsExactly("DECIMAL(9,2),,,false,x", "DECIMAL(9,2),1.50,2026-03-04,true,");
    assertThat(lines(all(table.copy().where("k<3")).select("price")))
        .containsExactly("price", "\"\"", "1.50");
  }

  @Test
  void inferredTypesChangeNoValue() throws SQLException {
    String rows =
        "k,zip,late,price,ratio,day,at\n"
            + "1,007,1,1.50,0.5,2026-03-04,2026-03-04T10:00:00Z\n"
            + "2,123,x,-0.25,0.25,,2026-03-04T10:00:00.250Z\n";
    assertThat(text(all(table(rows).inferTypes()))).isEqualTo(rows);
    assertThat(stored(all(table(rows).inferTypes()), "DISTINCT typeof(COLUMNS(*))"))
        .containsExactly(
            "BIGINT,VARCHAR,VARCHAR,DECIMAL(18,2),DOUBLE,DATE,TIMESTAMP WITH TIME ZONE");
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.SEMI, table("k\nx\n1\n01\n").inferTypes(), table(KEYS).inferTypes())))
        .containsExactly("k", "1");
  }

  @Test
  void aTimeUnitLosesNoDigits() throws SQLException {
    Table table = table("k,t\n1,2026-03-04T10:00:00.123456789\n").columnType("t", "timestamp");
    assertThatThrownBy(() -> stored(all(table.copy()), "t"))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("'t'", "timeUnit");
    Path out = work.path("nanos.parquet");
    all(table.copy()).writeTo(TableSink.file(out).timeUnit(TimeUnit.NANOSECONDS)).run();
    assertThat(lines(all(Table.at(out)))).containsExactly("k,t", "1,2026-03-04T10:00:00.123456789");
  }

  @Test
  void aNullTokenServesATypedKey() throws SQLException {
    Path file = parquet("SELECT unnest([1, -1]::DOUBLE[]) k");
    assertThat(
            lines(
                TableJoin.of(
                    JoinType.INNER,
                    Table.at(file).key("k").nullToken("-1"),
                    Table.at(file).key("k"))))
        .containsExactly("k", "1.0");
  }

  @Test
  void aMixedJsonFieldHasQuotesOnlyAgainstJson() {
    String[] mixed = {"{'k':'Ann'}", "{'k':1}", "{'k':'2'}", "{'k':{'a':1,'b':[2.0]}}"};
    assertThat(lines(TableJoin.of(JoinType.SEMI, json(mixed), table("k\nAnn\n1\n2\n"))))
        .containsExactly("k", "1", "2", "Ann");
    assertThat(
            lines(
                TableJoin.of(
                        JoinType.INNER,
                        json(mixed),
                        json(
                            "{'k':'1','v':'a'}",
                            "{'k':'Ann','v':'b'}",
                            "{'k':2,'v':'c'}",
                            "{'k':{'b':[2],'a':1},'v':'d'}"))
                    .select("v")))
        .containsExactly("v", "b", "d");
  }

  @Test
  void aDottedNameIsAField() throws SQLException {
    String[] events = {
      "{'k':0,'user':{'id':1,'home':{'city':'Oslo'}}}",
      "{'k':0,'user':{'name':'x','id':2}}",
      "{'k':0,'user':null}"
    };
    TableJoin join =
        TableJoin.of(JoinType.INNER, json(events).key("user.id"), table(KEYS))
            .select("left.user.id", "user.home.city")
            .rename("user.id", "id")
            .rename("user.home.city", "city");
    assertThat(stored(join, "typeof(id), id, city")).containsExactly("BIGINT,1,Oslo", "BIGINT,2,");
    Path structs =
        parquet("SELECT unnest([{'id': 1, 'age': 30}, {'id': 2, 'age': 40}, NULL]) u, 9 \"u.age\"");
    assertThat(
            lines(
                TableJoin.of(JoinType.INNER, Table.at(structs).key("u.id"), table(KEYS))
                    .where("U.ID>1")
                    .select("u.id", "u.age")))
        .containsExactly("u.id,u.age", "2,9");
  }

  @Test
  void addressesLieInBoundsAndInBlocks() {
    String visits = "ip\n10.0.0.9\n10.0.0.200\n::ffff:10.0.0.1\n2001:db8::1\n::1\n";
    TableJoin bounds =
        TableJoin.of(
                JoinType.INNER,
                Table.at(work.file(visits)),
                Table.at(work.file("lo,hi,n\n10.0.0.2,10.0.0.99,a\n2001:db8::,2001:db8::ff,b\n")))
            .between("ip", "lo", "hi");
    assertThat(lines(bounds.select("ip", "n")))
        .containsExactly("ip,n", "10.0.0.9,a", "2001:db8::1,b");
    TableJoin blocks =
        TableJoin.of(
                JoinType.INNER,
                Table.at(work.file(visits)),
                Table.at(work.file("net\n10.0.0.0/25\n::/0\n")))
            .inNetwork("ip", "net");
    assertThat(lines(blocks))
        .containsExactly(
            "ip,net",
            "10.0.0.9,10.0.0.0/25",
            "2001:db8::1,::/0",
            "::1,::/0",
            "::ffff:10.0.0.1,10.0.0.0/25");
  }

  @Test
  void partitionsHaveTypesAndWinOverTheFiles() throws SQLException {
    work.file("t/DT=2026-03-04/m=7/code=01/a.csv", "k,m\n1,0\n");
    work.file("t/dt=2026-03-05/m=12/code=2/a.csv", "k,m\n2,0\n");
    Table table = Table.at(work.path("t")).partitions();
    assertThat(
            stored(
                all(table.copy().where("m>9")),
                "k, m, dt, code, typeof(m), typeof(dt), typeof(code)"))
        .containsExactly("2,12,2026-03-05,2,INTEGER,DATE,VARCHAR");
    assertThat(report(all(table.copy().where("m=1"))).toString())
        .contains("No partition of left passes");
    assertThat(report(all(table.copy().where("k=9"))).toString()).contains("No row of left passed");
  }

  @Test
  void anEmptyStringNamesNoFolder() {
    TableJoin join =
        all(json("{'k':1,'p':''}")).writeTo(TableSink.folder(work.fresh()).partitionBy("p"));
    assertThatThrownBy(join::run)
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("'p'", "null");
  }

  @Test
  void partsMayDisagreeOnColumnsThatAreNotRead() throws SQLException {
    Table table =
        Table.at(parquet("SELECT 1 k, 5::BIGINT n"), parquet("SELECT 2 k, 0.5::DOUBLE n, 1 extra"));
    assertThat(lines(all(table.copy()).select("k"))).containsExactly("k", "1", "2");
    assertThatThrownBy(() -> text(all(table.copy()).select("k", "n")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("no type holds both");
    assertThatThrownBy(() -> text(all(table.copy()).select("extra")))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("unionByName");
  }
}
