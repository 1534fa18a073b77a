package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values as ids in a dictionary. A dictionary object never changes, and another dictionary is
 * another object. So a consumer may keep what it has worked out for an entry for as long as it sees
 * the same {@link #dictionary}.
 */
public final class DictionaryVector extends Vector {
  /** Stands for the id of a null. */
  public static final int NULL = -1;

  /** Is a {@link LongVector} or a {@link BytesVector} without nulls. Its entries may repeat. */
  public Vector dictionary = new BytesVector();

  public int dictionarySize;
  public int[] ids = {};

  /** Returns a vector with one value, or null, in every row of any batch. */
  public static DictionaryVector constant(Layout layout, @Nullable Slice cell) {
    VectorBuilder entries = new VectorBuilder(layout);
    if (cell != null) {
      entries.add(cell);
    }
    DictionaryVector vector =
        new DictionaryVector().reserve(Batch.MAX_ROWS).use(entries.build(), entries.size());
    Arrays.fill(vector.ids, cell == null ? NULL : 0);
    return vector;
  }

  /** Makes room for so many rows, and keeps those that it has. */
  public DictionaryVector reserve(int rows) {
    if (rows > ids.length) {
      ids = Arrays.copyOf(ids, rows);
    }
    return this;
  }

  public DictionaryVector use(Vector entries, int size) {
    dictionary = entries;
    dictionarySize = size;
    return this;
  }

  @Override
  public Layout layout() {
    return dictionary.layout();
  }

  @Override
  public boolean isNull(int row) {
    return ids[row] < 0;
  }

  @Override
  public @Nullable Slice cell(int row, Slice view) {
    return ids[row] < 0 ? null : dictionary.cell(ids[row], view);
  }

  @Override
  public boolean hasNull(int count) {
    return hasNegative(ids, count);
  }
}
