package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class IcebergWriteTest extends WithLakes {
  private Path out() {
    return work.path("out");
  }

  private TableJoin into(String rows) {
    return copy(rows).writeTo(TableSink.folder(out()));
  }

  private List<String> files() throws IOException {
    try (Stream<java.nio.file.Path> all = Files.walk(Workspace.local(out()).toPath())) {
      return all.map(Object::toString).sorted().toList();
    }
  }

  private void assertRefused(TableJoin join, Class<? extends JoinException> error, String... words)
      throws IOException {
    List<String> before = files();
    assertThatThrownBy(join::run).isExactlyInstanceOf(error).hasMessageContainingAll(words);
    assertThat(files()).isEqualTo(before);
  }

  /** Acts once, after the run has looked at the table and before it commits. */
  private static TableJoin meanwhile(TableJoin join, Executable other) {
    AtomicBoolean done = new AtomicBoolean();
    return join.onProgress(
        share -> {
          if (share == 1 && !done.getAndSet(true)) {
            Assertions.assertDoesNotThrow(other);
          }
        });
  }

  @Test
  void eachModeIsOneCommit() throws IOException {
    copy("k,day 1,mon 2,tue 3,tue 4,tue 5,")
        .writeTo(TableSink.iceberg(out()).partitionBy("DAY").bucketBy("k", 4))
        .run();
    assertRefused(into("k,day 6,wed"), InvalidJoinException.class, "exists already", "append()");
    into("DAY,k wed,6").append().run();
    JoinReport.Partitions counts = into("k,day 7,tue").overwritePartitions().run().partitions();
    assertThat(List.of(counts.added(), counts.replaced(), counts.kept()))
        .containsExactly(0L, 1L, 3L);
    assertThat(read(out())).isEqualTo("k,day 1,mon 5, 6,wed 7,tue");
    assertRefused(
        into("k,day 8,tue").overwrite(),
        InvalidJoinException.class,
        "day=mon",
        "overwritePartitions()",
        "overwriteAll()");
    into("k,day 8,tue").overwriteAll().run();
    copy(Table.at(out())).writeTo(TableSink.folder(out())).overwrite().run();
    assertThat(read(out())).isEqualTo("k,day 8,tue");
    assertThat(IcebergTable.at(out()).table().snapshots()).hasSize(5);
  }

  @Test
  void fitsATableThatExistsOrLeavesItWhole() throws IOException {
    Schema schema =
        new Schema(
            Types.NestedField.required(1, "k", Types.IntegerType.get()),
            Types.NestedField.optional(2, "at", Types.TimestampType.withoutZone()));
    IcebergTable ice =
        IcebergTable.create(out(), schema, PartitionSpec.builderFor(schema).month("at").build(), 3);
    into("k,at 1,1969-12-31T23:00:00 2,2020-02-03T04:05:06").append().run();
    assertRefused(into("k,at x,").append(), BadRowException.class, "'x'");
    assertRefused(
        into("k,at ,2020-01-01T00:00:00").append(), BadRowException.class, "requires a value");
    assertRefused(
        into("k,other 1,2").append(), InvalidJoinException.class, "only in the result: other");
    assertRefused(
        into("k,at 3, 4,").append().maxOutputRows(1), CheckFailedException.class, "more rows");
    assertRefused(
        copy("k,at 3,").writeTo(TableSink.folder(out()).partitionBy("k")).append(),
        InvalidJoinException.class,
        "month(at)");
    assertRefused(
        copy("k,at 3,").writeTo(TableSink.folder(out()).format(FileFormat.CSV)).append(),
        InvalidJoinException.class,
        "Iceberg");
    assertRefused(
        into("k,at 3,").append().unmatched(new Path(out(), "lone")),
        InvalidJoinException.class,
        "overlaps");
    into("k,at 5,2020-02-29T00:00:00").overwritePartitions().run();
    assertThat(read(out())).isEqualTo("k,at 1,1969-12-31T23:00:00 5,2020-02-29T00:00:00");
    ice.table().refresh();
    assertThat(
            ice.table()
                .newScan()
                .filter(Expressions.lessThan("at", "1970-01-01T00:00:00"))
                .planFiles())
        .hasSize(1);
    assertThat(ice.table().newScan().filter(Expressions.equal("k", 3)).planFiles()).isEmpty();
  }

  @Test
  void makesNoTableOfAFailedRunOrOfOtherFiles() throws IOException {
    assertThatThrownBy(() -> copy("k 1 2").maxOutputRows(1).writeTo(TableSink.iceberg(out())).run())
        .isInstanceOf(CheckFailedException.class);
    assertThat(Workspace.local(out())).doesNotExist();
    into("k 1").run();
    assertRefused(
        copy("k 2").writeTo(TableSink.iceberg(out())).overwriteAll(),
        InvalidJoinException.class,
        "no Iceberg table");
  }

  @Test
  void writesMorePartitionsThanItHasOpenFiles() {
    Table rows = table(rows(3000, row -> row % 150));
    copy(rows).writeTo(TableSink.iceberg(out()).partitionBy("k")).run();
    assertThat(IcebergTable.at(out()).table().newScan().planFiles())
        .hasSize(150)
        .allMatch(task -> task.file().recordCount() == 20);
    assertThat(read(out())).isEqualTo(read(rows.copy()));
  }

  @Test
  void keepsWhatAnotherWriterCommitsOrFails() throws IOException {
    IcebergTable ice =
        IcebergTable.create(
            out(),
            IcebergTable.K_V,
            PartitionSpec.builderFor(IcebergTable.K_V).identity("v").build(),
            2);
    assertThatThrownBy(
            meanwhile(into("k,v 0,a").overwriteAll(), () -> ice.append(row(1, "a")))::run)
        .hasMessageContaining("Another writer");
    meanwhile(into("k,v 2,a").append(), () -> ice.append(row(3, "b"))).run();
    meanwhile(into("k,v 4,b").overwritePartitions(), () -> ice.append(row(5, "c"))).run();
    assertThatThrownBy(
            meanwhile(into("k,v 6,c").overwritePartitions(), () -> ice.append(row(7, "c")))::run)
        .hasMessageContaining("Another writer");
    assertThat(read(out())).isEqualTo("k,v 1,a 2,a 4,b 5,c 7,c");
    assertThat(files()).filteredOn(file -> file.endsWith(".parquet")).hasSize(2);

    Path fresh = work.fresh();
    assertThatThrownBy(
            meanwhile(
                    copy("k,v 1,ours").writeTo(TableSink.iceberg(fresh)),
                    () -> IcebergTable.create(fresh, 2).append(row(1, "theirs")))
                ::run)
        .hasMessageContaining("Another writer");
    assertThat(read(fresh)).isEqualTo("k,v 1,theirs");
  }

  @Test
  void refusesToReplacePartitionsOfFilesThatHaveNone() throws IOException {
    IcebergTable ice = IcebergTable.create(out(), 2);
    ice.append(row(1, "a"), row(1, "b"));
    assertRefused(into("k,v 2,a").overwritePartitions(), InvalidJoinException.class, "overwrite()");
    ice.table().updateSpec().addField("v").commit();
    assertRefused(
        into("k,v 2,a").overwritePartitions(),
        InvalidJoinException.class,
        "before it was partitioned");
  }

  @Test
  void keepsEveryType() throws Exception {
    Path source = work.path("source.parquet");
    parquet(
        source,
        """
        SELECT 1::TINYINT k, 2::UBIGINT u, 1.5::DECIMAL(30,2) n, 0.1::FLOAT f, 'NaN'::DOUBLE d, true b, DATE '1500-01-02' dt,
          TIME '01:02:03' t, TIMESTAMP_NS '2020-01-01 00:00:00.000001' ts, TIMESTAMPTZ '2020-01-01 00:00:00Z' tz, '' s, '\\xFF'::BLOB bin,
          '00000000-0000-0000-0000-000000000001'::UUID id, [1::SMALLINT, NULL] l, MAP {'a': {'x': 1}} m, {'y': 'z'} st""",
        "");
    copy(Table.at(source))
        .writeTo(TableSink.iceberg(out()).partitionBy("n", "id", "bin", "b", "dt", "tz", "s"))
        .run();
    copy(Table.at(source)).writeTo(TableSink.iceberg(work.path("plain"))).run();
    assertThat(read(out())).isEqualTo(read(work.path("plain"))).isEqualTo(read(source));

    parquet(source, "SELECT 1 k, TIMESTAMP_NS '2020-01-01 00:00:00.000000001' ts", "");
    assertThatThrownBy(copy(Table.at(source)).writeTo(TableSink.iceberg(work.fresh()))::run)
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("timeUnit");
    copy(Table.at(source))
        .writeTo(TableSink.iceberg(work.path("ns")).timeUnit(TimeUnit.NANOSECONDS))
        .run();
    assertThat(read(work.path("ns"))).isEqualTo(read(source));
  }

  @Test
  void commitsNoFileOfAnAttemptThatFailed() throws IOException {
    IcebergTable.create(out(), 2);
    meanwhile(
            into("k,v 1,a").append(),
            () -> {
              java.nio.file.Path written =
                  java.nio.file.Path.of(
                      files().stream()
                          .filter(file -> file.endsWith(".parquet"))
                          .findFirst()
                          .orElseThrow());
              Files.copy(written, written.resolveSibling(UUID.randomUUID() + ".parquet"));
            })
        .run();
    assertThat(read(out())).isEqualTo("k,v 1,a");
    assertThat(files()).filteredOn(file -> file.endsWith(".parquet")).hasSize(1);
  }

  @Test
  void refusesANullInARequiredField() throws Exception {
    IcebergTable.create(
        out(),
        new Schema(
            IcebergTable.K_V.findField(1),
            Types.NestedField.optional(
                2,
                "s",
                Types.StructType.of(Types.NestedField.required(3, "x", Types.IntegerType.get())))),
        PartitionSpec.unpartitioned(),
        2);
    Path source = work.path("source.parquet");
    parquet(source, "SELECT 1 k, {'x': NULL::INT} s", "");
    assertThatThrownBy(copy(Table.at(source)).writeTo(TableSink.folder(out())).append()::run)
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining("'s'");
  }
}
