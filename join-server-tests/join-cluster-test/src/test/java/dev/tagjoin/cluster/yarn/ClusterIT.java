package dev.tagjoin.cluster.yarn;

import static dev.tagjoin.cluster.Rows.assertSameRows;
import static dev.tagjoin.cluster.yarn.ShopReports.SHOP;
import static dev.tagjoin.cluster.yarn.ShopReports.assertCounts;
import static dev.tagjoin.cluster.yarn.ShopReports.assertSpread;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tagjoin.cluster.Built;
import dev.tagjoin.cluster.HadoopClient;
import dev.tagjoin.cluster.LakeJoin;
import dev.tagjoin.cluster.MiniCluster;
import dev.tagjoin.cluster.Sales;
import dev.tagjoin.cluster.Shop;
import dev.tagjoin.cluster.Stall;
import dev.tagjoin.cluster.Store;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job costs half a dozen JVMs, so each test checks as much as one job can show. */
class ClusterIT {

  private static MiniCluster cluster;
  private static HadoopClient hadoop;
  private static Store hdfs;
  private static Sales sales;

  @TempDir private Path evidence;

  @BeforeAll
  static void startCluster() throws Exception {
    Path here = Path.of("").toAbsolutePath();
    cluster = new MiniCluster(here, Map.of());
    hadoop = new HadoopClient(here.resolve("client"), cluster.addresses(), List.of());
    hdfs = new Store(cluster.fileSystem());
    hdfs.write("/in/orders.csv", "order,customer\n", SHOP.orders);
    hdfs.write("/in/customers.csv", "customer,name\n", SHOP.customers);
    hdfs.write("/in/orders.txt", "", SHOP.orders);
    hdfs.write("/in/customers.txt", "", SHOP.customers);
    sales = new Sales(here, hdfs);
  }

  @AfterAll
  static void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void packedJoinPrunesAndSpreadsAHotKey() throws Exception {
    commandLine(
            "--type full --strategy packed --bloom on --reducers 3 --split-size 500k"
                + " --bad-rows skip -o /pruned/result --rejects /pruned/rejects"
                + " --unmatched /pruned/unmatched --report /pruned/report.json")
        .assertSuccess();

    JsonNode report = assertExactFullJoin("/pruned", "packed", 1);
    assertThat(report.at("/plan/bloom").asBoolean()).isTrue();
    assertThat(report.get("shuffle_bytes").asLong()).isPositive();
    LongSummaryStatistics load = assertSpread(report, 3);
    assertThat(load.getSum())
        .as("rows in the shuffle")
        .isLessThan(SHOP.orders.size() - SHOP.loneOrders.size() * 9L / 10 + SHOP.customers.size());
  }

  @Test
  void broadcastFullJoinPrintsItsRowsAndReportsToALocalFile() throws Exception {
    Path reportFile = evidence.resolve("report.json");
    HadoopClient.Outcome outcome =
        commandLine("--type full --bad-rows skip --split-size 500k --report " + reportFile.toUri())
            .assertSuccess();

    assertThat(outcome.out()).startsWith("order,customer,name\n");
    assertSameRows(outcome.out().lines().skip(1).toList(), SHOP.fullJoin());
    JsonNode report = new ObjectMapper().readTree(reportFile.toFile());
    assertCounts(report, "broadcast", SHOP.fullJoin().size());
    assertThat(report.get("shuffle_bytes").asLong()).isZero();
    assertThat(hdfs.names(hdfs.fs().getHomeDirectory().toString()))
        .noneMatch(name -> name.startsWith(".tagjoin"));
  }

  @Test
  void smallJobsRunInTheirMasterEvenFromAJarThatIsNotUnpacked() throws Exception {
    Map<String, String> site = new HashMap<>(cluster.addresses());
    site.put("mapreduce.job.ubertask.enable", HadoopClient.NOT_SET);
    HadoopClient client = new HadoopClient(evidence.resolve("client"), site, List.of());
    client.skipUnpacking();
    String call =
        "join /in/orders.csv /in/customers.csv --on customer --type full -D mapreduce.job.name=uber --strategy ";

    for (String strategy : List.of("packed", "broadcast")) {
      String outputs =
          " --bad-rows skip -o @result --rejects @rejects --unmatched @unmatched --report @report.json"
              .replace("@", "/uber-" + strategy + "/");
      client.run(Built.SLIM_JAR, List.of((call + strategy + outputs).split(" "))).assertSuccess();
      assertExactFullJoin("/uber-" + strategy, strategy, 1);
    }
    HadoopClient.Outcome failed =
        client.run(Built.SLIM_JAR, List.of((call + "broadcast -o /uber-failed").split(" ")));

    assertThat(failed.exitCode()).as(failed.err()).isEqualTo(3);
    assertThat(failed.err()).containsPattern("line 4,?003");
    assertThat(cluster.jobs("uber"))
        .hasSize(3)
        .allSatisfy(
            job ->
                assertThat(
                        job.getCurrentAppAttempt()
                            .getRMAppAttemptMetrics()
                            .getTotalAllocatedContainers())
                    .isOne());
  }

