package dev.tagjoin.cluster;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;

/** HDFS, YARN and a history server in this process. Containers are processes of their own. */
public final class MiniCluster implements AutoCloseable {
  private static final Map<String, String> SERVER_SETTINGS =
      Map.of(
          "yarn.nodemanager.disk-health-checker.enable", "false",
          "yarn.minicluster.yarn.nodemanager.resource.memory-mb", "4096",
          "yarn.scheduler.minimum-allocation-mb", "128",
          "yarn.scheduler.capacity.maximum-am-resource-percent", "0.5",
          "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "200",
          "dfs.namenode.fs-limits.min-block-size", "0",
          "dfs.blocksize", "262144");
  private static final List<String> FOR_CLIENTS =
      List.of(
          "fs.defaultFS",
          "yarn.resourcemanager.address",
          "yarn.resourcemanager.scheduler.address",
          "yarn.app.mapreduce.am.staging-dir",
          "mapreduce.jobhistory.address",
          "mapreduce.jobhistory.webapp.address");

  private final MiniDFSCluster hdfs;
  private final MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn", 1);

  public MiniCluster(Path folder, Map<String, String> settings) throws IOException {
    Loopback.require();
    Configuration conf = new Configuration();
    settings.forEach(conf::set);
    SERVER_SETTINGS.forEach(conf::set);
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
    yarn.init(conf);
    yarn.start();
  }

  public FileSystem fileSystem() throws IOException {
    return hdfs.getFileSystem();
  }

  /** YARN's record of the jobs with a name that starts so, in the order of their start. */
  public List<RMApp> jobs(String name) {
    return yarn.getResourceManager().getRMContext().getRMApps().values().stream()
        .filter(job -> job.getName().startsWith(name))
        .sorted(Comparator.comparing(RMApp::getApplicationId))
        .toList();
  }

  /** Waits until the job of this name has ended, and its application master's process too. */
  public void awaitEnd(String name) throws InterruptedException {
    while (jobs(name).stream().noneMatch(RMApp::isAppInCompletedStates)
        || ProcessHandle.current()
            .descendants()
            .anyMatch(child -> child.info().commandLine().orElse("").contains("MRAppMaster"))) {
      Thread.sleep(100);
    }
  }

  /** Ends the application master of a job, as the loss of its node would. */
  public void failMaster(String name) throws IOException, YarnException {
    try (YarnClient client = YarnClient.createYarnClient()) {
      client.init(yarn.getConfig());
      client.start();
      client.failApplicationAttempt(
          Iterables.getOnlyElement(jobs(name)).getCurrentAppAttempt().getAppAttemptId());
    }
  }

  /** Only addresses: the mini-cluster's other settings would lend containers this class path. */
  public Map<String, String> addresses() {
    Map<String, String> addresses = new HashMap<>();
    FOR_CLIENTS.forEach(name -> addresses.put(name, yarn.getConfig().get(name)));
    return addresses;
  }

  @Override
  public void close() {
    try (hdfs) {
      yarn.stop();
    }
  }
}
