package dev.tagjoin.internal.engine.hold;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Words;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of frames. A slot leads to its key's record in one array of bytes, where the key's
 * first row follows at once, so finding a unique key and its row waits for memory twice. As a
 * {@link Group} it shows the key that was last found, added or selected.
 */
public final class HashIndex implements Group {
  /** What a row and its key cost here, beyond their bytes. */
  public static final int ROW_OVERHEAD = 72;

  /** How many keys {@link #warm} takes at once. */
  public static final int BATCH = 128;

  // About what a core's own cache holds.
  private static final int CACHED_BYTES = 1 << 18;
  private static final int CACHE_LINE = 64;
  private static final int FIRST_SLOTS = 64;
  // A table this small stays in the cache even when sparse, and then its first probe nearly always
  // hits.
  private static final int SPARSE_SLOTS = 1 << 14;

  // The ints of a key's record. For each source, where its last row is and its number of rows
  // follow.
  private static final int NUMBER = 0;
  private static final int PRESENT = 4;
  private static final int PER_SOURCE = 8;
  private static final int SOURCE_BYTES = 8;
  private static final int COUNT = 4;

  // The ints of a row's record, which its frame follows.
  private static final int PREVIOUS = 0;
  private static final int ID = 4;
  private static final int FRAME = 8;

  private final int keyBytes;
  private final Chain[] chains;
  private final ByteBuilder arena;
  private final Slice key = new Slice();
  private final Slice row = new Slice();
  private final Slice added = new Slice();
  private final long[] addedHashes = new long[BATCH];
  private final int[] warmed = new int[BATCH];

  // The lower half of a key's hash, above where its record is plus one.
  private long[] slots = new long[FIRST_SLOTS];
  private int[] keysAt = {};
  private int[] rowsAt = {};
  private Counts probes = new Counts();
  private @Nullable Pairing pairing;
  private @Nullable BloomFilter sieve;
  private int keyCount;
  private int rowCount;
  private int current;

  // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  public HashIndex(int sources) {
    this(sources, new ByteBuilder());
  }

  private HashIndex(int sources, ByteBuilder arena) {
    this.arena = arena;
    keyBytes = PER_SOURCE + SOURCE_BYTES * sources;
    chains = new Chain[sources];
    Arrays.setAll(chains, source -> new Chain());
  }

  /**
   * The same rows with counts of their own, for another thread. Neither may then gain or lose rows.
   */
  public HashIndex share() throws IOException {
    HashIndex copy = new HashIndex(chains.length, arena);
    copy.slots = slots;
    copy.keysAt = keysAt;
    copy.rowsAt = rowsAt;
    copy.keyCount = keyCount;
    copy.rowCount = rowCount;
    copy.probes.reserve(keyCount);
    copy.pairing = pairing == null ? null : pairing.withoutHits();
    return copy;
  }

  /** Makes room in an empty index, which spares it growing step by step. */
  public void reserve(int rows, long frameBytes) {
    arena.reserve(Ints.saturatedCast(frameBytes + (long) rows * (keyBytes + FRAME)));
    keysAt = new int[rows];
    rowsAt = new int[rows];
    slots = new long[Math.max(FIRST_SLOTS, Integer.highestOneBit(rows + rows / 2) * 2)];
  }

  /** Adds a run of frames, and returns their number. */
  public int add(int source, byte[] frames, int from, int to) {
    int before = rowCount;
    for (int at = from; at < to; ) {
      int count = 0;
      for (int next = at; count < BATCH && next < to; count++) {
        next = Frames.read(frames, next, added, row);
        addedHashes[count] = added.hash();
      }
      warmSlots(addedHashes, count);
      for (int i = 0; i < count; i++) {
        int end = Frames.read(frames, at, added, row);
        if (!find(added, addedHashes[i])) {
          addKey((int) addedHashes[i]);
        }
        addRow(source, frames, at, end - at);
        at = end;
      }
    }
    return rowCount - before;
  }

  private void addKey(int hash) {
    current = arena.length();
    Arrays.fill(arena.reserve(keyBytes), current, current + keyBytes, (byte) 0);
    arena.setLength(current + keyBytes);
    put(current + NUMBER, keyCount);
    keysAt = Ints.ensureCapacity(keysAt, keyCount + 1, keyCount / 2);
    keysAt[keyCount++] = current;
    probes.reserve(keyCount);
    if (keyCount * (slots.length < SPARSE_SLOTS ? 8L : 3L) > slots.length * 2L) {
      long[] old = slots;
      slots = new long[old.length * 2];
      for (long slot : old) {
        if (slot != 0) {
          place(slot);
        }
      }
    }
    place((long) hash << 32 | (current + 1));
  }

  private void addRow(int source, byte[] frames, int from, int length) {
    int chain = current + PER_SOURCE + SOURCE_BYTES * source;
    int at = arena.length();
    arena.writeInt(get(chain));
    arena.writeInt(rowCount);
    arena.write(frames, from, length);
    rowsAt = Ints.ensureCapacity(rowsAt, rowCount + 1, rowCount / 2);
    rowsAt[rowCount++] = at;
    put(chain, at);
    put(chain + COUNT, get(chain + COUNT) + 1);
    put(current + PRESENT, present() | 1 << source);
  }

  private int get(int at) {
    return Words.intAt(arena.array(), at);
  }

  private void put(int at, int value) {
    Words.putInt(arena.array(), at, value);
  }

  private void place(long slot) {
    int mask = slots.length - 1;
    int at = (int) (slot >>> 32) & mask;
    while (slots[at] != 0) {
      at = (at + 1) & mask;
    }
    slots[at] = slot;
  }

  /** Selects this key, if the table has it. */
  public boolean find(Slice wanted, long hash) {
    long[] all = slots;
    int mask = all.length - 1;
    for (int at = (int) hash & mask; all[at] != 0; at = (at + 1) & mask) {
      if ((int) (all[at] >>> 32) == (int) hash) {
        int record = (int) all[at] - 1;
        if (Frames.hasKey(arena.array(), record + keyBytes + FRAME, wanted)) {
          current = record;
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a probe is likely to wait for memory. */
  public boolean outgrowsCache() {
    return memory() > CACHED_BYTES;
  }

  /**
   * Brings what finding these hashes will read into the cache. One probe is a chain of reads that
   * each wait for memory; taken a link at a time over many probes, the waits overlap. Returns about
   * how many of the keys it has.
   */
  public int warm(long[] hashes, int count) {
    warmSlots(hashes, count);
    long[] all = slots;
    int mask = all.length - 1;
    int found = 0;
    for (int i = 0; i < count; i++) {
      int at = (int) hashes[i] & mask;
      while (all[at] != 0 && (int) (all[at] >>> 32) != (int) hashes[i]) {
        at = (at + 1) & mask;
      }
      warmed[found] = (int) all[at] - 1;
      found += all[at] == 0 ? 0 : 1;
    }
    byte[] bytes = arena.array();
    int reach = Math.min(4 * CACHE_LINE, arena.length() / Math.max(1, rowCount));
    int last = bytes.length - 1;
    long sum = 0;
    for (int line = 0; line < reach + CACHE_LINE; line += CACHE_LINE) {
      for (int i = 0, ahead = Math.min(line, reach); i < found; i++) {
        sum += bytes[Math.min(last, warmed[i] + ahead)];
      }
    }
    for (int i = 0; i < found; i++) {
      sum += probes.lowByte(get(warmed[i] + NUMBER));
    }
    touched += sum;
    return found;
  }

  /**
   * Whether it could have a key of this hash, by a filter that is a tenth of the slots' size. No
   * key may be added from now on.
   */
  public boolean mayHave(long hash) {
    if (sieve == null) {
      sieve = sieve();
    }
    return sieve.mayHave(Words.mix(hash << 32));
  }

  private BloomFilter sieve() {
    BloomFilter filter = new BloomFilter(keyCount / (Long.SIZE / BloomFilter.BITS_PER_KEY) + 1);
    for (long slot : slots) {
      if (slot != 0) {
        filter.add(Words.mix(slot >>> 32 << 32));
      }
    }
    return filter;
  }

  private void warmSlots(long[] hashes, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[(int) hashes[i] & (slots.length - 1)];
    }
    touched += sum;
  }

  public int keyCount() {
    return keyCount;
  }

  public int rowCount() {
    return rowCount;
  }

  /** Points {@code view} at the frame that was added as this row. */
  public Slice frame(int id, Slice view) {
    int at = rowsAt[id] + FRAME;
    return view.set(arena.array(), at, Frames.read(arena.array(), at, added, row) - at);
  }

  /** Selects a key by the order of their first rows. */
  public void select(int number) {
    current = keysAt[number];
  }

  @Override
  public void countProbe() {
    probes.increment(number());
  }

  @Override
  public long probes() {
    return probes.get(number());
  }

  /** Every key's probes, to be summed over tables of the same frames. */
  public Counts exportProbes() {
    return probes;
  }

  /** The same for every row's hits, if single rows are paired. */
  public long[] exportHits() {
    long[] all = new long[pairing == null ? 0 : rowCount];
    Arrays.setAll(all, id -> requireNonNull(pairing).hits(id));
    return all;
  }

  /** Takes such sums, before any row is streamed. {@code held} is the source that has the hits. */
  public void importProbes(Counts ofKeys, long[] hits, int held) throws IOException {
    probes = new Counts();
    probes.add(ofKeys);
    probes.reserve(keyCount);
    for (int number = 0; hits.length > 0 && number < keyCount; number++) {
      select(number);
      for (Cursor cursor = rows(held); cursor.next() != null; ) {
        if (hits[cursor.id()] > 0) {
          pairing(held).addHits(number, cursor.id(), hits[cursor.id()]);
        }
      }
    }
  }

  /** The bytes in use, with the slots at their usual load. */
  public long memory() {
    return arena.length()
        + (long) rowCount * Integer.BYTES
        + keyCount * (Integer.BYTES + 4L * Long.BYTES);
  }

  /** Empties the table and keeps its arrays. */
  public void clear() {
    if (slots.length > 16L * keyCount + FIRST_SLOTS) {
      slots = new long[FIRST_SLOTS];
    }
    Arrays.fill(slots, 0);
    probes.clear(keyCount);
    arena.clear();
    pairing = null;
    keyCount = 0;
    rowCount = 0;
  }

  @Override
  public Slice key() {
    Frames.read(arena.array(), current + keyBytes + FRAME, key, row);
    return key;
  }

  @Override
  public int number() {
    return get(current + NUMBER);
  }

  @Override
  public int present() {
    return get(current + PRESENT);
  }

  @Override
  public long count(int source) {
    return get(current + PER_SOURCE + SOURCE_BYTES * source + COUNT);
  }

  @Override
  public Cursor rows(int source) {
    Chain chain = chains[source];
    chain.next = get(current + PER_SOURCE + SOURCE_BYTES * source);
    return chain;
  }

  @Override
  public Slice row(int source, int id, int lane, Slice view) {
    return Frames.row(arena.array(), rowsAt[id] + FRAME, view);
  }

  @Override
  public Pairing pairing(int source) throws IOException {
    if (pairing == null) {
      pairing = new Pairing(keyCount, rowCount, LongArray::onHeap, null);
    }
    return pairing;
  }

  private final class Chain implements Cursor {
    private final Slice view = new Slice();
    private int at;
    private int next;

    @Override
    public @Nullable Slice next() {
      if (next == 0) {
        return null;
      }
      at = next;
      next = get(at + PREVIOUS);
      return Frames.row(arena.array(), at + FRAME, view);
    }

    @Override
    public int id() {
      return get(at + ID);
    }
  }
}
