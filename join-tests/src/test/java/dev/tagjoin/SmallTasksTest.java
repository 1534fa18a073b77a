package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.testing.InWorkspace;
import java.io.OutputStream;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** Shapes that outgrow a task's buffers give the same rows. */
class SmallTasksTest extends InWorkspace {
  private static Configuration smallTasks() {
    Configuration conf = new Configuration();
    // The heap is shared out among so many, although only a few run.
    conf.setLong("mapreduce.local.map.tasks.maximum", Runtime.getRuntime().maxMemory() >> 22);
    return conf;
  }

  private static boolean agree(Table one, Table other) {
    return TableJoin.diff(one, other)
        .writeTo(TableSink.stream(OutputStream.nullOutputStream()))
        .run()
        .comparison()
        .orElseThrow()
        .agrees();
  }

  private TableJoin copy(Path table) {
    return TableJoin.of(JoinType.ANTI, Table.at(table).key("k"), table("k\n"));
  }

  @Test
  void manyColumnsAndPartitionsPassThroughScratchFiles() {
    Random random = new Random(1);
    Path text =
        work.file(
            IntStream.range(0, 8000)
                .mapToObj(
                    row ->
                        random
                            .longs(40)
                            .mapToObj(Long::toString)
                            .collect(Collectors.joining(",", row + ",p" + row % 7 + ",", "\n")))
                .collect(
                    Collectors.joining(
                        "",
                        IntStream.range(0, 40)
                            .mapToObj(column -> "c" + column)
                            .collect(Collectors.joining(",", "k,p,", "\n")),
                        "")));
    Path wide = work.path("wide.parquet");
    copy(text).writeTo(TableSink.file(wide)).run();
    Path out = work.fresh();

    copy(wide).writeTo(TableSink.folder(out).partitionBy("p")).run(smallTasks());

    assertThat(agree(Table.at(text).key("k"), Table.at(out).key("k"))).isTrue();
  }

  @Test
  void rowsThatShareALongValueAreCutIntoSmallBatches() {
    Path shared = work.path("shared.parquet");
    TableJoin.of(
            JoinType.INNER,
            table(rows(300, row -> 1)),
            table("k,long\n1," + "x".repeat(100_000) + "\n"))
        .writeTo(TableSink.file(shared))
        .run();

    assertThat(
            lines(
                TableJoin.of(
                        JoinType.SEMI, Table.at(shared).key("long"), Table.at(shared).key("long"))
                    .ignoreCase()
                    .select("v")))
        .hasSize(301)
        .doesNotHaveDuplicates();
    assertThat(agree(Table.at(shared), Table.at(shared))).isTrue();
  }
}
