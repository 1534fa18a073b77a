package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** One dictionary for the values that come with many, as long as those are small together. */
final class LookupDictionary {
  private static final int MAX_ENTRIES = 1 << 15;
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_KNOWN_DICTIONARIES = 32;
  private static final int UNKNOWN = -2;

  private final VectorBuilder entries = new VectorBuilder(Layout.BYTES);
  private final Map<ByteKey, Integer> ids = new HashMap<>();
  // For each dictionary that came lately, the own id of each of its entries.
  private final IdentityHashMap<Vector, int[]> known = new IdentityHashMap<>();
  private final Slice view = new Slice();
  private int longest;

  boolean isFull() {
    return entries.size() >= MAX_ENTRIES || entries.memory() >= MAX_BYTES;
  }

  /** Gives the own ids of some values. */
  void translate(DictionaryVector coded, int count, long[] into) {
    if (known.size() > MAX_KNOWN_DICTIONARIES) {
      known.clear();
    }
    int[] own = known.get(coded.dictionary);
    if (own == null) {
      own = new int[coded.dictionarySize];
      Arrays.fill(own, UNKNOWN);
      known.put(coded.dictionary, own);
    }
    for (int row = 0; row < count; row++) {
      int id = coded.ids[row];
      if (id >= 0 && own[id] == UNKNOWN) {
        own[id] = idOf(((BytesVector) coded.dictionary).view(id, view));
      }
      into[row] = id < 0 ? DictionaryVector.NULL : own[id];
    }
  }

  private int idOf(Slice value) {
    Integer found = ids.putIfAbsent(new ByteKey(value), entries.size());
    if (found != null) {
      return found;
    }
    entries.add(value);
    longest = Math.max(longest, value.length);
    return entries.size() - 1;
  }

  /** Ends the adding. */
  void seal() {
    ids.clear();
    known.clear();
  }

  BytesVector entries() {
    return (BytesVector) entries.build();
  }

  int size() {
    return entries.size();
  }

  int longest() {
    return longest;
  }

  long memory() {
    return entries.memory();
  }
}
