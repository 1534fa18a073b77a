package dev.tagjoin.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tables that Spark and tagjoin both write. */
class SharedTablesTest extends WithSpark {
  private static Run copy(Path source, Object... options) throws Exception {
    List<Object> call =
        new ArrayList<>(
            List.of("join", source, file("none.csv", "k\n"), "--on", "k", "--type", "left"));
    call.addAll(List.of(options));
    return run(call.toArray());
  }

  private static Path parquet(String query) {
    Path folder = fresh("rows");
    SPARK.sql(query).write().parquet(folder.toString());
    return folder;
  }

  @Test
  void partitionsOfTimesAndNumbersAreReplacedAndAdded() throws Exception {
    String row = "select %d k, timestamp'%s' t, 1e7 d, 1.50 n";
    Path table = fresh("table");
    SPARK
        .sql(row.formatted(1, "2026-03-04 10:00:00.5"))
        .write()
        .partitionBy("t", "d", "n")
        .parquet(table.toString());
    String rows =
        row.formatted(2, "2026-03-04 10:00:00.5")
            + " union all "
            + row.formatted(3, "2026-07-04 10:00:00");

    Run run =
        copy(
            parquet(rows),
            "--partition-by=t,d,n",
            "--time-zone=America/New_York",
            "--overwrite-partitions",
            "-o",
            table);

    assertThat(run.exitCode()).as(run.err()).isZero();
    assertThat(sql("select k, t, typeof(t), double(d) from parquet.`" + table + "`"))
        .isEqualTo(sql("select k, t, typeof(t), d from (" + rows + ")"));
  }

  @Test
  void aColumnThatStartsWithADotIsSeen() throws Exception {
    Path table = fresh("table");

    copy(
        file("t.csv", "k,.id\n1,a\n"),
        "--partition-by=.id",
        "--output-format=parquet",
        "-o",
        table);

    assertThat(sql("select k, `.id` from parquet.`" + table + "`")).containsExactly("1|a");
  }

  @Test
  void aBucketedTableIsRefused() throws Exception {
    Path table = fresh("table");
    sql(
        "create table shared_buckets using parquet clustered by (k) into 2 buckets location '"
            + table
            + "' as select id k from range(4)");

    Run run = copy(parquet("select 9L k"), "--append", "-o", table);

    assertThat(run.err()).contains("Spark has bucketed");
    assertThat(sql("select k, count(*) from shared_buckets group by k")).hasSize(4);
  }
}