  @Test
  void aChainOfTwoJobsWithLookupsReadsAndWritesParquet() throws Exception {
    join(sales.chain() + " -o /chain/result --report /chain/report.json").assertSuccess();

    sales.assertChain("/chain/result", hdfs.read("/chain/report.json"));
    assertThat(hdfs.names("/chain")).containsOnly("result", "report.json");
  }

  @Test
  void theSlimJarReadsAndWritesTheOtherFormats() throws Exception {
    String options = " /sales/shops.csv --on shop --type semi -D mapreduce.framework.name=local";
    join("/sales/shops.csv" + options + " --output-format orc -o /formats/orc").assertSuccess();
    join("/formats/orc" + options + " --output-format avro -o /formats/avro").assertSuccess();

    assertSameRows(
        join("/formats/avro" + options + " --output-format jsonl")
            .assertSuccess()
            .out()
            .lines()
            .toList(),
        sales.rows(
            "SELECT format('{{\"shop\":\"{}\",\"town\":\"{}\"}}', shop, town) FROM '@shops.csv'"));
  }

  @Test
  void typesAreInferredByTasks() throws Exception {
    String arguments =
        "/sales/offers.csv /sales/offers.csv --on opens --type semi --infer-types --output-format jsonl";

    assertSameRows(
        join(arguments + " -D tagjoin.census.client.bytes=0")
            .assertSuccess()
            .out()
            .lines()
            .toList(),
        join(arguments + " -D mapreduce.framework.name=local")
            .assertSuccess()
            .out()
            .lines()
            .toList());
  }

  @Test
  void icebergTablesAreJoinedBucketByBucket() throws Exception {
    LakeJoin.assertExact(
        ClusterIT::join, "/in", "--catalog type=hadoop --catalog warehouse=/warehouse");
  }

  @Test
  void changesAreAppliedToADeltaTable() throws Exception {
    new DeltaApply(hadoop, hdfs).assertExact();
  }

  @Test
  void anIntervalJoinIsSpreadOverRanges() throws Exception {
    new RangeJobs(hadoop, hdfs, sales).assertIntervalJoin();
  }

  @Test
  void aMatchHandsItsRowsFromJobToJob() throws Exception {
    new RangeJobs(hadoop, hdfs, sales).assertMatch();
  }

  @Test
  void aLookupMustFitTheClientToo() throws Exception {
    Path large =
        Files.write(
            evidence.resolve("large.csv"),
            IntStream.range(0, 1_500_000).mapToObj(Integer::toString).toList());

    HadoopClient.Outcome outcome =
        join(
            large.toUri()
                + " "
                + large.toUri()
                + " --no-header --on 1 --strategy broadcast -o /large"
                + " -D mapreduce.map.java.opts=-Xmx16g -D mapreduce.reduce.java.opts=-Xmx16g");

    assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(2);
    assertThat(outcome.err()).contains("the client's heap").doesNotContain("\tat ");
  }

