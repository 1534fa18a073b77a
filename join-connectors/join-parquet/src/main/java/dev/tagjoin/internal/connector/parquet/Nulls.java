package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/** Parquet stores no value for a null, and a vector has a place for it. These loops translate. */
final class Nulls {
  private Nulls() {}

  /** How many of the levels reach {@code defined}. */
  static int countPresent(int[] levels, int defined, int count) {
    int absent = 0;
    for (int row = 0; row < count; row++) {
      absent += (levels[row] - defined) >>> 31;
    }
    return count - absent;
  }

  /** Moves a vector's first values to the rows whose levels reach {@code defined}. */
  static void spread(Vector vector, int present, int[] levels, int defined, int count) {
    if (vector instanceof LongVector longs) {
      spread(longs.reserve(count), present, levels, defined, count);
    } else if (vector instanceof BytesVector ranges) {
      spread(ranges.reserve(count).starts, present, levels, defined, count);
      spread(ranges.lengths, present, levels, defined, count);
    } else {
      spread(((DictionaryVector) vector).reserve(count).ids, present, levels, defined, count);
    }
  }

  private static void spread(LongVector vector, int present, int[] levels, int defined, int count) {
    long[] values = vector.values;
    boolean[] nulls = vector.nulls;
    for (int row = count - 1, from = present; row >= 0; row--) {
      int absent = (levels[row] - defined) >>> 31;
      from -= 1 - absent;
      values[row] = values[from];
      nulls[row] = absent != 0;
    }
    vector.mayHaveNulls = true;
  }

  // The length and the id of a null have all bits set.
  private static void spread(int[] values, int present, int[] levels, int defined, int count) {
    for (int row = count - 1, from = present; row >= 0; row--) {
      int absent = (levels[row] - defined) >> 31;
      from -= 1 + absent;
      values[row] = values[from] | absent;
    }
  }

  /**
   * Returns how many rows have a value. Unless all do, it fills {@code levels} with 0 for a null
   * and 1 for a value, and {@code positions} with the rows of the values.
   */
  static int find(Vector vector, int count, int[] levels, int[] positions) {
    if (vector instanceof LongVector longs) {
      if (!longs.mayHaveNulls) {
        return count;
      }
      levelsOf(longs.nulls, count, levels);
    } else {
      int[] marks =
          vector instanceof BytesVector ranges ? ranges.lengths : ((DictionaryVector) vector).ids;
      if (!anyNegative(marks, count)) {
        return count;
      }
      levelsOf(marks, count, levels);
    }
    return positionsOf(levels, count, positions);
  }

  private static boolean anyNegative(int[] marks, int count) {
    int signs = 0;
    for (int row = 0; row < count; row++) {
      signs |= marks[row];
    }
    return signs < 0;
  }

  private static void levelsOf(boolean[] nulls, int count, int[] levels) {
    for (int row = 0; row < count; row++) {
      levels[row] = nulls[row] ? 0 : 1;
    }
  }

  private static void levelsOf(int[] marks, int count, int[] levels) {
    for (int row = 0; row < count; row++) {
      levels[row] = ~marks[row] >>> 31;
    }
  }

  private static int positionsOf(int[] levels, int count, int[] positions) {
    int present = 0;
    for (int row = 0; row < count; row++) {
      positions[present] = row;
      present += levels[row];
    }
    return present;
  }
}
