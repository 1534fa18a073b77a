package dev.tagjoin.internal.planner;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.columnar.HeldColumns;
import dev.tagjoin.internal.memory.MemoryUse;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.option.Strategy;
import java.util.List;

/** Works out the sizes of a job's parts from the data and the tasks' heap. */
final class Sizing {
  private static final long MIB = 1 << 20;
  // A bucket's rows and their hash table should stay in the processor's cache.
  static final long BUCKET_BYTES = 4 * MIB;
  // An embedded task's buffers are the size of its input. Small ones reuse the heap that earlier
  // tasks have touched.
  private static final long EMBEDDED_TASK_BYTES = 48 * MIB;
  private static final long EMBEDDED_REDUCER_BYTES = 256 * MIB;
  private static final int MAX_WAVES = 4;
  private static final long EMBEDDED_BROADCAST_SPLIT = 256 * MIB;
  // A smaller block would spend much of its time and bytes on starting each column.
  private static final int MIN_BLOCK = 4 << 10;
  private static final int TINY_BUCKET = 1 << 10;
  // Blocks of this size have all the gain, and collecting more rows would only miss the cache.
  private static final int AMPLE_BLOCK = 128 << 10;

  /** Packing a lookup briefly takes more than its size, so it may fill this share of its room. */
  static final double PACKED_SHARE = 0.55;

  private static final long MAX_MEMORY = 1024 * MIB;
  // About what the reader and the writer of a task hold in a large heap.
  private static final long TASKS_AT_MOST = 256 * MIB;
  // A container takes seconds to start, as long as a task needs for several hundred MiB. A further
  // spill costs much less.
  private static final long CLUSTER_TASK_BYTES = 1024 * MIB;
  private static final long MIN_CLUSTER_SPLIT = 128 * MIB;
  private static final int MAX_CLUSTER_SPLITS = 10_000;
  private static final int MAX_CLUSTER_REDUCERS = 1000;
  // What Hadoop's sort buffer keeps for each record, with our tag and lengths.
  private static final int RECORD_OVERHEAD = 24;

  private final Machine machine;
  private final Tuning tuning;
  private final List<Sample> samples;
  private final long stored;
  private final long shipped;

  Sizing(Machine machine, Tuning tuning, List<Sample> samples) {
    this.machine = machine;
    this.tuning = tuning;
    this.samples = samples;
    stored = samples.stream().mapToLong(Sample::storedBytes).sum();
    shipped = samples.stream().mapToLong(Sample::shippedBytes).sum();
  }

  /**
   * Growing an array briefly takes more than twice its size, so even a user's budget has a ceiling.
   */
  long memory() {
    return Math.min(
        MAX_MEMORY,
        tuning.memory() > 0
            ? Math.min(tuning.memory(), machine.taskHeap() / 4)
            : MemoryUse.BUILD_SIDE.ceiling(machine.taskHeap()));
  }

  /** Returns what all lookups of a job may take together. Embedded tasks share one copy. */
  long lookupMemory(boolean besideShuffle) {
    if (!machine.isEmbedded()) {
      return Math.min(memory(), Machine.clientHeap() / 5);
    }
    if (tuning.memory() > 0) {
      return memory();
    }
    long heap = machine.heapBesideFiles() * machine.slots();
    return Math.min(
        HeldColumns.MAX_BYTES * 3 / 4,
        besideShuffle
            ? heap / 8
            : Math.max(heap / 4, (long) ((heap - TASKS_AT_MOST * machine.slots()) * PACKED_SHARE)));
  }

  /** Returns whether a cluster's tasks could hold a larger lookup than the client can build. */
  boolean isBoundByClient() {
    return !machine.isEmbedded() && lookupMemory(false) < memory();
  }

  /** Sizes a broadcast, whose tasks read only the probe side and so share out that alone. */
  Sizes ofBroadcast(int probeSource) {
    long split = splitSize(samples.get(probeSource).storedBytes(), 0, machine.taskHeap());
    return new Sizes(0, 0, 0, split, memory(), 0, machine.taskHeap());
  }

