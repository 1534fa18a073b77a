package dev.tagjoin.cluster.s3;

import static dev.tagjoin.cluster.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tagjoin.cluster.Built;
import dev.tagjoin.cluster.DeltaDrill;
import dev.tagjoin.cluster.HadoopClient;
import dev.tagjoin.cluster.KillDrill;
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
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's S3A connector and its committers against s3proxy. */
@Execution(ExecutionMode.SAME_THREAD)
class S3IT {
  private static final Path HERE = Path.of("").toAbsolutePath();
  private static final Shop SHOP = new Shop();
  private static final String SHOP_JOIN =
      "s3a://test/in/orders.csv s3a://test/in/customers.csv --on customer --type full --bad-rows skip ";
  private static final String SMALL_JOIN =
      "s3a://test/in/left.csv s3a://test/in/right.csv --on k --type left --strategy packed --reducers 2 ";
  private static final List<String> OLD = List.of("old 1", "old 2");
  private static final List<String> NEW = List.of("1,a,x", "2,b,y", "3,c,z", "4,d,");
  private static S3Server server;
  private static Store s3;
  private static Store lake;
  private static Sales sales;

  @BeforeAll
  static void startServer() throws Exception {
    server = new S3Server(HERE);
    s3 = server.open(S3Server.BUCKET);
    lake = server.open(S3Server.CONDITIONAL_BUCKET);
    s3.write("/in/orders.csv", "order,customer\n", SHOP.orders);
    s3.write("/in/customers.csv", "customer,name\n", SHOP.customers);
    s3.write("/in/left.csv", "k,v\n", List.of("1,a", "2,b", "3,c", "4,d"));
    s3.write("/in/right.csv", "k,w\n", List.of("1,x", "2,y", "3,z"));
    sales = new Sales(HERE, s3);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void admitAll() {
    Requests.refuse(request -> false);
  }

  @Test
  void theLauncherTakesTheConnectorFromHadoopClasspath() throws Exception {
    List<String> command = new ArrayList<>(List.of(Built.LAUNCHER.toString()));
    command.addAll(call(SMALL_JOIN + "-o s3a://test/launched"));
    ProcessBuilder launcher = new ProcessBuilder(command);
    launcher.environment().remove("HADOOP_CLASSPATH");
    assertThat(HadoopClient.run(launcher, HERE).err())
        .contains("hadoop-aws", "HADOOP_CLASSPATH")
        .doesNotContain("\tat ");

    launcher
        .environment()
        .put(
            "HADOOP_CLASSPATH",
            Built.s3Connector().stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)));
    HadoopClient.run(launcher, HERE).assertSuccess();

