package dev.tagjoin.cluster.kerberos;

import static dev.tagjoin.cluster.Rows.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.cluster.Built;
import dev.tagjoin.cluster.HadoopClient;
import dev.tagjoin.cluster.Loopback;
import dev.tagjoin.cluster.MiniCluster;
import dev.tagjoin.cluster.Shop;
import dev.tagjoin.cluster.Store;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputByteBuffer;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** HDFS and YARN under Kerberos, where YARN cancels a job's tokens when it ends. */
class KerberosIT {
  private static final Shop SHOP = new Shop();
  private static MiniKdc kdc;
  private static MiniCluster cluster;
  private static HadoopClient hadoop;
  private static Store hdfs;

  @BeforeAll
  static void startCluster() throws Exception {
    Loopback.require();
    Path here = Path.of("").toAbsolutePath();
    kdc = new MiniKdc(MiniKdc.createConf(), Files.createDirectory(here.resolve("kdc")).toFile());
    kdc.start();
    String user = System.getProperty("user.name") + "/localhost";
    File keytab = here.resolve("test.keytab").toFile();
    kdc.createPrincipal(keytab, user, "HTTP/localhost");
    String principal = user + "@" + kdc.getRealm();

    Map<String, String> site = new HashMap<>(Map.of("hadoop.security.authentication", "kerberos"));
    Stream.of(
            "dfs.namenode.kerberos",
            "dfs.datanode.kerberos",
            "yarn.resourcemanager",
            "yarn.nodemanager",
            "mapreduce.jobhistory")
        .forEach(server -> site.put(server + ".principal", principal));
    Map<String, String> servers = new HashMap<>(site);
    Stream.of(
            "dfs.namenode.keytab.file",
            "dfs.datanode.keytab.file",
            "yarn.resourcemanager.keytab",
            "yarn.nodemanager.keytab",
            "mapreduce.jobhistory.keytab")
        .forEach(setting -> servers.put(setting, keytab.getPath()));
    servers.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + kdc.getRealm());
    servers.put("dfs.block.access.token.enable", "true");
    servers.put("ignore.secure.ports.for.testing", "true");
    servers.put("yarn.resourcemanager.delayed.delegation-token.removal-interval-ms", "100");
    Configuration login = new Configuration();
    site.forEach(login::set);
    UserGroupInformation.setConfiguration(login);
    UserGroupInformation.loginUserFromKeytab(principal, keytab.getPath());

    cluster = new MiniCluster(here, servers);
    site.putAll(cluster.addresses());
    hadoop = new HadoopClient(here.resolve("client"), site, List.of());
    hadoop.logIn(principal, keytab);
    hdfs = new Store(cluster.fileSystem());
    hdfs.write("/in/orders.csv", "order,customer\n", SHOP.orders);
    hdfs.write("/in/customers.csv", "customer,name\n", SHOP.customers);
  }

  @AfterAll
  static void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
    kdc.stop();
  }

  @Test
  void eachOfTwoJobsHasItsOwnTokens() throws Exception {
    FutureTask<HadoopClient.Outcome> run =
        new FutureTask<>(() -> join("--bloom on -o /two -D mapreduce.job.name=two"));
    new Thread(run).start();
    // YARN forgets a job's tokens when it ends.
    Map<RMApp, List<Token<?>>> tokens = new HashMap<>();
    while (!run.isDone()) {
      for (RMApp job : cluster.jobs("two")) {
        if (!tokens.containsKey(job)) {
          tokens.put(job, hdfsTokens(job));
        }
      }
      Thread.sleep(100);
    }
    run.get();

    assertSameRows(hdfs.rows("/two", 1), SHOP.fullJoin());
    assertThat(tokens.values()).hasSize(2).noneMatch(List::isEmpty);
    assertThat(tokens.values().stream().flatMap(List::stream)).doesNotHaveDuplicates();
  }

  @Test
  void anEmbeddedShuffleNeedsNoLibhadoop() throws Exception {
    join(
        "--reducers 2 --split-size 200k -o /embedded -D mapreduce.framework.name=local -D yarn.resourcemanager.principal="
            + " -D mapreduce.map.output.compress=true -D mapreduce.task.io.sort.factor=2");

    assertSameRows(hdfs.rows("/embedded", 1), SHOP.fullJoin());
  }

  private static HadoopClient.Outcome join(String options) throws Exception {
    String call =
        "join /in/orders.csv /in/customers.csv --on customer --type full --bad-rows skip --strategy packed "
            + options;
    return hadoop.run(Built.SLIM_JAR, List.of(call.split(" "))).assertSuccess();
  }

  private static List<Token<?>> hdfsTokens(RMApp job) throws IOException {
    DataInputByteBuffer stored = new DataInputByteBuffer();
    stored.reset(
        job.getApplicationSubmissionContext()
            .getAMContainerSpec()
            .getTokens()
            .duplicate()
            .rewind());
    Credentials credentials = new Credentials();
    credentials.readTokenStorageStream(stored);
    return credentials.getAllTokens().stream()
        .filter(token -> token.getKind().toString().startsWith("HDFS"))
        .collect(Collectors.toList());
  }
}