  /** Sizes any strategy but a broadcast. */
  Sizes sizes(Strategy strategy, long buildBytes) {
    if (strategy == Strategy.BUCKETED) {
      // Build rows also get the room that a shuffle's buffers would take.
      long memory = tuning.memory() > 0 ? memory() : Math.min(MAX_MEMORY, 2 * memory());
      return new Sizes(
          0, 1, 0, splitSize(stored, 0, machine.taskHeap()), memory, 0, machine.taskHeap());
    }
    int reducers = reducers();
    double growth = samples.stream().mapToDouble(own -> growth(own, strategy)).max().orElse(1);
    long maxSortBuffer = MemoryUse.SORT_BUFFER.ceiling(machine.heapBesideFiles());
    long split = splitSize(stored, growth, maxSortBuffer);
    long read = Math.min(Math.max(split, tuning.splitSize()), stored);
    // A small source cannot fill a split, however much it grows.
    double ofEachSource =
        samples.stream()
            .mapToDouble(own -> Math.min(read, own.storedBytes()) * growth(own, strategy))
            .sum();
    long mapOutput = (long) Math.min(read * growth, ofEachSource);
    long sortBuffer = Math.min(maxSortBuffer, mapOutput + mapOutput / 16 + MIB);
    if (strategy != Strategy.PACKED) {
      return new Sizes(reducers, reducers, 0, split, memory(), sortBuffer, machine.taskHeap());
    }
    // A mapper holds its rows twice: as they came, and as blocks.
    long blockSpace = MemoryUse.BLOCKS.ceiling(machine.heapBesideFiles()) / 2;
    long wanted = buildBytes / Math.max(TINY_BUCKET, Math.min(BUCKET_BYTES, memory() / 2));
    long affordable = Math.min(blockSpace, mapOutput) / MIN_BLOCK;
    int buckets =
        (int) Math.max(1, Math.min(wanted / reducers + 1, affordable / reducers)) * reducers;
    long collected = 2 * Math.min(blockSpace, Math.max(2 * MIB, (long) buckets * AMPLE_BLOCK));
    return new Sizes(reducers, buckets, collected, split, memory(), sortBuffer, machine.taskHeap());
  }

  /** Returns the bytes that a mapper puts out for each stored byte of a source. */
  private static double growth(Sample sample, Strategy strategy) {
    long overhead = strategy == Strategy.SORTED ? sample.rows() * RECORD_OVERHEAD : 0;
    return (sample.shippedBytes() + overhead) / (double) Math.max(1, sample.storedBytes());
  }

  private int reducers() {
    if (tuning.reducers() > 0 || machine.reducers() > 0) {
      return tuning.reducers() > 0 ? tuning.reducers() : machine.reducers();
    }
    if (!machine.isEmbedded()) {
      return (int) Math.min(MAX_CLUSTER_REDUCERS, shipped / CLUSTER_TASK_BYTES + 1);
    }
    int slots = machine.slots();
    if (shipped < 4 * MIB * slots) {
      return (int) (shipped / (4 * MIB) + 1);
    }
    // More reducers than cores even out the end, when one core would wait for the other's last
    // task.
    return slots * (int) Math.min(MAX_WAVES, shipped / (slots * EMBEDDED_REDUCER_BYTES) + 1);
  }

  private long splitSize(long read, double growth, long maxSortBuffer) {
    // Each embedded task's configuration is in the heap from the start.
    long maxSplits =
        machine.isEmbedded()
            ? Math.min(2000, machine.taskHeap() * machine.slots() / (MIB / 2))
            : MAX_CLUSTER_SPLITS;
    long least = read / maxSplits + 1;
    if (tuning.splitSize() > 0) {
      return Math.max(least, tuning.splitSize());
    }
    if (!machine.isEmbedded()) {
      // Of equal size, so that no container starts for a sliver.
      long tasks = (long) (read * Math.max(1, growth) / CLUSTER_TASK_BYTES) + 1;
      return Longs.max(least, MIN_CLUSTER_SPLIT, read / tasks + 1);
    }
    long oneSpill = (long) (maxSortBuffer * 0.9 / Math.max(0.01, growth));
    long waves =
        read
                / (machine.slots()
                    * Math.min(
                        oneSpill, growth == 0 ? EMBEDDED_BROADCAST_SPLIT : EMBEDDED_TASK_BYTES))
            + 1;
    // A reader of text may look 17 MiB ahead, which a smaller split would leave to be read twice.
    long worthwhile = Longs.constrainToRange(read / 2, 4 * MIB, 18 * MIB);
    return Math.max(
        Math.max(least, Math.min(oneSpill, worthwhile)), read / (waves * machine.slots()) + 1);
  }
}
