package dev.tagjoin.bench.run;

import java.util.Locale;

/** How a run ended. */
public enum Outcome {
  VERIFIED,
  /** tagjoin declined a forced strategy before starting. */
  REFUSED,
  OUT_OF_MEMORY,
  TIMED_OUT,
  FAILED,
  WRONG_ROWS,
  /** Left out by a filter. */
  NOT_RUN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
