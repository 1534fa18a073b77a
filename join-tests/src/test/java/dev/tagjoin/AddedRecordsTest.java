package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The user's records take the order and the types of the folder that they are added to. */
class AddedRecordsTest extends InWorkspace {
  private record Sale(BigDecimal price, long k) {}

  private record Visits(int k, List<Instant> times) {}

  private TableJoin copy(Table source) {
    return TableJoin.of(JoinType.LEFT, source, table("k\n"));
  }

  private Join all(Source<TableRow> rows) {
    return Join.left(rows, Source.table("none", table("k\n")));
  }

  private Join oneRow() {
    return all(Source.table("rows", table("k\n2\n")));
  }

  private TableSink sales(FileFormat format) {
    TableSink sink = TableSink.folder(work.path("t")).format(format);
    copy(table("k,price\n1,2.50\n").columnType("k", "int").columnType("price", "decimal(6,2)"))
        .writeTo(sink)
        .run();
    return sink;
  }

  private List<String> rows() {
    return lines(copy(Table.at(work.path("t")).key("k").partitions()));
  }

  private List<List<String>> schemasOfParts() {
    return Workspace.names(work.path("t")).stream()
        .filter(name -> name.startsWith("part-"))
        .map(
            name ->
                Table.at(work.path("t/" + name)).describe(new Configuration()).columns().stream()
                    .map(column -> column.name() + " " + column.type())
                    .toList())
        .toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void everyPartHasTheOrderAndTheTypesOfTheFirst(FileFormat format) {
    TableSink sink = sales(format);
    Source<TableRow> rows = Source.table("rows", table("k\n4\n"));

    oneRow()
        .column("PRICE", BigDecimal.class, row -> new BigDecimal("7.5"))
        .column("k", Long.class, row -> 2L)
        .writeTo(sink)
        .append()
        .run();
    oneRow()
        .select(row -> new Sale(BigDecimal.TEN, 3))
        .writeTo(Sink.table(sink, Sale.class))
        .append()
        .run();
    Join.cogroup(rows)
        .writeTo(Sink.table(sink, Sale.class), (group, out) -> out.accept(new Sale(null, 4)))
        .append()
        .run();

    assertThat(rows()).containsExactly("k,price", "1,2.50", "2,7.50", "3,10.00", "4,");
    assertThat(schemasOfParts()).hasSize(4).containsOnly(List.of("k int", "price decimal(6,2)"));
  }

  @ParameterizedTest
  @CsvSource({
    "'decimal(38,0)', 123456789012345678901234",
    "'decimal(38,20)', 0.12345678901234567891",
    "string, 7.50"
  })
  void aDecimalKeepsAllDigitsThatTheFolderCanHold(String type, String value) {
    TableSink sink = TableSink.folder(work.path("t")).format(FileFormat.PARQUET);
    copy(table("k,v\n1," + value + "\n").columnType("v", type)).writeTo(sink).run();

    oneRow()
        .column("k", row -> "2")
        .column("v", BigDecimal.class, row -> new BigDecimal(value))
        .writeTo(sink)
        .append()
        .run();

    assertThat(rows()).containsExactly("k,v", "1," + value, "2," + value);
  }

  @Test
  void nestedTimesKeepTheNanosecondsThatTheFolderCanHold() {
    TableSink sink = TableSink.folder(work.path("t")).format(FileFormat.PARQUET);
    TableSink nanos =
        TableSink.folder(work.path("t")).format(FileFormat.PARQUET).timeUnit(TimeUnit.NANOSECONDS);
    Instant time = Instant.parse("2026-03-04T10:00:00.123456789Z");
    oneRow()
        .select(row -> new Visits(1, List.of(time)))
        .writeTo(Sink.table(nanos, Visits.class))
        .run();

    oneRow()
        .select(row -> new Visits(2, List.of(time)))
        .writeTo(Sink.table(sink, Visits.class))
        .append()
        .run();

    assertThat(rows().subList(1, 3)).allMatch(row -> row.contains("10:00:00.123456789"));
  }

  @ParameterizedTest
  @EnumSource
  void aDecimalReplacesThePartitionOfItsValue(FileFormat format) {
    for (String value : List.of("1.50", "1.5")) {
      oneRow()
          .column("k", row -> value)
          .column("v", BigDecimal.class, row -> new BigDecimal(value))
          .writeTo(TableSink.folder(work.path("t")).format(format).partitionBy("v"))
          .overwritePartitions()
          .run();
    }

    assertThat(rows()).hasSize(2).last().asString().startsWith("1.5,");
  }

  @Test
  void theRemedyForOtherPartitionsIsACallThatWorks() {
    work.file("t/y=1/m=2/part-0.csv", "k\n1\n");

    assertThatThrownBy(
            oneRow().column("k", row -> "2").writeTo(TableSink.folder(work.path("t"))).append()
                ::run)
        .hasMessageContaining("partitionBy(\"y\", \"m\")");
  }

  @Test
  void aValueThatDoesNotFitAddsNothing() {
    TableSink sink = sales(FileFormat.PARQUET);
    List<String> before = Workspace.names(work.path("t"));

    for (Join join :
        List.of(
            oneRow().column("k", row -> "007").column("price", row -> "1").writeTo(sink),
            oneRow()
                .select(row -> new Sale(BigDecimal.ONE, 1L << 40))
                .writeTo(Sink.table(sink, Sale.class)))) {
      assertThatThrownBy(join.append()::run)
          .isInstanceOf(BadRowException.class)
          .hasMessageContaining("'k'");
    }
    assertThatThrownBy(oneRow().column("k", row -> "2").writeTo(sink).append()::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("only in the output: price");

    assertThat(Workspace.names(work.path("t"))).isEqualTo(before);
  }

  @Test
  void aCopiedColumnIsCastByItsOwnTablesRules() {
    TableSink sink = TableSink.folder(work.path("t")).format(FileFormat.PARQUET);
    copy(table("k,day\n1,2026-03-04\n").columnType("day", "date")).writeTo(sink).run();
    Source<TableRow> rows =
        Source.table(
            "rows", table("day,k\n05.03.2026,2\nNA,3\n").dateFormat("dd.MM.yyyy").nullToken("NA"));

    all(rows).columnsOf(rows).writeTo(sink).append().run();

    assertThat(rows()).containsExactly("k,day", "1,2026-03-04", "2,2026-03-05", "3,");
  }

  @Test
  void textTakesTheOutputsOrderAndSeparator() {
    Path out = work.file("t/part-0.csv", "v;k\nold;1\n").getParent();

    oneRow()
        .column("k", Integer.class, row -> 2)
        .column("v", row -> "a;b")
        .writeTo(TableSink.folder(out))
        .append()
        .run();

    assertThat(Workspace.lines(out, 0)).containsOnly("v;k", "old;1", "\"a;b\";2");
  }

  @Test
  void aReplacedPartitionTakesTheOrderOfTheOthers() {
    work.file("t/DAY=mon/part-0.csv", "k,v\n1,kept\n");
    work.file("t/DAY=tue/part-0.csv", "k,v\n5,gone\n");

    oneRow()
        .column("v", row -> "new")
        .column("day", row -> "tue")
        .column("k", row -> "2")
        .writeTo(TableSink.folder(work.path("t")).partitionBy("day"))
        .overwritePartitions()
        .run();

    assertThat(rows()).containsExactly("k,v,DAY", "1,kept,mon", "2,new,tue");
    assertThat(Workspace.lines(work.path("t/DAY=tue"), 0)).containsExactly("k,v", "2,new");
  }
}
