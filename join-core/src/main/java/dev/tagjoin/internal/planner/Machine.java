package dev.tagjoin.internal.planner;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.memory.MemoryUse;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.JoinException;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * What the tasks run on.
 *
 * @param slots the tasks that run at once in an embedded job; 0 on a cluster
 * @param taskHeap the heap that one task may count on
 * @param reducers the number that the user configured for this job, or 0
 * @param fileBytes what a task's reader and writer need at least, or 0 if that is not known
 */
public record Machine(int slots, long taskHeap, int reducers, long fileBytes) {
  public static final String MAP_SLOTS = "mapreduce.local.map.tasks.maximum";
  public static final String REDUCE_SLOTS = "mapreduce.local.reduce.tasks.maximum";

  // The client, and Hadoop's copies of the configuration, live in the same heap.
  private static final long EMBEDDED_RESERVE = 48 << 20;
  private static final long MIN_TASK_HEAP = 64 << 20;

  /** Describes a machine before the files are known. */
  public Machine(int slots, long taskHeap, int reducers) {
    this(slots, taskHeap, reducers, 0);
  }

  public static Machine ofCluster(JobConf conf) {
    return new Machine(
        0, Math.min(heapOf(conf, TaskType.MAP), heapOf(conf, TaskType.REDUCE)), reducersOf(conf));
  }

  private static int reducersOf(JobConf conf) {
    return HadoopSettings.isJobs(conf, "mapreduce.job.reduces") ? conf.getNumReduceTasks() : 0;
  }

  public static Machine ofThisProcess(JobConf conf) {
    long heap = Math.max(MIN_TASK_HEAP / 4, Runtime.getRuntime().maxMemory() - EMBEDDED_RESERVE);
    int affordable =
        (int)
            Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), heap / MIN_TASK_HEAP));
    int slots = Math.max(1, conf.getInt(MAP_SLOTS, affordable));
    return new Machine(
        slots, heap / Math.max(slots, conf.getInt(REDUCE_SLOTS, 0)), reducersOf(conf));
  }

  private static long heapOf(JobConf conf, TaskType type) {
    String kind = type == TaskType.MAP ? "map" : "reduce";
    String options =
        conf.get("mapreduce." + kind + ".java.opts", conf.get("mapred.child.java.opts", ""));
    long container = conf.getLong("mapreduce." + kind + ".memory.mb", -1);
    return heapIn(options)
        .orElse(
            (long)
                (((container > 0 ? container : 1024) << 20)
                    * conf.getDouble("mapreduce.job.heap.memory-mb.ratio", 0.8)));
  }

  /** Returns the heap that some options for Java set. */
  public static OptionalLong heapIn(String options) {
    java.util.regex.Matcher maximum =
        Pattern.compile(".*-Xmx(\\d+[kmgKMG]?)\\b.*", Pattern.DOTALL).matcher(options);
    if (!maximum.matches()) {
      return OptionalLong.empty();
    }
    // A configuration is the one public way to Hadoop's parser of sizes.
    Configuration parser = new Configuration(false);
    parser.set("heap", maximum.group(1));
    return OptionalLong.of(parser.getLongBytes("heap", 0));
  }

  /** Returns the machine with as few tasks at once as lets each have so many bytes. */
  public Machine forTasksOf(long bytes) {
    long heap = taskHeap * slots;
    int fewer = (int) Math.max(1, heap / Math.max(1, bytes));
    return fewer < slots ? new Machine(fewer, heap / fewer, reducers, fileBytes) : this;
  }

  /** Returns the machine for tasks whose reader and writer need so many bytes. */
  public Machine withFiles(long bytes) {
    return new Machine(slots, taskHeap, reducers, bytes);
  }

  /**
   * Returns the part of a task's heap that the sizes of lookups and of the shuffle's buffers are
   * worked out from. A page is decoded whole however large it is, so what the files need beyond the
   * reader's usual share is taken off.
   */
  long heapBesideFiles() {
    long usual = MemoryUse.READER.ceiling(taskHeap);
    return Longs.constrainToRange(taskHeap + usual - fileBytes, usual, taskHeap);
  }

  /** Refuses a join whose tasks cannot have so many bytes, even one at a time. */
  public void require(long bytes) {
    if (bytes > taskHeap * Math.max(1, slots)) {
      long megabytes = LongMath.ceilingPowerOfTwo(((bytes + EMBEDDED_RESERVE) * 5 / 4) >> 20);
      throw new JoinException(
          Message.of(
              "Reading and writing these columns takes about %s, which is more than the heap"
                  + " has. %s, or take fewer columns with %s.",
              Display.size(bytes),
              isEmbedded()
                  ? "Give Java a larger one, as with " + Setting.HEAP.to(megabytes + "m")
                  : "Set mapreduce.map.memory.mb and mapreduce.reduce.memory.mb to " + megabytes,
              Setting.SELECT),
          null);
    }
  }

  /**
   * Returns the heap of this process, which builds the lookups and the Bloom filter whatever runs
   * the tasks.
   */
  static long clientHeap() {
    return Runtime.getRuntime().maxMemory();
  }

  /** Returns how many readers the client may have open at once, if each needs so many bytes. */
  static int clientReaders(long bytes) {
    return Ints.saturatedCast(Math.max(1, clientHeap() / 3 / Math.max(1, bytes)));
  }

  public boolean isEmbedded() {
    return slots > 0;
  }
}
