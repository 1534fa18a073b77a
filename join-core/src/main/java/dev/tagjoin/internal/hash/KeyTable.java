package dev.tagjoin.internal.hash;

import dev.tagjoin.internal.vector.Vector;

/** Numbers distinct keys from 0. Once they are in, threads share it. */
public interface KeyTable {
  /** Stands for the number of a key that the table lacks. */
  int MISSING = -1;

  /** Returns an empty table of any bytes, which numbers them in the order in which they come. */
  static KeyTable ofBytes() {
    return new BytesKeyTable(0);
  }

  /** Adds those of some keys that are new, and gives the number of each. */
  void add(Vector keys, int count, int[] numbers);

  /**
   * Ends the adding. It returns true if the numbers that {@link #add} gave are provisional, and
   * must go through {@link #renumber}.
   */
  default boolean seal() {
    return false;
  }

  /** Makes a range of provisional numbers final, from any thread. {@link #MISSING} stays. */
  default void renumber(int[] numbers, int from, int to) {}

  /** Starts one thread's searches. */
  Finder finder();

  /** Returns the number of distinct keys. */
  int size();

  long memory();

  /**
   * Finds a batch of keys. Each step has a loop of its own, so that the waits for memory overlap.
   */
  interface Finder {
    void find(Vector keys, int count, int[] numbers);
  }
}
