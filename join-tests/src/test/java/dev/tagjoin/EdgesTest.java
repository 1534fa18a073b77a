package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.InputSamples;
import dev.tagjoin.internal.planner.JobPlanner;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.planner.PlannedJob;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.task.TaskSpec;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import javax.management.ObjectName;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys, names and runs at the edges of what a join meets. */
class EdgesTest extends InWorkspace {
  @Test
  void refusesOneTableUsedTwice() {
    Table staff = table("k,boss\n1,2\n");
    assertThatThrownBy(() -> TableJoin.of(JoinType.INNER, staff.key("boss"), staff.key("k")))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("twice");
  }

  @Test
  void readsAsOfTimesOfDigitsByTheDateFormat() {
    TableJoin join =
        TableJoin.of(
                JoinType.INNER,
                table("k,day\n20260101,20260301\n").dateFormat("yyyyMMdd"),
                table("k,day,v\n20260101,20260228,near\n20260101,20260305,far\n")
                    .dateFormat("yyyyMMdd"))
            .keyTypes(KeyType.DATE)
            .asOf("day", "day", Direction.NEAREST)
            .tolerance(Duration.ofDays(1))
            .select("v");
    assertThat(lines(join)).containsExactly("v", "near");
  }

  @Test
  void foldsCaseAsUnicodeDoes() {
    assertThat(lines(inner("k\nkır\nKIR\nStraße\nΟΔΟΣ\n", "k\nkir\nSTRASSE\nοδοσ\n").ignoreCase()))
        .containsExactly("k", "KIR", "Straße", "ΟΔΟΣ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "Orl\u00e9ans|Orle\u0301ans|normalize()",
        "\uff21\uff17|a7|normalize() ignoreCase()",
        "=\"007\"|007|without =",
        "'A1'|A1|without the quotes"
      })
  void namesWhatKeepsAKeyFromMatching(String left, String right, String remedy) {
    assertThat(report(inner("k\n" + left + "\n", "k\n" + right + "\n")).nearMisses())
        .singleElement()
        .matches(miss -> miss.remedy().contains(remedy));
  }

  @Test
  void normalizesKeys() {
    assertThat(
            lines(
                inner("k,a\n\u00c9\uff17,1\n", "k,b\ne\u03017,2\n")
                    .normalize()
                    .ignoreCase()
                    .select("a", "b")))
        .containsExactly("a,b", "1,2");
  }

  @Test
  void sortsNumberKeysByValue() {
    String keys = "k\n10\n9\n-1.5\n100\n0\n-20\n";
    assertThat(
            text(inner(keys, keys).keyTypes(KeyType.NUMBER).strategy(Strategy.SORTED).reducers(1)))
        .isEqualTo("k\n-20\n-1.5\n0\n9\n10\n100\n");
  }

  @Test
  void aFilesSuffixNamesItsCodec() throws IOException {
    inner("k\n1\n", "k\n1\n").writeTo(TableSink.file(work.path("x.csv.gz"))).run();
    try (InputStream in =
        new GZIPInputStream(
            Files.newInputStream(Workspace.local(work.path("x.csv.gz")).toPath()))) {
      assertThat(in).hasContent("k\n1\n");
    }
  }

  @Test
  void aRowThatSpeaksOfAFullDiskIsABadRow() {
    Source<Object> log =
        Source.lines(
                "log",
                work.file("x\n"),
                line -> {
                  throw new IOException("No space left on device");
                })
            .key(KeyExtractor.ofText(Object::toString));
    assertThatThrownBy(
            () -> Results.of(Join.inner(log, Source.table("t", table("k\n1\n"))), Row::toString))
        .isInstanceOf(BadRowException.class)
        .hasMessageNotContaining("disk is full");
  }

  @Test
  void aJobThatFailsBeforeItsSetupEnds() {
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.job.split.metainfo.maxsize", 1);
    assertThatThrownBy(
            () ->
                inner("k\n1\n", "k\n1\n")
                    .reducers(1)
                    .writeTo(TableSink.folder(work.fresh()))
                    .run(conf))
        .isInstanceOf(JoinException.class)
        .hasMessageContaining("before its first task");
  }

