package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/** HDFS, YARN and a history server in this process. Containers are processes of their own. */
final class MiniCluster implements AutoCloseable {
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

  MiniCluster(Path folder) throws IOException {
    assertThat(NetworkInterface.networkInterfaces())
        .as("Hadoop listens on every address, so start the suite with bin/cluster-test")
        .allMatch(device -> device.getName().equals("lo"));
    Configuration conf = new Configuration();
    SERVER_SETTINGS.forEach(conf::set);
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    conf.set("yarn.app.mapreduce.am.staging-dir", "/staging");
    yarn.init(conf);
    yarn.start();
  }

  FileSystem fileSystem() throws IOException {
    return hdfs.getFileSystem();
  }

  /** Only addresses: the mini-cluster's other settings would lend containers this class path. */
  Map<String, String> addresses() {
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
