package dev.tagjoin.cluster.yarn;

import static dev.tagjoin.cluster.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tagjoin.cluster.Built;
import dev.tagjoin.cluster.HadoopClient;
import dev.tagjoin.cluster.Sales;
import dev.tagjoin.cluster.Store;
import java.util.List;

/** Runs the jobs that cut their rows into ranges of values, and checks their results. */
record RangeJobs(HadoopClient hadoop, Store hdfs, Sales sales) {
  void assertIntervalJoin() throws Exception {
    String call =
        "join /sales/visits.csv /sales/offers.csv --between minute=opens,closes"
            + " --type full --reducers 2 -o /ranges/result --report /ranges/report.json";
    hadoop.run(Built.SLIM_JAR, List.of(call.split(" "))).assertSuccess();

    assertSameRows(
        hdfs.rows("/ranges/result", 1),
        sales.rows(
            "FROM '@visits.csv' FULL JOIN '@offers.csv' ON minute BETWEEN opens AND closes"));
    assertThat(
            new ObjectMapper().readTree(hdfs.read("/ranges/report.json")).get("reducer_input_rows"))
        .hasSize(2)
        .allMatch(rows -> rows.asInt() > 5000);
  }

  void assertMatch() throws Exception {
    hadoop
        .run(
            Built.SLIM_JAR,
            sales.match("--reducers 2 -o /match/result --report /match/report.json"))
        .assertSuccess();

    sales.assertMatch("/match/result");
    assertThat(new ObjectMapper().readTree(hdfs.read("/match/report.json")).get("jobs").asInt())
        .as("a job for each rule, and one for the rows between ranges")
        .isEqualTo(3);
    assertThat(hdfs.names("/match")).containsOnly("result", "report.json");
  }
}
