package dev.tagjoin.option;

/** Which of its bounds belong to an interval. */
public enum Closed {
  /** Both, as in SQL's {@code BETWEEN}. */
  BOTH,
  /** The low bound alone, as in periods that follow each other. */
  LOW,
  /** The high bound alone. */
  HIGH,
  /** Neither. */
  NONE
}
