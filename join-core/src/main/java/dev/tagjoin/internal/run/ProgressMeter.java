package dev.tagjoin.internal.run;

import java.util.function.DoubleConsumer;

/**
 * Makes one rising share of the progress of a run's jobs, each weighed by the bytes that it moves.
 */
final class ProgressMeter {
  // Only a run that has passed its checks is complete.
  private static final double MOST = 0.99;

  private final DoubleConsumer listener;
  private double given;
  private double shown;

  ProgressMeter(DoubleConsumer listener) {
    this.listener = listener;
  }

  /**
   * Gives the next job its stretch of what is left, from its work and a guess at all later work.
   */
  DoubleConsumer next(long work, long laterWork) {
    double from = given;
    double stretch = (1 - from) * (work + 1) / (work + 1 + laterWork);
    given += stretch;
    return share -> {
      // Hadoop's figure falls when a task is tried again.
      shown = Math.max(shown, Math.min(MOST, from + share * stretch));
      listener.accept(shown);
    };
  }
}
