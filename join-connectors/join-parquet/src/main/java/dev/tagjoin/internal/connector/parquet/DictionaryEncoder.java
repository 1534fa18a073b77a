package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dictionary of one column chunk, and the ids of its open page. */
final class DictionaryEncoder {
  private static final int MAX_ENTRIES = 1 << RunEncoder.MAX_WIDTH;
  private static final int UNMAPPED = -1;

  /**
   * Mapping a vector's dictionary takes time for each entry, so it may have at most this many for
   * each row since the last mapping.
   */
  private static final int ENTRIES_A_ROW = 32;

  private final ValueDictionary entries;
  private final Scratch scratch;
  private final long memory;
  private int[] ids = {};
  private int pending;

  /** The entries that the finished pages may refer to. */
  private int entriesInUse;

  /** The dictionary that vectors last came with, and the own id of each of its entries. */
  private @Nullable Vector mapped;

  private int[] ownIds = {};
  private int mappedSize;
  private long rowsSinceMapping;

  DictionaryEncoder(Layout layout, Scratch scratch, long memory) {
    entries = layout == Layout.BYTES ? new BytesDictionary() : new LongDictionary(layout, memory);
    this.scratch = scratch;
    this.memory = memory;
  }

  /** Gives these values the first ids, whether or not a row has them. */
  void startWith(List<String> values) {
    VectorBuilder one = new VectorBuilder(Layout.BYTES);
    for (String value : values) {
      one.clear();
      one.add(Slice.of(value));
      entries.idsOf(one.build(), 1, scratch.ids, 0);
    }
  }

  /** Takes values that are not null. */
  void add(Vector vector, int count) {
    if (count > ids.length - pending) {
      ids = Arrays.copyOf(ids, Math.max(pending + count, pending * 3 / 2));
    }
    rowsSinceMapping += count;
    if (vector instanceof DictionaryVector coded && canMap(coded)) {
      while (!translate(coded.ids, ownIds, count, ids, pending)) {
        mapNewEntries(coded, count);
      }
    } else {
      entries.idsOf(scratch.flat(vector, count), count, ids, pending);
    }
    pending += count;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean canMap(DictionaryVector coded) {
    int size = coded.dictionarySize;
    if (coded.dictionary == mapped && size <= mappedSize) {
      return true;
    }
    if (size > rowsSinceMapping * ENTRIES_A_ROW || (long) size * Integer.BYTES > memory / 2) {
      return false;
    }
    mapped = coded.dictionary;
    mappedSize = size;
    ownIds = size > ownIds.length ? new int[size] : ownIds;
    Arrays.fill(ownIds, 0, size, UNMAPPED);
    rowsSinceMapping = 0;
    return true;
  }

  /** Returns whether all had an own id. */
  private static boolean translate(int[] foreign, int[] own, int count, int[] to, int offset) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int id = own[foreign[i]];
      to[offset + i] = id;
      signs |= id;
    }
    return signs >= 0;
  }

  private void mapNewEntries(DictionaryVector coded, int count) {
    int[] unseen = scratch.positions;
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (ownIds[coded.ids[i]] == UNMAPPED) {
        // Any other id marks it as listed.
        ownIds[coded.ids[i]] = 0;
        unseen[found++] = coded.ids[i];
      }
    }
    entries.idsOf(scratch.entries(coded.dictionary, unseen, found), found, scratch.ids, 0);
    for (int i = 0; i < found; i++) {
      ownIds[unseen[i]] = scratch.ids[i];
    }
  }

  /** The values in the open page. */
  int pending() {
    return pending;
  }

  int size() {
    return entries.size();
  }

  boolean isEmpty() {
    return entries.size() == 0;
  }

  boolean isFull() {
    return entries.size() > MAX_ENTRIES
        || entries.memory() + (long) ownIds.length * Integer.BYTES > memory;
  }

  /** Whether at least one in 16 of the first page's values was seen before. */
  boolean repeats() {
    return entries.size() <= pending - Math.max(1, pending / 16);
  }

  /** Writes the open page's ids. */
  void drainTo(ByteBuilder page) {
    int width = Math.max(1, RunDecoder.widthOf(Math.max(0, entries.size() - 1)));
    page.write(width);
    RunEncoder.encode(ids, pending, width, page);
    pending = 0;
    entriesInUse = entries.size();
  }

  /** Writes the values that the open page's ids stand for. */
  void decodePending(PlainEncoder plain, ByteBuilder out) throws UnfitValue {
    for (int done = 0; done < pending; done += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, pending - done);
      System.arraycopy(ids, done, scratch.ids, 0, count);
      plain.add(scratch.entries(entries.values(), scratch.ids, count), count, out);
    }
    pending = 0;
  }

  /** Writes the dictionary's page, and returns the number of its entries. */
  int writeEntries(PlainEncoder plain, ByteBuilder page) throws UnfitValue {
    plain.add(entries.values(), entriesInUse, page);
    return entriesInUse;
  }
}
