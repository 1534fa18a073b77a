package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.Cells;

/** How a vector holds the values of a type. */
public enum Layout {
  /** Whole numbers that fit a long. */
  WHOLE,
  /** The 32 bits of a float in a long, whose upper half is zero. */
  FLOAT,
  /** The 64 bits of a double in a long. */
  DOUBLE,
  /** The bytes of {@linkplain Cells cells}. */
  BYTES
}
