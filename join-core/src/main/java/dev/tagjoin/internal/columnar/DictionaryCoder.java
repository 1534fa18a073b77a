package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives the plain bytes of one column a dictionary, in one thread, for as long as they have few
 * distinct values. Text and JSON come without one, and a held id is far smaller than its value.
 */
public final class DictionaryCoder {
  private static final int MAX_ENTRIES = 1 << 12;
  private static final int MAX_LENGTH = 64;

  /** If a column starts with so many values and none of them repeats, few ever will. */
  private static final int TELLING_VALUES = 256;

  private final VectorBuilder entries = new VectorBuilder(Layout.BYTES);
  private final DictionaryVector coded = new DictionaryVector();
  private final Gather gather = new Gather();
  private final int[] present = new int[Batch.MAX_ROWS];
  private final int[] numbers = new int[Batch.MAX_ROWS];
  private final Slice view = new Slice();

  // The table is null once the column has turned out to have too many values.
  private @Nullable KeyTable table = KeyTable.ofBytes();

  /** Returns the same values until the next call, with a dictionary or as they came. */
  public Vector code(Vector vector, int count) {
    if (table == null || !(vector instanceof BytesVector values)) {
      return vector;
    }
    int found = 0;
    int longest = 0;
    for (int row = 0; row < count; row++) {
      present[found] = row;
      found += values.lengths[row] < 0 ? 0 : 1;
      longest = Math.max(longest, values.lengths[row]);
    }
    if (longest > MAX_LENGTH) {
      return giveUp(vector);
    }
    table.add(gather.of(values, present, found), found, numbers);
    if (table.size() > MAX_ENTRIES
        || (entries.size() == 0 && found >= TELLING_VALUES && table.size() == found)) {
      return giveUp(vector);
    }
    int[] ids = coded.reserve(count).ids;
    Arrays.fill(ids, 0, count, DictionaryVector.NULL);
    for (int index = 0; index < found; index++) {
      ids[present[index]] = numbers[index];
      if (numbers[index] == entries.size()) {
        entries.add(values.view(present[index], view));
      }
    }
    return entries.size() > coded.dictionarySize
        ? coded.use(entries.snapshot(), entries.size())
        : coded;
  }

  private Vector giveUp(Vector plain) {
    table = null;
    return plain;
  }
}
