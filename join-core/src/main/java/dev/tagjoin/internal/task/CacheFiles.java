package dev.tagjoin.internal.task;

import dev.tagjoin.internal.storage.Storage;
import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The files that every task of a cluster's job reads. YARN's distributed cache fetches them once
 * for each node.
 */
public final class CacheFiles {
  private static final String SETTING = "tagjoin.cached";
  private static final String FILES = "tmpfiles";
  private static final String SHARED_CACHE = "mapreduce.job.sharedcache.mode";

  private CacheFiles() {}

  /**
   * Returns where in a local folder to write a work folder's file, for submission to take it along.
   * It travels through the job's staging folder, since a node may lack the connector or the keys
   * for the work folder's store.
   */
  public static Path add(Path file, Path localFolder, Configuration job) {
    Path local = new Path(localFolder, nameOf(file));
    String others = job.getTrimmed(FILES, "");
    job.set(FILES, (others.isEmpty() ? "" : others + ",") + local.toUri());
    job.setBoolean(SETTING, true);
    // These are the user's rows, and anyone may read the cache that jobs share.
    job.set(
        SHARED_CACHE,
        job.get(SHARED_CACHE, "disabled")
            .replace("enabled", "jobjar,libjars,archives")
            .replace("files", ""));
    return local;
  }

  /** Returns where a task finds such a file. */
  public static Path find(Path file, Configuration job) {
    return job.getBoolean(SETTING, false) ? Storage.localPath(new File(nameOf(file))) : file;
  }

  private static String nameOf(Path file) {
    return "tagjoin-" + file.getName();
  }
}
