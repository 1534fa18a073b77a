package dev.tagjoin.internal.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Compares two vectors of one layout as they are stored, batch after batch, in one thread. */
public final class UnequalCells {
  private static final int UNKNOWN = -2;

  private final Gather[] flatteners = {new Gather(), new Gather()};
  private final int[] open = new int[Batch.MAX_ROWS];
  // For each entry of one dictionary, an entry of the other that was found equal.
  private int[] twins = {};
  private @Nullable Vector dictionary;
  private @Nullable Vector otherDictionary;

  /** Lists those of some rows in which two vectors of a batch differ, and returns their number. */
  public int find(Vector one, Vector other, int size, int[] rows, int count, int[] found) {
    if (one instanceof DictionaryVector coded
        && other instanceof DictionaryVector otherCoded
        && coded.layout() == Layout.BYTES
        && coded.dictionarySize <= 16 * Batch.MAX_ROWS) {
      return find(coded, otherCoded, rows, count, found);
    }
    Vector flat = flatteners[0].flat(one, size);
    Vector otherFlat = flatteners[1].flat(other, size);
    return flat instanceof LongVector longs
        ? find(longs, (LongVector) otherFlat, rows, count, found)
        : find((BytesVector) flat, (BytesVector) otherFlat, rows, count, found);
  }

  @SuppressWarnings("ReferenceEquality")
  private int find(
      DictionaryVector one, DictionaryVector other, int[] rows, int count, int[] found) {
    if (one.dictionary != dictionary || other.dictionary != otherDictionary) {
      dictionary = one.dictionary;
      otherDictionary = other.dictionary;
      twins = new int[one.dictionarySize + 1];
      Arrays.fill(twins, UNKNOWN);
      twins[DictionaryVector.NULL + 1] = DictionaryVector.NULL;
    }
    int unknown = 0;
    for (int index = 0; index < count; index++) {
      int row = rows[index];
      if (twins[one.ids[row] + 1] != other.ids[row]) {
        open[unknown++] = row;
      }
    }
    int unequal = 0;
    for (int index = 0; index < unknown; index++) {
      int id = one.ids[open[index]];
      int otherId = other.ids[open[index]];
      if (id >= 0
          && otherId >= 0
          && isSame((BytesVector) one.dictionary, id, (BytesVector) other.dictionary, otherId)) {
        twins[id + 1] = otherId;
      } else {
        found[unequal++] = open[index];
      }
    }
    return unequal;
  }

  private static int find(LongVector one, LongVector other, int[] rows, int count, int[] found) {
    int unequal = 0;
    for (int index = 0; index < count; index++) {
      int row = rows[index];
      boolean isNull = one.isNull(row);
      if (isNull != other.isNull(row) || (one.values[row] != other.values[row] && !isNull)) {
        found[unequal++] = row;
      }
    }
    return unequal;
  }

  private static int find(BytesVector one, BytesVector other, int[] rows, int count, int[] found) {
    int unequal = 0;
    for (int index = 0; index < count; index++) {
      if (!isSame(one, rows[index], other, rows[index])) {
        found[unequal++] = rows[index];
      }
    }
    return unequal;
  }

  private static boolean isSame(BytesVector one, int row, BytesVector other, int otherRow) {
    int length = one.lengths[row];
    int start = one.starts[row];
    int otherStart = other.starts[otherRow];
    return length == other.lengths[otherRow]
        && (length <= 0
            || Arrays.equals(
                one.bytes, start, start + length, other.bytes, otherStart, otherStart + length));
  }
}
