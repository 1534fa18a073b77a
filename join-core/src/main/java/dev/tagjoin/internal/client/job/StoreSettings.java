package dev.tagjoin.internal.client.job;

import dev.tagjoin.internal.client.plan.HadoopSettings;
import dev.tagjoin.internal.data.files.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Chooses the committer for folders on S3, where Hadoop's default copies each file twice. */
final class StoreSettings {
  private static final String COMMITTER = "fs.s3a.committer.name";

  private StoreSettings() {}

  static void chooseCommitter(List<Path> folders, Configuration conf) throws IOException {
    for (Path folder : folders) {
      FileSystem fs = Storage.of(folder, conf);
      if (!fs.hasPathCapability(folder, "fs.s3a.capability.magic.committer")) {
        continue;
      }
      // The file system's settings include those of its bucket.
      Configuration bucket = fs.getConf();
      HadoopSettings.suggest(
          conf,
          COMMITTER,
          HadoopSettings.isUsers(bucket, COMMITTER) ? bucket.get(COMMITTER) : "magic");
      // Uploads that are tracked in memory all go to the first of a task's committers that asks.
      if (conf.get(COMMITTER).equals("magic")
          && bucket.getBoolean("fs.s3a.committer.magic.track.commits.in.memory.enabled", false)) {
        conf.set(COMMITTER, "directory");
      }
    }
  }
}
