package dev.tagjoin.internal.hadoop;

import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Chooses how S3 is read and written, where Hadoop's defaults would cost a join much. */
public final class StoreSettings {
  private static final String COMMITTER = "fs.s3a.committer.name";

  private StoreSettings() {}

  /**
   * To be called before a store is opened. Hadoop 3.5's stream fetches 128 MiB of text into the
   * heap wherever a read starts, which a sample does at dozens of places.
   */
  public static void chooseStream(Configuration conf) {
    HadoopSettings.suggest(conf, "fs.s3a.input.stream.type", "classic");
  }

  /** Hadoop's default copies each file twice. */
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
