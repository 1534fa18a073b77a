package dev.tagjoin.option;

/** Whether a Bloom filter keeps rows that cannot match out of the shuffle. */
public enum Bloom {
  /** Where a sample shows that few rows match. */
  AUTO,
  /** Wherever it is exact. */
  ON,
  /** Never. */
  OFF
}
