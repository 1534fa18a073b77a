package dev.tagjoin.internal.columnar;

import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Gives the plain bytes of one column a dictionary, in one thread, for as long as they have few
 * distinct values. Text and JSON come without one, and a held id is far smaller than its value.
 */
public final class DictionaryCoder {
  private static final int MAX_LENGTH = 64;

  /** If a column starts with so many values and none of them repeats, few ever will. */
  private static final int TELLING_VALUES = 256;

  private final DictionaryVector coded = new DictionaryVector();

  // The entries are null once the column has turned out to have too many values.
  private @Nullable FewValues entries = new FewValues();

  /** Returns the same values until the next call, with a dictionary or as they came. */
  public Vector code(Vector vector, int count) {
    FewValues known = entries;
    if (known == null || !(vector instanceof BytesVector values)) {
      return vector;
    }
    boolean isFirst = known.size() == 0;
    int[] ids = coded.reserve(count).ids;
    int present = 0;
    for (int row = 0; row < count; row++) {
      int length = values.lengths[row];
      if (length < 0) {
        ids[row] = DictionaryVector.NULL;
      } else if (length > MAX_LENGTH || known.size() == FewValues.MAX_SIZE) {
        return giveUp(vector);
      } else {
        ids[row] = known.idOf(values.bytes, values.starts[row], length);
        present++;
      }
    }
    if (isFirst && present >= TELLING_VALUES && known.size() == present) {
      return giveUp(vector);
    }
    return known.size() > coded.dictionarySize ? coded.use(known.snapshot(), known.size()) : coded;
  }

  private Vector giveUp(Vector plain) {
    entries = null;
    return plain;
  }
}
