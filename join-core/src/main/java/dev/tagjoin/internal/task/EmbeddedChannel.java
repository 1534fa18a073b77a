package dev.tagjoin.internal.task;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hash.BloomFilter;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * Connects an embedded job's tasks with the client in the same JVM. Hadoop's local runner only logs
 * a task's exception, and cannot stop a job.
 *
 * <p>The runner rebuilds a job's configuration from a file, and keeps only its class loader. So the
 * channel reaches the tasks as a loader that loads nothing itself.
 */
public final class EmbeddedChannel implements AutoCloseable {
  private final ClassLoader callersLoader = Thread.currentThread().getContextClassLoader();
  private final Carrier carrier;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private final Map<Integer, Lookup> lookups;
  private final Credentials credentials;
  private final Set<TaskAttemptContext> running = Sets.newIdentityHashSet();
  private final Map<Thread, Object> sortBuffers = new HashMap<>();
  private @Nullable BloomFilter filter;
  private int startedSortBuffers;
  private int endedMaps;
  private int endedReduces;
  private volatile boolean setUp;
  private volatile @Nullable Thread jobThread;

  private static final class Carrier extends ClassLoader {
    /** Is null once the job has ended, since a thread that outlives it may keep this loader. */
    volatile @Nullable EmbeddedChannel channel;

    Carrier(ClassLoader parent) {
      super(parent);
    }
  }

  /** Lets the tasks find it, if this thread submits the job before closing. */
  public EmbeddedChannel(JobContext job, Map<Integer, Lookup> lookups) {
    this.lookups = lookups;
    credentials = job.getCredentials();
    Configuration conf = job.getConfiguration();
    carrier = new Carrier(conf.getClassLoader());
    carrier.channel = this;
    conf.setClassLoader(carrier);
    Thread.currentThread().setContextClassLoader(carrier);
  }

  /** Returns null in a cluster's task, and in a job that the user submitted. */
  public static @Nullable EmbeddedChannel of(Configuration conf) {
    for (ClassLoader loader = conf.getClassLoader(); loader != null; loader = loader.getParent()) {
      if (loader instanceof Carrier carrier) {
        return carrier.channel;
      }
    }
    return null;
  }

  /** Returns the client's own lookups, by their step's index. */
  Map<Integer, Lookup> lookups() {
    return lookups;
  }

  /** Reads what all tasks need alike. */
  interface Source<T> {
    T read() throws IOException;
  }

  /** Returns the job's Bloom filter, which the first task to ask reads. */
  synchronized BloomFilter filter(Source<BloomFilter> file) throws IOException {
    filter = filter == null ? file.read() : filter;
    return filter;
  }

  /**
   * Keeps a mapper's sort buffer in place of the one that this thread had before. The mapper that
   * starts last lets all buffers go and does not keep its own, since the reducers need their room.
   */
  public synchronized void holdSortBuffer(Object buffer, int maps) {
    if (++startedSortBuffers < maps) {
      sortBuffers.put(Thread.currentThread(), buffer);
    } else {
      sortBuffers.clear();
    }
  }

  synchronized void begin(TaskAttemptContext task) {
    running.add(task);
  }

  synchronized void end(TaskAttemptContext task) {
    running.remove(task);
    if (task instanceof MapContext) {
      endedMaps++;
    } else {
      endedReduces++;
    }
  }

  /** Returns how far the job is. The local runner would hear of that only every few seconds. */
  public synchronized double progress(int maps, int reduces) {
    double mapped = endedMaps;
    double reduced = endedReduces;
    // Hadoop keeps a mapper's last third for sorting, and a reducer's first two for its input.
    for (TaskAttemptContext task : running) {
      if (task instanceof MapContext) {
        mapped += Math.min(1, task.getProgress() * (reduces == 0 ? 1 : 1.5));
      } else {
        reduced += Math.max(0, task.getProgress() * 3 - 2);
      }
    }
    return reduces == 0 ? mapped / maps : (mapped / maps + reduced / reduces) / 2;
  }

  /** Stops the tasks. The first cause is kept. */
  public void fail(Throwable cause) {
    failure.compareAndSet(null, cause);
  }

  public @Nullable Throwable failure() {
    return failure.get();
  }

  /** Notes the job's thread, which calls first and goes on cleaning up after it reports the end. */
  public void noteJobThread() {
    if (jobThread == null) {
      jobThread = Thread.currentThread();
    }
  }

  /** Notes that a job is being set up, and gives it the credentials that its tasks will inherit. */
  public void noteSetUp(JobContext job) {
    // The local runner starts the job's thread before it hands over the credentials.
    job.getCredentials().mergeAll(credentials);
    setUp = true;
  }

  /** Returns whether the job got as far as starting tasks. */
  public boolean isSetUp() {
    return setUp;
  }

  public @Nullable Thread jobThread() {
    return jobThread;
  }

  @Override
  public void close() {
    carrier.channel = null;
    Thread.currentThread().setContextClassLoader(callersLoader);
  }
}
