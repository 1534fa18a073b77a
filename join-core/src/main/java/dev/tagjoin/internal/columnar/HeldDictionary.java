package dev.tagjoin.internal.columnar;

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
final class HeldDictionary {
  private static final int MAX_ENTRIES = 1 << 15;
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_KNOWN_DICTIONARIES = 32;
  private static final int MAX_KNOWN_ENTRIES = 1 << 16;
  private static final int UNKNOWN = -2;

  private final VectorBuilder entries = new VectorBuilder(Layout.BYTES);
  private final Map<ByteKey, Integer> ids = new HashMap<>();
  // For each dictionary that came lately, the own id of each of its entries.
  private final IdentityHashMap<Vector, int[]> known = new IdentityHashMap<>();
  private final Slice view = new Slice();
  private BytesVector shown = new BytesVector();
  private long knownEntries;
  private int longest;

  boolean isFull() {
    return entries.size() >= MAX_ENTRIES || entries.memory() >= MAX_BYTES;
  }

  /** Gives the own ids of some values. */
  void translate(DictionaryVector coded, int count, long[] into) {

    int[] own = known.get(coded.dictionary);
    if (own == null) {
      // The map keeps those dictionaries alive, so it forgets them before they add up.
      knownEntries += coded.dictionarySize;
      if (known.size() >= MAX_KNOWN_DICTIONARIES || knownEntries > MAX_KNOWN_ENTRIES) {
        known.clear();
        knownEntries = coded.dictionarySize;
      }
      own = new int[coded.dictionarySize];
      Arrays.fill(own, UNKNOWN);
      known.put(coded.dictionary, own);
    }
    int before = size();
    for (int row = 0; row < count; row++) {
      int id = coded.ids[row];
      if (id >= 0 && own[id] == UNKNOWN) {
        own[id] = idOf(((BytesVector) coded.dictionary).view(id, view));
      }
      into[row] = id < 0 ? DictionaryVector.NULL : own[id];
    }
    if (size() > before) {
      shown = entries.snapshot();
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
    return shown;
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
