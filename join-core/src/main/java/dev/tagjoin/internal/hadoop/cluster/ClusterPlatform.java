package dev.tagjoin.internal.hadoop.cluster;

import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.JoinOutputFormat;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.hadoop.StoreSettings;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.publish.Scratch;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.task.CacheFiles;
import dev.tagjoin.internal.task.TaskSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.slf4j.LoggerFactory;

/** Runs jobs on a cluster. */
public final class ClusterPlatform implements Platform {
  private static final long CLUSTER_POLL_MILLIS = 500;

  private final JobConf conf;

  public ClusterPlatform(Configuration userConf) {
    conf = new JobConf(userConf);
    StoreSettings.chooseStream(conf);
  }

  @Override
  public JobConf conf() {
    return conf;
  }

  @Override
  public Machine machine() {
    return Machine.ofCluster(conf);
  }

  @Override
  public Path workFolder(Publication publication, Request request) throws IOException {
    if (request.handling().tmpDir() != null) {
      return publication.workFolderIn(Storage.qualify(request.handling().tmpDir(), conf));
    }
    Path near = publication.placeOfResult();
    return publication.workFolderIn(
        near == null || Storage.isLocal(near) ? FileSystem.get(conf).getHomeDirectory() : near);
  }

  @Override
  public void equip(Job job, TaskSpec spec, List<Path> paths) throws IOException {
    JobJars.add(job, spec);
    UberJobs.allow(job.getConfiguration(), machine());
    CompilerOptions.suggest(job.getConfiguration());
    Path[] roots = paths.stream().map(path -> new Path(path, "/")).distinct().toArray(Path[]::new);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), roots, job.getConfiguration());
  }

  @Override
  public void run(Job job, TaskSpec spec, Map<Integer, Lookup> lookups, DoubleConsumer progress)
      throws IOException, InterruptedException {
    // Its own settings, since it points Hadoop's scratch folders at itself.
    try (Scratch local = new Scratch(null, new Configuration(false))) {
      cache(spec.folders(), lookups, local.work(), job.getConfiguration());
      Platform.submit(job);
      try {
        await(job, progress);
        if (!job.isSuccessful()) {
          throw FailedAttemptFinder.of(job, spec.folders());
        }
      } catch (IOException | InterruptedException | RuntimeException e) {
        abort(job, spec, e);
        throw e;
      }
    }
  }

  // A store keeps an unfinished upload even when its folder is deleted.
  private static void abort(Job job, TaskSpec spec, Exception failure) {
    try {
      JoinOutputFormat.abort(job, spec);
    } catch (IOException | InterruptedException | RuntimeException alsoFailed) {
      failure.addSuppressed(alsoFailed);
    }
  }

  private void cache(Folders folders, Map<Integer, Lookup> lookups, Path local, Configuration job)
      throws IOException {
    for (Map.Entry<Integer, Lookup> lookup : lookups.entrySet()) {
      lookup.getValue().write(CacheFiles.add(folders.lookup(lookup.getKey()), local, job), conf);
    }
    Path filter = folders.filter();
    FileSystem store = Storage.of(filter, conf);
    if (store.exists(filter)) {
      FileUtil.copy(
          store, filter, Storage.of(local, conf), CacheFiles.add(filter, local, job), false, conf);
    }
  }

  private static void await(Job job, DoubleConsumer progress)
      throws IOException, InterruptedException {
    LoggerFactory.getLogger(ClusterPlatform.class)
        .info("Submitted {}: {}", job.getJobID(), job.getTrackingURL());
    try {
      while (!job.isComplete()) {
        float mapped = job.mapProgress();
        progress.accept(
            job.getNumReduceTasks() == 0 ? mapped : (mapped + job.reduceProgress()) / 2);
        Thread.sleep(CLUSTER_POLL_MILLIS);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      try {
        job.killJob();
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }
}