  @Test
  void leavesNoBeansBehind() throws Exception {
    report(inner("k\n1\n", "k\n1\n").reducers(20));
    // Other tests' jobs may be running.
    assertThat(
            ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("Hadoop:*"), null))
        .hasSizeLessThan(20);
  }

  @Test
  void alignsPartsOfManyColumnsInAnotherOrder() {
    List<String> names =
        new ArrayList<>(IntStream.range(0, 30_000).mapToObj(column -> "c" + column).toList());
    work.file(
        "wide/a.csv", "k," + String.join(",", names) + "\n1," + String.join(",", names) + "\n");
    Collections.reverse(names);
    work.file(
        "wide/b.csv",
        String.join(",", names).toUpperCase(Locale.ROOT)
            + ",k\n"
            + String.join(",", names)
            + ",2\n");
    assertThat(
            lines(
                TableJoin.of(
                        JoinType.SEMI, Table.at(work.path("wide")).key("k"), table("k\n1\n2\n"))
                    .select("k", "c7")))
        .containsExactly("k,c7", "1,c7", "2,c7");
  }

  @Test
  void writesThousandsOfPartitionsAndReadsThemBack() {
    String odd = "k,v\na/b=%41: ,-1\n,-2\n__HIVE_DEFAULT_PARTITION__,-3\n";
    String rows = odd + rows(2400, row -> "p" + row % 1200).substring("k,v\n".length());
    Path out = work.fresh();
    TableJoin.of(JoinType.ANTI, table(rows), table("k\n"))
        .writeTo(TableSink.folder(out).partitionBy("k"))
        .run();
    assertThat(Workspace.names(out))
        .hasSize(1204)
        .contains("k=a%2Fb%3D%2541%3A ", "k=__HIVE_DEFAULT_PARTITION__");
    assertThat(
            lines(
                TableJoin.of(JoinType.ANTI, Table.at(out).partitions().key("v"), table("k\n"))
                    .select("k", "v")))
        .containsExactlyInAnyOrderElementsOf(rows.lines().toList());
  }

  @Test
  void aFilterLeavesPartitionsUnopenedAndComparesNumbersAsNumbers() {
    work.file("t/day=9/a.csv", "k,qty\n1,9\n2,10\n3,\n4,n/a\n5,1e3\n");
    work.file("t/day=10/a.csv", "\"broken");
    TableJoin join =
        TableJoin.of(
                JoinType.LEFT, Table.at(work.path("t")).key("k").nullToken("n/a"), table("k\n"))
            .where("day < 10")
            .where("qty>=10");
    assertThat(lines(join.select("k", "day"))).containsExactly("k,day", "2,9", "5,9");
  }

  @Test
  void theTablePathAllocatesNothingForARow() throws Exception {
    int rows = 400_000;
    Path file =
        work.file(
            "k,t,v\n"
                + IntStream.range(0, rows)
                    .mapToObj(row -> row % 50 + ",2026-03-04T10:00:00." + row + ",\"é,\"\n")
                    .collect(Collectors.joining()));
    Configuration conf = new Configuration();
    Request request =
        SamplingTest.bound(
            TableJoin.of(JoinType.FULL, Table.at(file).key("k"), table("k,t\n7,2026-03-04\n"))
                .keyTypes(KeyType.NUMBER)
                .asOf("t", "t", Direction.NEAREST)
                .writeTo(TableSink.folder(work.fresh())),
            conf);
    TaskContext context = TaskContext.forClient(Job.getInstance(conf));
    Machine machine = new Machine(1, 1 << 28, 0);
    PlannedJob job =
        new JobPlanner(
                request, machine, new InputSamples(request, machine, context), true, Guesses.ALL)
            .plan(0, null);
    Folders folders = new Folders(null, Storage.qualify(work.fresh(), conf));
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] allocated = new long[1];
    Tally[] counts =
        new Task(
                context,
                new TaskSpec(job.steps(), request.output(), folders),
                job.lookups(),
                () -> {})
            .complete(
                task -> {
                  for (int round = 0; round < 2; round++) {
                    long before = threads.getCurrentThreadAllocatedBytes();
                    task.read(
                        new Assignment(
                            0,
                            List.of(0),
                            0,
                            request.listings().get(0).chunks(Long.MAX_VALUE).get(0)),
                        Task.NO_SHUFFLE);
                    allocated[0] = threads.getCurrentThreadAllocatedBytes() - before;
                  }
                });
    assertThat(counts[0].outputRows).isEqualTo(2L * rows);
    // The smallest object has 16 bytes. The rest are the reader's buffers.
    assertThat(allocated[0]).isLessThan(4L * rows);
  }
}
