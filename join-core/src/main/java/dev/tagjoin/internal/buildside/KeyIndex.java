package dev.tagjoin.internal.buildside;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.hash.KeySurvey;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which build rows have which key. A source's rows are lined up key by key, and a <em>slot</em> is
 * a place in that line. Threads share it.
 */
public final class KeyIndex {
  /** Bounds the bytes that a row and its key take in an index. */
  public static final int ROW_BYTES = 56;

  /**
   * Estimates the bytes of a row and its key if the keys are whole numbers, which are mostly dense.
   */
  public static final int WHOLE_ROW_BYTES = 16;

  // Each thread gets at least so many rows, since starting one for fewer would not pay.
  private static final int ROWS_OF_A_THREAD = 1 << 19;

  private final @Nullable KeyTable table;
  private final int buildSources;
  // By source: the first slot of each key, and the row in each slot. Null where each is its own
  // number.
  private final int[] @Nullable [] firstSlots;
  private final int[] @Nullable [] rows;
  // These have the slot of each row, by source, until takeSlots or leaveRows is called. They
  // are null for a source without rows.
  private final int[] @Nullable [] slotsOfRows;
  private int keyCount;
  // A whole key may be null, where nulls match. No table has that one, and its number is the last.
  private int nullKey = KeyTable.MISSING;

  private KeyIndex(@Nullable KeyTable table, int sources, int buildSources) {
    this.table = table;
    this.buildSources = buildSources;
    firstSlots = new int[sources][];
    rows = new int[sources][];
    slotsOfRows = new int[sources][];
  }

  /** Indexes the first {@code sizes} rows of each source. */
  public static KeyIndex of(RowStore[] stores, int[] sizes) throws IOException {
    KeyIndex index = forMoving(stores, sizes, Arrays.stream(sizes).sum());
    index.leaveRows();
    return index;
  }

  /**
   * Indexes rows that have at most about so many distinct keys, for which it sizes its table.
   * Before it reads, the caller must call {@link #leaveRows}, or {@link #takeSlots} for each
   * source.
   */
  public static KeyIndex forMoving(RowStore[] stores, int[] sizes, int mostKeys)
      throws IOException {
    int filled = 0;
    for (int source = 0; source < sizes.length; source++) {
      filled |= sizes[source] > 0 ? 1 << source : 0;
    }
    if (filled == 0) {
      return new KeyIndex(null, sizes.length, 0);
    }
    KeyTable table = tableFor(stores, sizes, mostKeys);
    KeyIndex index = new KeyIndex(table, sizes.length, filled);
    int[][] keys = new int[sizes.length][];
    Arrays.setAll(keys, source -> new int[sizes[source]]);
    boolean hasNulls = false;
    for (int source = 0; source < sizes.length; source++) {
      hasNulls |= number(stores[source], keys[source], table);
    }
    if (table.seal()) {
      for (int[] numbers : keys) {
        inBatches(numbers.length, (from, to) -> table.renumber(numbers, from, to));
      }
    }
    index.keyCount = table.size();
    for (int source = 0; hasNulls && source < sizes.length; source++) {
      index.numberNulls(keys[source]);
    }
    for (int source = 0; source < sizes.length; source++) {
      if (sizes[source] > 0) {
        if (sizes[source] != index.keyCount || Integer.bitCount(filled) > 1) {
          index.lineUp(source, keys[source]);
        }
        index.slotsOfRows[source] = keys[source];
      }
    }
    return index;
  }

  private static KeyTable tableFor(RowStore[] stores, int[] sizes, int mostKeys)
      throws IOException {
    KeySurvey survey = new KeySurvey();
    boolean open = true;
    for (int source = 0; source < sizes.length; source++) {
      for (int first = 0; open && first < sizes[source]; first += Batch.MAX_ROWS) {
        int count = Math.min(Batch.MAX_ROWS, sizes[source] - first);
        open = survey.add(stores[source].keys(first, count), count);
      }
    }
    return survey.table(Arrays.stream(sizes).sum(), mostKeys);
  }

