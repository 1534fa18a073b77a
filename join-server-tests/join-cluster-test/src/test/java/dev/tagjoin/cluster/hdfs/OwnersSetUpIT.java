package dev.tagjoin.cluster.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.cluster.Loopback;
import dev.tagjoin.cluster.Store;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.test.MetricsAsserts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table on HDFS keeps what its owner and the cluster's administrator gave it. */
@Execution(ExecutionMode.SAME_THREAD)
class OwnersSetUpIT {
  private static MiniDFSCluster hdfs;
  private static DistributedFileSystem fs;
  private static Store store;
  private static String keys;

  @BeforeAll
  static void startServer() throws Exception {
    Loopback.require();
    Configuration conf = new Configuration();
    keys = "jceks://file" + new File("keys.jceks").getAbsolutePath();
    conf.set("hadoop.security.key.provider.path", keys);
    conf.setBoolean("dfs.namenode.acls.enabled", true);
    hdfs = new MiniDFSCluster.Builder(conf, new File("owners").getAbsoluteFile()).build();
    KeyProvider provider = hdfs.getNameNode().getNamesystem().getProvider();
    provider.createKey("secret", KeyProvider.options(conf));
    provider.flush();
    fs = hdfs.getFileSystem();
    store = new Store(fs);
    store.write("/in/day.csv", "k,v,day\n", List.of("2,new,mon", "3,new,tue"));
    store.write("/in/none.csv", "k", List.of());
  }

  @AfterAll
  static void stopServer() {
    hdfs.close();
  }

  private static Path emptyTable(String name, String mode) throws IOException {
    Path table = new Path("/" + name + mode + "/table");
    fs.mkdirs(table);
    return table;
  }

  private static void addOldRow(Path table) throws IOException {
    store.write(table + "/day=mon/part-m-00000", "k,v\n", List.of("1,old"));
  }

  private static int write(Path table, String mode) {
    String call =
        "join /in/day.csv /in/none.csv --on k --type left --partition-by day --quiet -o %s %s -Dfs.defaultFS=%s -Dhadoop.security.key.provider.path=%s"
            .formatted(table, mode, hdfs.getURI(), keys);
    return dev.tagjoin.cli.Main.run(call.split(" +"), OutputStream.nullOutputStream(), System.err);
  }

  private static List<FileStatus> tree(Path root) throws IOException {
    List<FileStatus> all = new ArrayList<>(List.of(fs.getFileStatus(root)));
    for (int next = 0; next < all.size(); next++) {
      if (all.get(next).isDirectory()) {
        all.addAll(List.of(fs.listStatus(all.get(next).getPath())));
      }
    }
    return all;
  }

  @ParameterizedTest
  @ValueSource(strings = {"--append", "--overwrite"})
  void modeGroupOwnerAndAclStay(String mode) throws IOException {
    Path table = emptyTable("rights", mode);
    addOldRow(table);
    for (FileStatus entry : tree(table)) {
      fs.setOwner(entry.getPath(), "etl", "sales");
      fs.setPermission(entry.getPath(), new FsPermission(entry.isFile() ? "600" : "700"));
      fs.modifyAclEntries(entry.getPath(), AclEntry.parseAclSpec("user:audit:r--", true));
    }

    assertThat(write(table, mode)).isZero();

    assertThat(store.names(table.toString())).containsOnly("_SUCCESS", "day=mon", "day=tue");
    for (FileStatus entry : tree(table)) {
      assertThat(
              "%s:%s %o %s"
                  .formatted(
                      entry.getOwner(),
                      entry.getGroup(),
                      entry.getPermission().toShort(),
                      fs.getAclStatus(entry.getPath()).getEntries()))
          .as("%s", entry.getPath())
          .isEqualTo("etl:sales %d [user:audit:r--, group::---]", entry.isFile() ? 640 : 740);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"--append", "--overwrite"})
  void anEncryptionZoneStaysEncrypted(String mode) throws IOException {
    Path table = emptyTable("zone", mode);
    fs.createEncryptionZone(table, "secret");
    addOldRow(table);

    assertThat(write(table, mode)).isZero();

    assertThat(tree(table)).allMatch(FileStatus::isEncrypted);
    assertThat(store.rows(table + "/day=tue", 1)).containsExactly("3,new");
  }

  @Test
  void quotasSnapshotsAndStoragePoliciesStay() throws IOException {
    Path limited = emptyTable("quota", "");
    fs.setQuota(limited, 1000, HdfsConstants.QUOTA_DONT_SET);
    Path snapshots = emptyTable("snapshots", "");
    fs.allowSnapshot(snapshots);
    Path warm = emptyTable("policy", "");
    fs.setStoragePolicy(warm, "WARM");

    for (Path table : List.of(limited, snapshots, warm)) {
      addOldRow(table);
      assertThat(write(table, "--overwrite")).isZero();
      assertThat(store.rows(table + "/day=mon", 1)).containsExactly("2,new");
    }

    assertThat(fs.getQuotaUsage(limited).getQuota()).isEqualTo(1000);
    assertThat(fs.getFileStatus(snapshots).isSnapshotEnabled()).isTrue();
    assertThat(fs.getStoragePolicy(warm).getName()).isEqualTo("WARM");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--append", "--overwrite"})
  void aUserNeedsNoRightToTheTablesParent(String mode) throws Exception {
    Path table = usersTable("parent", mode);

    assertThat(writeAsUser(table, mode)).isZero();

    assertThat(store.rows(table + "/day=tue", 1)).containsExactly("3,new");
  }

  @Test
  void aPartitionThatMayNotBeWrittenIsNotReplaced() throws Exception {
    Path table = usersTable("closed", "");
    fs.setOwner(table.getParent(), "etl", "sales");
    fs.setPermission(new Path(table, "day=mon"), new FsPermission("555"));

    assertThat(writeAsUser(table, "--overwrite")).isEqualTo(2);

    assertThat(store.names(table.getParent().toString())).containsExactly("table");
    assertThat(store.rows(table + "/day=mon", 1)).containsExactly("1,old");
  }

  private static Path usersTable(String name, String mode) throws IOException {
    Path table = emptyTable(name, mode);
    addOldRow(table);
    for (FileStatus entry : tree(table)) {
      fs.setOwner(entry.getPath(), "etl", "sales");
    }
    return table;
  }

  private static int writeAsUser(Path table, String mode) throws Exception {
    return UserGroupInformation.createUserForTesting("etl", new String[] {"sales"})
        .doAs((PrivilegedExceptionAction<Integer>) () -> write(table, mode));
  }

  @Test
  void aResultIsSyncedOnTheDataNode() throws IOException {
    String metrics = hdfs.getDataNodes().get(0).getMetrics().name();
    long before = MetricsAsserts.getLongCounter("FsyncCount", MetricsAsserts.getMetrics(metrics));

    assertThat(write(new Path("/synced"), "")).isZero();

    assertThat(MetricsAsserts.getLongCounter("FsyncCount", MetricsAsserts.getMetrics(metrics)))
        .isGreaterThanOrEqualTo(before + 2);
  }
}