    assertThat(s3.rows("/launched", 1)).containsExactlyInAnyOrderElementsOf(NEW);
  }

  @ParameterizedTest
  @CsvSource({
    "magic, --strategy packed --reducers 3",
    "magic-late, --strategy broadcast",
    "directory, --strategy packed --reducers 3 -Dfs.s3a.committer.name=directory -Dfs.s3a.committer.staging.conflict-mode=replace",
    "directory-late, --strategy broadcast -Dfs.s3a.committer.name=directory"
  })
  void aResultIsNeverCopiedAndIsMarkedLast(String folder, String settings) throws IOException {
    writeOld("/" + folder);
    admitAll();

    join(SHOP_JOIN + "--overwrite -o s3a://test/" + folder + " " + settings).assertSuccess();

    assertThat(Requests.seen()).noneMatch(request -> request.startsWith("COPY"));
    assertThat(Requests.seen())
        .filteredOn(request -> request.matches("(PUT|POST) /test/" + folder + "/.+"))
        .last()
        .isEqualTo("PUT /test/" + folder + "/_SUCCESS");
    assertSameRows(s3.rows("/" + folder, 1), SHOP.fullJoin());
    assertThat(s3.names("/" + folder)).allMatch(name -> name.matches("_SUCCESS|part-.*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"magic", "directory", "file"})
  void aFailedCheckPublishesNoResult(String committer) throws IOException {
    String options =
        SHOP_JOIN
            + "--strategy broadcast --max-unmatched 0 -Dmapreduce.fileoutputcommitter.algorithm.version=2 -Dfs.s3a.committer.name="
            + committer;
    String folder = "/check-" + committer;
    writeOld(folder + "/old");

    assertThat(join(options + " -o s3a://test" + folder + "/new").exitCode()).isEqualTo(4);
    assertThat(join(options + " --overwrite -o s3a://test" + folder + "/old").exitCode())
        .isEqualTo(4);

    assertThat(s3.names(folder)).containsOnly("old");
    assertThat(s3.names(folder + "/old")).containsOnly("_SUCCESS", "part-r-00000", "part-r-00001");
    assertThat(s3.rows(folder + "/old", 1)).isEqualTo(OLD);
    assertThat(((S3AFileSystem) s3.fs()).listMultipartUploads(folder.substring(1))).isEmpty();
  }

  @Test
  void aChainReadsAndWritesParquet() throws Exception {
    Path report = HERE.resolve("chain.json");

    join(sales.chain() + " -o s3a://test/chain --report " + report).assertSuccess();

    assertThat(Requests.seen()).noneMatch(request -> request.startsWith("COPY"));
    sales.assertChain("/chain", Files.readString(report));
  }

  @ParameterizedTest
  @ValueSource(strings = {"large.csv", "large.parquet"})
  void aSplitCostsFewRequests(String file) throws Exception {
    sales.add(
        file,
        "i AS k, md5(i::TEXT) AS a, md5((-i)::TEXT) || ', quoted' AS b FROM range(600000) t(i)");
    // A limit on bad rows has every row read, whatever its key.
    String call =
        "s3a://test/sales/"
            + file
            + " s3a://test/in/right.csv --on k --max-bad-rows 1 --split-size 24m -o "
            + HERE.resolve("of-" + file);
    Predicate<String> reads = request -> request.endsWith("/sales/" + file);

    admitAll();
    join(call + " --explain").assertSuccess();
    long planning = Requests.seen().stream().filter(reads).count();
    admitAll();
    assertThat(join(call).assertSuccess().err()).contains("600,000");
    long splits = Requests.seen().stream().filter(reads).count() - planning;

    System.out.printf("%s: %d requests to plan, %d to read%n", file, planning, splits);
    assertThat(planning).as("requests of the plan").isBetween(1L, 220L);
    assertThat(splits).as("requests of two splits").isBetween(2L, 40L);
  }

  @Test
  void manyFilesArePlannedInParallel() {
    int files = 400;
    IntStream.range(0, files)
        .parallel()
        .forEach(
            file ->
                assertThatCode(
                        () -> s3.write("/many/" + file + ".csv", "k,v\n", List.of(file + ",a")))
                    .doesNotThrowAnyException());
    admitAll();

    join("s3a://test/many s3a://test/in/right.csv --on k --explain").assertSuccess();

    assertThat(Requests.seen()).hasSizeBetween(files, 4 * files);
    assertThat(Requests.mostOfOneThread()).isLessThan(files / 2);
  }

  @ParameterizedTest
  @EnumSource(KillDrill.Way.class)
  void aKillAtAnyMomentLosesNoRow(KillDrill.Way way) throws IOException {
    drill().run(way, 3);
  }

  @Test
  void twoRunsWriteADayEach() throws IOException {
    drill().runTwoAtOnce();
  }

  @Test
  void deltaCommitsSurviveKillsAndRivals() throws IOException {
    new DeltaDrill(lake, watched()).run(outage(), Requests.RIVAL::set);
  }

  @Test
  void deltaNeedsConditionalPuts() {
    HadoopClient.Outcome refused = join(SMALL_JOIN + "-o s3a://test/delta --output-format delta");
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains("cannot keep two writers");
  }

  private static KillDrill drill() {
    return new KillDrill(s3, watched(), outage());
  }

  /** Returns settings under which {@link Requests} sees each request, and none is repeated. */
  private static Map<String, String> watched() {
    Map<String, String> settings = new HashMap<>(S3Server.SETTINGS);
    settings.put("fs.s3a.retry.limit", "0");
    settings.put("fs.s3a.audit.execution.interceptors", Requests.class.getName());
    return settings;
  }

  private static KillDrill.Outage outage() {
    return new KillDrill.Outage() {
      private Fault fault = new Fault(request -> false, 0, true);

      @Override
      public void startAfter(int changes) {
        fault =
            new Fault(
                request -> request.matches("PUT .*(\\.lock|/\\.\\d{20}\\.json\\..*)"),
                changes,
                true);
        Requests.refuse(fault);
      }

      @Override
      public boolean end() {
        Requests.refuse(request -> false);
        return fault.hasStruck();
      }
    };
  }

  /** Refuses one request after another among those that change something while publishing. */
  @ParameterizedTest
  @ValueSource(strings = {"-o", "--unmatched"})
  void anOverwriteThatFailsAtAnyStepLeavesAWholeOutput(String option) throws IOException {
    boolean side = !option.equals("-o");
    List<String> fresh = side ? List.of("4,d") : NEW;
    for (int step = 0; ; step++) {
      String top = "/steps/" + side + step;
      String folder = side ? top + "/left" : top;
      writeOld(folder);
      s3.write(top + "/_SUCCESS", "", List.of());
      Fault fault = new Fault(("DELETE /test" + top + "/_SUCCESS")::equals, step, false);
      Requests.refuse(fault);
      HadoopClient.Outcome outcome =
          join(SMALL_JOIN + "--overwrite " + option + " s3a://test" + top);
      admitAll();
      List<String> rows = s3.partRows(folder);
      String state = "step " + step + ": " + s3.names(folder) + " " + outcome.err();
      boolean marked = s3.names(top).contains("_SUCCESS");
      if (outcome.exitCode() == 0) {
        assertThat(marked).as(state).isTrue();
        assertThat(rows).as(state).containsExactlyInAnyOrderElementsOf(fresh);
      } else if (outcome.err().contains("The new output is whole")) {
        assertThat(rows).as(state).containsAll(fresh);
        assertThat(!marked || rows.size() == fresh.size()).as(state).isTrue();
      } else {
        assertThat(marked).as(state).isTrue();
        assertThat(rows).as(state).isEqualTo(OLD);
      }
      if (!fault.hasStruck()) {
        assertThat(step).as("steps of publishing").isGreaterThan(4);
        return;
      }
    }
  }

  @Test
  void jobsOnYarnSurviveTheirMasterAndLeaveTheCommitToTheClient() throws Exception {
    s3.write("/in/orders.txt", "", SHOP.orders);
    s3.write("/in/customers.txt", "", SHOP.customers);
    Path evidence = Files.createDirectory(HERE.resolve("evidence"));
    String call =
        "com.example.shop.OrdersJob -Dmapreduce.job.name=restart -Dshop.stall=m_000000_0 -Dshop.publish.after=master.ended -Dshop.customer.prefix=c -Dshop.evidence="
            + evidence
            + " s3a://test/in/orders.txt s3a://test/in/customers.txt s3a://test/yarn BROADCAST";
    try (MiniCluster cluster = new MiniCluster(HERE, S3Server.SETTINGS)) {
      Map<String, String> site = new HashMap<>(S3Server.SETTINGS);
      site.putAll(cluster.addresses());
      HadoopClient hadoop = new HadoopClient(HERE.resolve("client"), site, Built.s3Connector());

      // A master aborts its job as it exits. This client is slow enough to publish only after that.
      new Thread(
              new FutureTask<>(
                  () -> {
                    cluster.awaitEnd("restart");
                    return Files.createFile(evidence.resolve("master.ended"));
                  }))
          .start();
      Stall.restartMaster(
              cluster,
              "restart",
              evidence.resolve("m_000000_0.stalled"),
              () -> hadoop.run(List.of(Built.CORE_JAR), Built.USER_JAR, List.of(call.split(" "))))
          .assertSuccess();
      // The rows between its jobs are on S3 too.
      hadoop
          .run(
              Built.SLIM_JAR,
              call(
                  sales.chain()
                      + " -o s3a://test/yarn-chain/result --report s3a://test/yarn-chain/report.json"))
          .assertSuccess();
      hadoop
          .run(Built.SLIM_JAR, withSettings(sales.match("-o s3a://test/yarn-match/result")))
          .assertSuccess();
    }

    sales.assertMatch("/yarn-match/result");
    sales.assertChain("/yarn-chain/result", s3.read("/yarn-chain/report.json"));
    assertThat(s3.names("/yarn-chain")).containsOnly("result", "report.json");
    assertThat(s3.names("/yarn")).containsOnly("result", "rejects", "unmatched", "report.json");
    assertThat(s3.names("/yarn/result")).contains("_SUCCESS");
    assertSameRows(s3.rows("/yarn/result", 0), SHOP.fullJoin());
    assertSameRows(s3.rows("/yarn/unmatched/left", 0), SHOP.loneOrders);
  }

  private static void writeOld(String folder) throws IOException {
    s3.write(folder + "/part-r-00000", "header\n", OLD.subList(0, 1));
    s3.write(folder + "/part-r-00001", "header\n", OLD.subList(1, 2));
    s3.write(folder + "/_SUCCESS", "", List.of());
  }

  /**
   * Through the launcher, since this process has the cluster's Avro, which is too old for Iceberg.
   */
  @Test
  void icebergTablesNeedACatalog() throws Exception {
    LakeJoin.Command launched =
        options -> {
          ProcessBuilder launcher = new ProcessBuilder(Built.LAUNCHER.toString());
          launcher.command().addAll(call(options));
          launcher
              .environment()
              .put(
                  "HADOOP_CLASSPATH",
                  Built.s3Connector().stream()
                      .map(Path::toString)
                      .collect(Collectors.joining(File.pathSeparator)));
          return HadoopClient.run(launcher, HERE);
        };
    String toFolder = SMALL_JOIN + "-o s3a://test/table --output-format iceberg";
    assertThat(join(toFolder).err()).contains("Avro 1.12");
    assertThat(launched.join(toFolder).err()).contains("cannot keep two writers");

    LakeJoin.assertExact(
        launched,
        "s3a://test/in",
        "--catalog type=jdbc --catalog uri=jdbc:sqlite:catalog.db --catalog warehouse=s3a://test/warehouse");
  }

  private static List<String> call(String options) {
    return withSettings(List.of(("join " + options).strip().split(" +")));
  }

  private static List<String> withSettings(List<String> words) {
    List<String> call = new ArrayList<>(words);
    S3Server.SETTINGS.forEach((name, value) -> call.add("-D" + name + "=" + value));
    return call;
  }

  private static HadoopClient.Outcome join(String options) {
    return HadoopClient.inThisProcess("join " + options, watched());
  }
}
