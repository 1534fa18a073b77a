package dev.tagjoin.internal.vector;

import org.jspecify.annotations.Nullable;

/** Finds upper bounds of the bytes in a row, for batches that have the same columns. */
public final class RowSizes {
  // For each column, its last dictionary and the longest entry there.
  private @Nullable Vector[] dictionaries = {};
  private int[] longestEntries = {};

  /** Bounds the bytes of a row in all columns of bytes. */
  public long longestRow(Batch batch) {
    long sum = longestEntries(batch);
    for (Vector vector : batch.columns) {
      sum += vector instanceof BytesVector cells ? longest(cells, batch.size) : 0;
    }
    return sum;
  }

  /** Bounds the bytes of a row in the columns that have a dictionary. */
  @SuppressWarnings("ReferenceEquality")
  public long longestEntries(Batch batch) {
    if (dictionaries.length < batch.columns.length) {
      dictionaries = new Vector[batch.columns.length];
      longestEntries = new int[batch.columns.length];
    }
    long sum = 0;
    for (int column = 0; column < batch.columns.length; column++) {
      if (batch.columns[column] instanceof DictionaryVector coded
          && coded.dictionary instanceof BytesVector entries) {
        if (dictionaries[column] != entries) {
          dictionaries[column] = entries;
          longestEntries[column] = longest(entries, coded.dictionarySize);
        }
        sum += longestEntries[column];
      }
    }
    return sum;
  }

  private static int longest(BytesVector cells, int count) {
    int[] lengths = cells.lengths;
    int longest = 0;
    for (int row = 0; row < count; row++) {
      longest = Math.max(longest, lengths[row]);
    }
    return longest;
  }
}