  /** Returns true only if no two of a store's first rows have one key. It builds no index. */
  public static boolean areDistinct(RowStore store, int size, int mostKeys) throws IOException {
    KeyTable table = tableFor(new RowStore[] {store}, new int[] {size}, mostKeys);
    int[] numbers = new int[Batch.MAX_ROWS];
    for (int first = 0; first < size; first += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, size - first);
      Vector keys = store.keys(first, count);
      if (keys.hasNull(count)) {
        return false;
      }
      table.add(keys, count, numbers);
    }
    table.seal();
    return table.size() == size;
  }

  // Many rows are shared out among threads. Each call gets one batch of them, since Java's compiler
  // optimizes a method that is called often sooner than one long loop.
  private static void inBatches(int rows, Parallel.RangeWork work) throws IOException {
    Parallel.inRanges(
        rows,
        ROWS_OF_A_THREAD,
        (from, to) -> {
          for (int first = from; first < to; first += Batch.MAX_ROWS) {
            work.apply(first, Math.min(to, first + Batch.MAX_ROWS));
          }
        });
  }

  private static int[] inverse(int[] order) throws IOException {
    int[] inverse = new int[order.length];
    inBatches(
        order.length,
        (from, to) -> {
          for (int index = from; index < to; index++) {
            inverse[order[index]] = index;
          }
        });
    return inverse;
  }

  /** Adds a source's keys to the table, and returns whether any of them may be null. */
  private static boolean number(RowStore store, int[] keys, KeyTable table) throws IOException {
    boolean hasNulls = false;
    int size = keys.length;
    int[] some = new int[Math.min(size, Batch.MAX_ROWS)];
    for (int first = 0; first < size; first += some.length) {
      int count = Math.min(some.length, size - first);
      Vector vector = store.keys(first, count);
      if (vector instanceof LongVector wholes && wholes.mayHaveNulls) {
        hasNulls = true;
        int[] present = IntStream.range(0, count).filter(row -> !wholes.nulls[row]).toArray();
        table.add(new Gather().of(wholes, present, present.length), present.length, some);
        Arrays.fill(keys, first, first + count, KeyTable.MISSING);
        for (int index = 0; index < present.length; index++) {
          keys[first + present[index]] = some[index];
        }
      } else {
        table.add(vector, count, some);
        System.arraycopy(some, 0, keys, first, count);
      }
    }
    return hasNulls;
  }

  private void numberNulls(int[] keys) {
    for (int row = 0; row < keys.length; row++) {
      if (keys[row] == KeyTable.MISSING) {
        nullKey = nullKey == KeyTable.MISSING ? keyCount++ : nullKey;
        keys[row] = nullKey;
      }
    }
  }

  // This counting sort puts each row's slot in the place of its key. It goes from the back, so that
  // the rows of a key keep their order.
  private void lineUp(int source, int[] keys) {
    int[] ends = new int[keyCount + 1];
    for (int key : keys) {
      ends[key]++;
    }
    for (int key = 1; key <= keyCount; key++) {
      ends[key] += ends[key - 1];
    }

    for (int row = keys.length - 1; row >= 0; row--) {
      keys[row] = --ends[keys[row]];
    }
    firstSlots[source] = ends;
  }

  /** Returns an index of one key, whose rows are neighbours. {@link #setCount} says how many. */
  public static KeyIndex ofOneKey(int sources) {
    KeyIndex index = new KeyIndex(null, sources, -1);
    index.keyCount = 1;
    Arrays.setAll(index.firstSlots, source -> new int[2]);
    return index;
  }

  public void setCount(int source, int count) {
    requireNonNull(firstSlots[source])[1] = count;
  }

  /** Starts one thread's searches. */
  public KeyTable.Finder finder() {
    if (table == null) {
      return (keys, count, numbers) -> Arrays.fill(numbers, 0, count, KeyTable.MISSING);
    }
    KeyTable.Finder finder = table.finder();
    return (keys, count, numbers) -> {
      finder.find(keys, count, numbers);
      if (keys instanceof LongVector wholes && wholes.mayHaveNulls) {
        for (int row = 0; row < count; row++) {
          numbers[row] = wholes.nulls[row] ? nullKey : numbers[row];
        }
      }
    };
  }

  public int keyCount() {
    return keyCount;
  }

  /** Returns false if no key has two rows in this source. */
  public boolean mayRepeat(int source) {
    return firstSlots[source] != null;
  }

  /** Returns whether each key has one row, which is in this source. */
  public boolean isOneToOne(int source) {
    return buildSources == 1 << source && firstSlots[source] == null;
  }

  /**
   * Replaces some keys of a {@linkplain #isOneToOne one-to-one} source by their rows. A negative
   * key stays negative.
   */
  public void toRows(int source, int[] keys, int count) {
    int[] line = rows[source];
    for (int index = 0; line != null && index < count; index++) {
      keys[index] = line[Math.max(0, keys[index])] | keys[index] >> 31;
    }
  }

  /** Returns a key's first slot. With {@link #keyCount} for a key, it is the number of slots. */
  public int from(int source, int key) {
    int[] first = firstSlots[source];
    return first != null ? first[key] : (buildSources >> source & 1) * key;
  }

  /** Returns the slot after a key's last. */
  public int to(int source, int key) {
    return from(source, key + 1);
  }

  /** Returns the row in a slot. */
  public int row(int source, int slot) {
    int[] line = rows[source];
    return line == null ? slot : line[slot];
  }

  /** Says that the rows will not be moved, so the index notes which row is in each slot. */
  public void leaveRows() throws IOException {
    for (int source = 0; source < rows.length; source++) {
      int[] slots = slotsOfRows[source];
      rows[source] = slots == null || Gather.isInOrder(slots, slots.length) ? null : inverse(slots);
      slotsOfRows[source] = null;
    }
  }

  /**
   * Returns the slot of each of a source's rows. The caller must move them there, so that a row's
   * id is its slot.
   */
  public int[] takeSlots(int source) {
    int[] slots = requireNonNullElse(slotsOfRows[source], new int[0]);
    slotsOfRows[source] = null;
    rows[source] = null;
    return slots;
  }

  public long memory() {
    long ints =
        Stream.concat(Arrays.stream(firstSlots), Arrays.stream(rows))
            .mapToLong(array -> array == null ? 0 : array.length)
            .sum();
    return ints * Integer.BYTES + (table == null ? 0 : table.memory());
  }
}
