package dev.tagjoin.internal.base.plan;

import org.apache.hadoop.conf.Configuration;

/** Tells a task's writers what they may hold. */
public final class TaskMemory {
  private static final String SETTING = "tagjoin.output.memory";
  private static final long MOST = 128 << 20;

  private TaskMemory() {}

  /** An eighth of the heap, as for held rows. */
  public static void set(long taskHeap, Configuration conf) {
    conf.setLong(SETTING, Math.min(MOST, taskHeap / 8));
  }

  public static long forOutput(Configuration conf) {
    return conf.getLong(SETTING, MOST);
  }
}
