package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Skew, spills, pruning and broadcast do their work, by the report's own counts. */
class ScaleTest extends InWorkspace {
  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED"})
  void balancesHalfTheRowsOnOneKey(Strategy strategy) {
    TableJoin join =
        TableJoin.of(
            JoinType.FULL,
            table(rows(60_000, row -> row % 2 == 0 ? "hot" : row)),
            table(rows(5000, row -> row == 0 ? "hot" : row)));

    JoinReport report = report(join.strategy(strategy).reducers(16));

    LongSummaryStatistics load =
        report.reducerInputRows().stream().mapToLong(Long::longValue).summaryStatistics();
    assertThat(report.plan().spreadKeys()).containsExactly("hot");
    assertThat((double) load.getMax()).isLessThanOrEqualTo(1.5 * load.getAverage());
    assertThat(report.outputRows()).isEqualTo(62_499);
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED"})
  void spillsWhenBothSidesAreHot(Strategy strategy) {
    String rows = rows(30_000, row -> row < 700 ? "hot" : row);

    JoinReport report = report(inner(rows, rows).strategy(strategy).memory(1024).reducers(1));

    assertThat(report.spilledBytes()).isPositive();
    assertThat(report.outputRows()).isEqualTo(700 * 700 + 29_300);
  }

  @Test
  void pruningShrinksTheShuffleAndKeepsTheCounts() {
    TableJoin join =
        TableJoin.of(
                JoinType.LEFT,
                table(rows(100_000, row -> row)),
                table(rows(1000, row -> 100 * row)))
            .strategy(Strategy.PACKED);

    JoinReport pruned = report(join.bloom(Bloom.ON));
    JoinReport whole = report(join.bloom(Bloom.OFF));

    assertThat(pruned.shuffleBytes() * 10).isLessThan(whole.shuffleBytes());
    assertThat(pruned.outputRows()).isEqualTo(100_000);
    assertThat(pruned.inputs()).isEqualTo(whole.inputs());
  }

  @Test
  void broadcastsASmallSourceWithoutAShuffle() {
    JoinReport report = report(inner(rows(5000, row -> row % 9), rows(5, row -> row)));

    assertThat(report.plan().strategy()).isEqualTo(Strategy.BROADCAST);
    assertThat(report.plan().arrivalOrder()).containsExactly("right", "left");
    assertThat(report.shuffleBytes()).isZero();
  }

  @Test
  void fallsBackWhenACompressedSourceDoesNotFit() throws IOException {
    // The sample sees only the start, which hardly compresses.
    Random random = new Random(1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
      out.write(rows(20_000, row -> random.nextLong()) + "1,x\n".repeat(500_000));
    }
    Table small = Table.at(work.file("small.csv.gz", bytes.toByteArray())).key("k");
    TableJoin join =
        TableJoin.of(JoinType.INNER, table("k\n1\n"), small)
            .primary(small)
            .memory(4 << 20)
            .writeTo(TableSink.folder(work.fresh()));

    assertThat(join.explain(new Configuration()).strategy()).isEqualTo(Strategy.PACKED);
    JoinReport report = join.run();

    assertThat(report.plan().strategy()).isEqualTo(Strategy.PACKED);
    assertThat(report.plan().toString()).contains("turned out to need more than 4 MiB");
    assertThat(report.outputRows()).isEqualTo(500_000);
  }

  @Test
  void explainWritesNothing() {
    JoinPlan plan =
        inner("k\n1\n", "k\n1\n")
            .reducers(5)
            .writeTo(TableSink.folder(work.path("home/out")))
            .explain(new Configuration());

    assertThat(plan.reducers()).isEqualTo(5);
    assertThat(plan.toString()).contains("Strategy: packed", "Primary:", "Bloom filter:", "Skew:");
    assertThat(Workspace.local(work.path("home"))).doesNotExist();
  }

  @Test
  void aLookupThatIsReadOnSeveralCoresKeepsItsInputOrder() {
    String padding = "x".repeat(300);
    Source<String> left =
        Source.of("left", List.of("0", "1", "2")).key(KeyExtractor.ofField(',', 0));
    Source<String> right =
        Source.<String>lines(
                "right",
                work.file(
                    IntStream.range(0, 30_000)
                        .mapToObj(n -> n % 3 + "," + n + "," + padding + "\n")
                        .collect(Collectors.joining())),
                line -> line)
            .key(KeyExtractor.ofField(',', 0));
    Join join = Join.inner(left, right).strategy(Strategy.BROADCAST);
    TaskFunction<Row, String> number = row -> row.get(right).split(",", -1)[1];

    assertThat(Results.of(join.firstMatch(), number).lines()).containsExactly("0", "1", "2");
    Results.Done last = Results.of(join.lastMatch(), number);
    assertThat(last.lines()).containsExactly("29997", "29998", "29999");
    assertThat(last.report().inputs().get("right").read()).isEqualTo(30_000);
  }
}
