package dev.tagjoin.internal.hadoop.embedded;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.Errors;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.hadoop.StoreSettings;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.internal.planner.Machine;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.task.EmbeddedChannel;
import dev.tagjoin.internal.task.TaskSpec;
import dev.tagjoin.result.JoinException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;

/**
 * Runs jobs in this process, with one task for each core. Hadoop's local runner runs those that
 * shuffle.
 */
public final class EmbeddedPlatform implements Platform {
  private static final long POLL_MILLIS = 50;
  private static final long STOP_MILLIS = 10_000;

  private final ClassLoader callersLoader = Thread.currentThread().getContextClassLoader();
  private final JobConf conf;
  private Machine machine;

  private EmbeddedPlatform(JobConf conf) throws IOException {
    this.conf = conf;
    machine = Machine.ofThisProcess(conf);
    StoreSettings.chooseStream(conf);
    // Hadoop's own configurations, and the runner's threads, take their loader from this thread.
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    try {
      EmbeddedFileSystem.install(conf);
      EmbeddedShuffle.allowKerberos(conf);
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Returns the embedded platform, unless these settings name a cluster. */
  public static Optional<Platform> unlessOnCluster(Configuration userConf) throws IOException {
    Configuration lean = new Configuration(userConf);
    lean.setClassLoader(new LeanDefaults(userConf.getClassLoader()));
    JobConf conf = new JobConf(lean);
    return "local".equals(conf.get("mapreduce.framework.name", "local"))
        ? Optional.of(new EmbeddedPlatform(conf))
        : Optional.empty();
  }

  @Override
  public JobConf conf() {
    return conf;
  }

  @Override
  public Machine machine() {
    return machine;
  }

  @Override
  public void fitTasks(long bytes) {
    machine = HadoopSettings.isUsers(conf, Machine.MAP_SLOTS) ? machine : machine.forTasksOf(bytes);
  }

  @Override
  public Path workFolder(Publication publication, Request request) throws IOException {
    return publication.scratch(request.handling().tmpDir()).work();
  }

  @Override
  public Configuration jobSettings(boolean plain) {
    return plain ? LeanDefaults.withoutDefaults(conf) : conf;
  }

  @Override
  public void equip(Job job, TaskSpec spec, List<Path> paths) {
    Configuration own = job.getConfiguration();
    HadoopSettings.suggest(own, Machine.MAP_SLOTS, machine.slots());
    HadoopSettings.suggest(own, Machine.REDUCE_SLOTS, machine.slots());
    HadoopSettings.suggest(own, "mapreduce.client.completion.pollinterval", 10);
    HadoopSettings.suggest(own, "io.file.buffer.size", 1 << 16);
    HadoopSettings.suggest(own, "mapreduce.reduce.memory.totalbytes", machine.taskHeap());
    HeldSortBuffer.install(own);
    EmbeddedShuffle.install(own);
    // Its default refers to one of YARN's, which an embedded job does not load.
    HadoopSettings.suggest(own, "mapreduce.reduce.shuffle.fetch.retry.enabled", false);
  }

  @Override
  public void run(Job job, TaskSpec spec, Map<Integer, Lookup> lookups, DoubleConsumer progress)
      throws IOException, InterruptedException {
    try (EmbeddedChannel live = new EmbeddedChannel(job, lookups)) {
      if (MapOnlyRunner.canRun(job)) {
        MapOnlyRunner.submit(job, live);
        await(job, live, progress);
        return;
      }
      try {
        Platform.submit(job);
        await(job, live, progress);
        if (!job.isSuccessful()) {
          throw failureInsideHadoop(job.getConfiguration(), live);
        }
      } finally {
        RunnerMetrics.remove();
      }
    }
  }

  private static void await(Job job, EmbeddedChannel live, DoubleConsumer progress)
      throws InterruptedException {
    int maps = job.getConfiguration().getInt("mapreduce.job.maps", 1);
    try {
      while (!hasEnded(live)) {
        progress.accept(live.progress(maps, job.getNumReduceTasks()));
      }
    } catch (InterruptedException | RuntimeException e) {
      live.fail(e);
      // The tasks stop at their next heartbeat. Their files can only go after that.
      for (long waited = 0; waited < STOP_MILLIS && !hasEnded(live); waited += POLL_MILLIS) {
        Thread.onSpinWait();
      }
      throw e;
    }
    if (live.failure() != null) {
      throw Errors.toJoinException(requireNonNull(live.failure()));
    }
  }

  // The job's thread outlives its final status, and ends without one if the job cannot start.
  private static boolean hasEnded(EmbeddedChannel live) throws InterruptedException {
    Thread thread = live.jobThread();
    if (thread == null) {
      Thread.sleep(1);
      return false;
    }
    thread.join(POLL_MILLIS);
    return !thread.isAlive();
  }

  // The local runner keeps the cause to itself. It asks for room before it writes a buffer out.
  private static JoinException failureInsideHadoop(Configuration conf, EmbeddedChannel live) {
    File scratch = new File(conf.get("mapreduce.cluster.local.dir"));
    long free = scratch.getUsableSpace();
    if (live.isSetUp() && free < conf.getLong("mapreduce.reduce.memory.totalbytes", 1)) {
      return Errors.diskFull(
          "only " + Display.size(free) + " are free in " + Display.plain(scratch.getPath()), null);
    }
    return new JoinException(
        Message.of(
            "The job failed inside Hadoop, %s. Its log has the cause (%s).",
            live.isSetUp() ? "most likely for lack of memory" : "before its first task",
            Setting.VERBOSE),
        null);
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(callersLoader);
  }
}
