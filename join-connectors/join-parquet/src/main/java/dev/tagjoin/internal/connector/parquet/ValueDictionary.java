package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.vector.Vector;

/** Numbers the distinct values of a column, from 0 and in the order in which they come. */
interface ValueDictionary {
  /** Puts the ids of a flat vector's values, none of them null, into an array from an offset on. */
  void idsOf(Vector vector, int count, int[] ids, int offset);

  /** The values by their ids, until the next one is added. */
  Vector values();

  int size();

  long memory();
}
