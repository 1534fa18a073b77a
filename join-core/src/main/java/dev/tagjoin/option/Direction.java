package dev.tagjoin.option;

/** Which right row of its key an as-of join gives a left row. */
public enum Direction {
  /** The latest at or before the left row's time; of equal times, the last in the input. */
  BACKWARD,
  /** The earliest at or after the left row's time; of equal times, the first in the input. */
  FORWARD,
  /** The closer of those two; at equal distance, the backward one. */
  NEAREST
}
