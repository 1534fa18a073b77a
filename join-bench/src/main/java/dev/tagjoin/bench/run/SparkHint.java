package dev.tagjoin.bench.run;

import dev.tagjoin.bench.data.Workload;

/** Spark's join hints. */
enum SparkHint {
  BROADCAST,
  SHUFFLE_HASH,
  MERGE;

  /** Broadcasting wins while the right file is small. TPC-H's orders take too much of the heap. */
  static SparkHint fastestFor(Workload workload) {
    return workload == Workload.WIDE ? SHUFFLE_HASH : BROADCAST;
  }
}
