package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.JavaReader;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * The Java objects of one column's dictionary. Rows with the same entry share its object if that is
 * a short string, a number, a date or a time, which the user's code cannot change.
 */
final class EntryObjects {
  // The objects are in no memory budget, so only those of short cells are kept, and a table's
  // columns share this many entries equally.
  private static final int ENTRIES_OF_A_TABLE = 1 << 16;
  private static final int LONGEST_CELL = 64;

  private final int mostEntries;
  private final Slice view = new Slice();
  private @Nullable Vector dictionary;
  private @Nullable Object[] objects = {};

  /** Creates those of one column. {@code columns} is how many its table has. */
  EntryObjects(int columns) {
    mostEntries = ENTRIES_OF_A_TABLE / columns;
  }

  /** Turns to a vector, and returns whether its dictionary is small enough to be served. */
  @SuppressWarnings("ReferenceEquality")
  boolean show(DictionaryVector vector) {
    if (vector.dictionarySize > mostEntries) {
      return false;
    }
    if (vector.dictionary != dictionary) {
      dictionary = vector.dictionary;
      objects = new Object[vector.dictionarySize];
    }
    return true;
  }

  /** Returns an entry's object. The reader must be the same in every call. */
  Object get(int id, JavaReader reader) {
    Object known = objects[id];
    return known != null ? known : make(id, reader);
  }

  private Object make(int id, JavaReader reader) {
    Slice cell = requireNonNull(requireNonNull(dictionary).cell(id, view));
    boolean isShort = cell.length <= LONGEST_CELL;
    Object made = reader.read(cell);
    if (isShort && (made instanceof String || made instanceof Number || made instanceof Temporal)) {
      objects[id] = made;
    }
    return made;
  }
}
