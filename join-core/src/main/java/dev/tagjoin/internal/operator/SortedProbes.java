package dev.tagjoin.internal.operator;

import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * A batch's probe rows, sorted into those whose key was found and the others. It takes no branch
 * for a row, since which is which cannot be predicted.
 */
public final class SortedProbes {
  /** Has an absent row for each row of any batch. */
  public static final int[] NO_ROWS =
      IntStream.generate(() -> Gather.ABSENT).limit(Batch.MAX_ROWS).toArray();

  public final int[] foundRows = new int[Batch.MAX_ROWS];
  public final int[] foundKeys = new int[Batch.MAX_ROWS];
  public final int[] loneRows = new int[Batch.MAX_ROWS];
  public int foundCount;
  public int loneCount;

  /**
   * Takes some neighbouring rows, each with the number of its key or its partner, or a negative
   * one.
   */
  public void sort(int first, int count, int[] keys) {
    if (!Vector.hasNegative(keys, count)) {
      takeAll(first, count, keys);
      return;
    }
    int found = 0;
    for (int index = 0; index < count; index++) {
      int key = keys[index];
      foundRows[found] = first + index;
      foundKeys[found] = key;
      loneRows[index - found] = first + index;
      found += ~key >>> 31;
    }
    foundCount = found;
    loneCount = count - found;
  }

  /** Lists all those rows as found, in their order. The lone ones keep their negative keys. */
  public void takeAll(int first, int count, int[] keys) {
    for (int index = 0; index < count; index++) {
      foundRows[index] = first + index;
    }
    System.arraycopy(keys, 0, foundKeys, 0, count);
    foundCount = count;
    loneCount = 0;
  }

  /** Counts the lone rows, given the keys of all, and adds them to the unmatched rows' folder. */
  public void countLoneRows(MatchOutput output, int source, RowStore rows, int first, int[] keys)
      throws IOException, InterruptedException {
    boolean writesUnmatched = output.folders().unmatched() != null;
    for (int index = 0; index < loneCount; index++) {
      int id = loneRows[index];
      if (keys[id - first] == Matcher.NULL_KEY) {
        output.tally().sources[source].nullKey++;
      } else {
        output.countUnmatched(source, rows, id, 1);
      }
      if (writesUnmatched) {
        output.writeUnmatched(source, rows, id);
      }
    }
  }
}
