package dev.tagjoin.cli;

/** Keeps Hadoop's log off the terminal unless it is asked for. */
final class Logging {
  private Logging() {}

  /**
   * Under {@code hadoop jar} the cluster's own logging is bound, and these properties mean nothing.
   */
  static void setUp(boolean verbose) {
    System.setProperty(Logback.LEVEL, verbose ? "INFO" : "OFF");
    // An embedded job has no use for Hadoop's metrics timer.
    System.setProperty(
        "hadoop.metrics.init.mode", System.getProperty("hadoop.metrics.init.mode", "standby"));
  }
}
