package dev.tagjoin.internal.stage;

import org.apache.hadoop.conf.Configuration;

/**
 * A task's memory, and the shares of it that an open reader and an open writer may hold. Build rows
 * and Hadoop's buffers take the rest.
 */
public final class TaskMemory {
  private static final String SETTING = "tagjoin.task.memory";
  private static final long MOST_FOR_INPUT = 256 << 20;
  private static final long MOST_FOR_OUTPUT = 128 << 20;

  /** What code outside a job is taken to have. */
  private static final long DEFAULT_HEAP = 1 << 30;

  private TaskMemory() {}

  public static void set(long taskHeap, Configuration conf) {
    conf.setLong(SETTING, taskHeap);
  }

  /** For the pages, dictionaries and buffers of a reader. */
  public static long forInput(Configuration conf) {
    return Math.min(MOST_FOR_INPUT, heap(conf) / 5);
  }

  public static long forOutput(Configuration conf) {
    return Math.min(MOST_FOR_OUTPUT, heap(conf) / 8);
  }

  private static long heap(Configuration conf) {
    return conf.getLong(SETTING, Math.min(DEFAULT_HEAP, Runtime.getRuntime().maxMemory()));
  }
}