  @Test
  void theAttemptThatFailedTheJobIsBlamedAndNotOneThatWasRetried() throws Exception {
    HadoopClient.Outcome outcome =
        hadoop.run(
            List.of(Built.CORE_JAR),
            Built.USER_JAR,
            userJob(
                "/blame PACKED",
                "shop.throw=r_000000_0",
                "shop.kill=r_000000_1",
                "mapreduce.reduce.maxattempts=2"));

    assertThat(evidence.toFile().list()).contains("r_000000_0.threw", "r_000000_1.killed");
    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.err())
        .contains("r_000000_1 died", "137", "yarn logs")
        .doesNotContain("a passing fault");
  }

  @Test
  void theExampleTagsSharedFilesAndWritesThroughAnOutputFormat() throws Exception {
    hdfs.write("/in/staff.txt", "", List.of("1,Ada,10", "10,Leeds", "2,Bo,20", "30,York"));
    List<String> call = List.of("employees", "/in/staff.txt", "--sequence-file", "-o", "/staff");

    HadoopClient.Outcome outcome = hadoop.run(Built.SLIM_JAR, call).assertSuccess();

    assertThat(outcome.out().lines()).containsExactlyInAnyOrder("1,Ada,Leeds", "2,Bo,");
    assertThat(hdfs.names("/staff")).containsOnly("_SUCCESS", "part-r-00000");
  }

  @Test
  void aBadRowInATaskReachesTheUserAndLeavesNothing() throws Exception {
    HadoopClient.Outcome outcome = commandLine("-D mapreduce.map.maxattempts=1 -o /failed/result");

    assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(3);
    assertThat(outcome.err())
        .contains("Submitted job_", "/in/orders.csv")
        .containsPattern("line 4,?003")
        .doesNotContain("\tat ");
    assertThat(hdfs.names("/failed")).isEmpty();
  }

  @Test
  void killedAndOvertakenAttemptsChangeNoRowAndNoCount() throws Exception {
    hadoop
        .run(
            List.of(Built.CORE_JAR),
            Built.USER_JAR,
            userJob(
                "/faults PACKED",
                "shop.split.size=340000",
                "shop.kill=m_000000_0,r_000000_0",
                "shop.stall=m_000001_0",
                "mapreduce.job.reduces=2",
                "mapreduce.map.speculative=true",
                "mapreduce.reduce.speculative=true",
                "mapreduce.job.speculative.retry-after-speculate=1000"))
        .assertSuccess();

    assertThat(evidence.toFile().list())
        .contains("m_000000_0.killed", "r_000000_0.killed", "m_000001_0.stalled");
    assertSpread(assertExactFullJoin("/faults", "packed", 0), 2);
    assertThat(Files.readString(evidence.resolve("m_000000_0.classpath")).split(File.pathSeparator))
        .as("our classes come with the job, and from nowhere else")
        .filteredOn(entry -> entry.matches(".*/(join-core[^/]*|user-job.jar|(test-)?classes/?)"))
        .isNotEmpty()
        .allMatch(entry -> entry.contains("/container_") || entry.startsWith("job.jar/"));
  }

  @Test
  void sortedJoinFromABundleKeepsTheUsersSettingsAndGetsNoEmbeddedOnes() throws Exception {
    hadoop
        .run(
            Built.userJarWithLibraries(evidence),
            userJob(
                "/sorted SORTED",
                "mapreduce.job.reduces=2",
                "mapreduce.job.name=nightly",
                "mapreduce.task.io.sort.mb=1",
                "mapreduce.task.io.sort.factor=10",
                "mapreduce.fileoutputcommitter.algorithm.version=2"))
        .assertSuccess();

    assertSpread(assertExactFullJoin("/sorted", "sorted", 0), 2);
    Configuration task = new Configuration(false);
    task.addResource(evidence.resolve("m_000000_0.xml").toUri().toURL());
    Map<String, String> settings = task.getPropsWithPrefix("");
    assertThat(settings)
        .containsEntry("mapreduce.job.name", "nightly")
        .containsEntry("mapreduce.task.io.sort.mb", "1")
        .containsEntry("mapreduce.task.io.sort.factor", "10")
        .containsEntry("mapreduce.fileoutputcommitter.algorithm.version", "2")
        .containsEntry("mapreduce.map.sort.spill.percent", "0.99");
    assertThat(settings)
        .containsEntry("io.file.buffer.size", "4096")
        .containsEntry("mapreduce.client.completion.pollinterval", "5000")
        .doesNotContainKeys(
            "fs.file.impl",
            "fs.file.impl.disable.cache",
            "mapreduce.local.map.tasks.maximum",
            "mapreduce.local.reduce.tasks.maximum",
            "mapreduce.reduce.memory.totalbytes",
            "mapreduce.jobtracker.staging.root.dir",
            "tagjoin.run.id");
    assertThat(Files.readAllLines(evidence.resolve("m_000000_0.options")))
        .as("our compiler options come first, so the site's win")
        .containsSubsequence(
            "-XX:Tier3InvocationThreshold=600", "-XX:InlineSmallCode=1000", "-Xverify:none");
  }

  @Test
  void aClassThatTasksLackIsNamed() throws Exception {
    HadoopClient.Outcome outcome =
        hadoop.run(
            List.of(Built.CORE_JAR),
            Built.userJarLackingAClass(evidence),
            userJob(
                "/unlinked PACKED",
                "mapreduce.map.maxattempts=1",
                "mapreduce.reduce.maxattempts=1"));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.err()).contains("NoClassDefFoundError: com/example/shop/Lines");
    assertThat(hdfs.names("/unlinked")).isEmpty();
  }

  @Test
  void aRestartedMasterKeepsTheFinishedTasks() throws Exception {
    List<String> call =
        userJob(
            "/restart PACKED",
            "shop.stall=r_000000_0",
            "mapreduce.job.name=restart",
            "mapreduce.job.reduces=1");

    Stall.restartMaster(
            cluster,
            "restart",
            evidence.resolve("r_000000_0.stalled"),
            () -> hadoop.run(List.of(Built.CORE_JAR), Built.USER_JAR, call))
        .assertSuccess();

    assertExactFullJoin("/restart", "packed", 0);
    assertThat(cluster.jobs("restart").get(0).getAppAttempts()).hasSize(2);
    assertThat(evidence.toFile().list())
        .filteredOn(name -> name.matches("m_.*xml"))
        .containsExactly("m_000000_0.xml");
  }

  @Test
  void aJobAloneJoinsAvroWithALibraryFromLibjars() throws Exception {
    Schema schema =
        SchemaBuilder.record("Order")
            .fields()
            .requiredString("order")
            .requiredString("customer")
            .endRecord();
    try (DataFileWriter<GenericRecord> out =
        new DataFileWriter<>(new GenericDatumWriter<GenericRecord>(schema))) {
      out.create(schema, hdfs.fs().create(new org.apache.hadoop.fs.Path("/in/orders.avro")));
      for (String customer : List.of("7", "12", "unknown")) {
        out.append(
            new GenericRecordBuilder(schema)
                .set("order", "of " + customer)
                .set("customer", customer)
                .build());
      }
    }
    String call =
        "com.example.shop.AvroOrdersJob -libjars "
            + Built.AVRO_CONNECTOR_JAR.toUri()
            + ","
            + Built.AVRO_JAR.toUri()
            + " /in/orders.avro /in/customers.txt /avro";

    hadoop
        .run(
            List.of(Built.CORE_JAR, Built.AVRO_CONNECTOR_JAR, Built.AVRO_JAR),
            Built.USER_JAR,
            List.of(call.split(" ")))
        .assertSuccess();

    assertThat(hdfs.names("/avro")).containsOnly("_SUCCESS", "part-r-00000.avro");
    try (DataFileStream<GenericRecord> in =
        new DataFileStream<>(
            hdfs.fs().open(new org.apache.hadoop.fs.Path("/avro/part-r-00000.avro")),
            new GenericDatumReader<>())) {
      assertThat((Iterable<GenericRecord>) in)
          .map(row -> row.get("order") + ": " + row.get("name"))
          .containsExactlyInAnyOrder("of 7: twin", "of 7: name7", "of 12: name12");
    }
  }

  private static HadoopClient.Outcome commandLine(String options) throws Exception {
    return join("/in/orders.csv /in/customers.csv --on customer " + options);
  }

  private static HadoopClient.Outcome join(String arguments) throws Exception {
    return hadoop.run(Built.SLIM_JAR, List.of(("join " + arguments).split(" ")));
  }

  private List<String> userJob(String folderAndStrategy, String... settings) {
    List<String> args = new ArrayList<>(List.of("com.example.shop.OrdersJob"));
    args.addAll(List.of("-Dshop.evidence=" + evidence, "-Dshop.customer.prefix=c"));
    List.of(settings).forEach(setting -> args.add("-D" + setting));
    args.addAll(List.of(("/in/orders.txt /in/customers.txt " + folderAndStrategy).split(" ")));
    return args;
  }

  private static JsonNode assertExactFullJoin(String folder, String strategy, int headerLines)
      throws IOException {
    assertThat(hdfs.names(folder)).containsOnly("result", "rejects", "unmatched", "report.json");
    assertThat(hdfs.names(folder + "/result")).contains("_SUCCESS");
    assertSameRows(hdfs.rows(folder + "/result", headerLines), SHOP.fullJoin());
    assertSameRows(hdfs.rows(folder + "/unmatched/left", headerLines), SHOP.loneOrders);
    assertSameRows(hdfs.rows(folder + "/unmatched/right", headerLines), SHOP.loneCustomers);
    assertThat(hdfs.rows(folder + "/rejects", 1))
        .hasSize((int) SHOP.badOrders())
        .doesNotHaveDuplicates()
        .allMatch(row -> row.contains(Shop.BAD_ORDER));
    JsonNode report = new ObjectMapper().readTree(hdfs.read(folder + "/report.json"));
    assertCounts(report, strategy, SHOP.fullJoin().size());
    return report;
  }
}
