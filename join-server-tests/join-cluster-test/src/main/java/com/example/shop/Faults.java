package com.example.shop;

import java.io.Serializable;
import java.util.List;

/** Kills or fails some attempts part-way, and stalls others until speculation overtakes them. */
final class Faults implements Serializable {
  private static final long serialVersionUID = 1;
  // Late enough for a reducer to have flushed rows to its file.
  private static final int ROWS_BEFORE_FAULT = 8_000;
  private static final int KILLED = 137;

  private final Evidence evidence;
  private final List<String> killed;
  private final List<String> stalled;
  private final List<String> throwing;
  private transient int rows;

  Faults(Evidence evidence, List<String> killed, List<String> stalled, List<String> throwing) {
    this.throwing = throwing;
    this.evidence = evidence;
    this.killed = killed;
    this.stalled = stalled;
  }

  Evidence evidence() {
    return evidence;
  }

  void countRow() throws InterruptedException {
    if (++rows != ROWS_BEFORE_FAULT) {
      return;
    }
    if (killed.contains(Evidence.ATTEMPT)) {
      evidence.note("killed");
      Runtime.getRuntime().halt(KILLED);
    }
    if (throwing.contains(Evidence.ATTEMPT)) {
      evidence.note("threw");
      throw new IllegalStateException("a passing fault");
    }
    if (stalled.contains(Evidence.ATTEMPT)) {
      evidence.note("stalled");
      Thread.sleep(Long.MAX_VALUE);
    }
  }
}
