package dev.tagjoin.internal.engine.hold;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import java.io.DataInput;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of frames, in a few flat arrays. As a {@link Group} it shows the key that was last
 * found, added or selected.
 */
public final class HashIndex implements Group {
  /** What a row and its key cost here, beyond their bytes. */
  public static final int ROW_OVERHEAD = 72;

  /** How many keys {@link #warm} takes at once. */
  public static final int BATCH = 128;

  // About what a core's own cache holds.
  private static final int CACHED_BYTES = 1 << 20;
  private static final int FIRST_SLOTS = 64;
  // A table this small stays in the cache even when sparse, and then its first probe nearly always
  // hits.
  private static final int SPARSE_SLOTS = 1 << 14;
  // The ints of one key. For each source, its last row plus one and its number of rows follow.
  private static final int KEY_AT = 0;
  private static final int KEY_LENGTH = 1;
  private static final int PRESENT = 2;
  private static final int PER_SOURCE = 3;
  // The ints of one row.
  private static final int ROW_AT = 0;
  private static final int ROW_LENGTH = 1;
  private static final int PREVIOUS = 2;
  private static final int ROW_INTS = 3;

  private final int keyInts;
  private final Chain[] chains;
  private final ByteBuilder arena;
  private final Slice key = new Slice();
  private final Slice row = new Slice();
  // The lower half of a key's hash, above its index plus one.
  private long[] slots = new long[FIRST_SLOTS];
  private int[] keys = {};
  private int[] rows = {};
  private long[] probes = {};
  private @Nullable Pairing pairing;
  private int keyCount;
  private int rowCount;
  private int current;
  private final long[] addedHashes = new long[BATCH];
  private final int[] warmed = new int[BATCH];

  // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
  @SuppressWarnings("UnusedVariable")
  private long touched;

  public HashIndex(int sources) {
    this(sources, new ByteBuilder());
  }

  private HashIndex(int sources, ByteBuilder arena) {
    this.arena = arena;
    keyInts = PER_SOURCE + 2 * sources;
    chains = new Chain[sources];
    Arrays.setAll(chains, source -> new Chain());
  }

  /**
   * The same rows with counts of their own, for another thread. Neither may then gain or lose rows.
   */
  public HashIndex share() throws IOException {
    HashIndex copy = new HashIndex(chains.length, arena);
    copy.slots = slots;
    copy.keys = keys;
    copy.rows = rows;
    copy.keyCount = keyCount;
    copy.rowCount = rowCount;
    copy.probes = new long[keyCount];
    copy.pairing = pairing == null ? null : pairing.withoutHits();
    return copy;
  }

  /** Every frame that was added, in order. */
  public Slice frames() {
    return arena.viewIn(new Slice());
  }

  public int rowCount() {
    return rowCount;
  }

  /** Makes room in an empty index, which spares it growing step by step. */
  public void reserve(int expectedRows, int expectedBytes) {
    arena.reserve(expectedBytes);
    rows = new int[expectedRows * ROW_INTS];
    keys = new int[expectedRows * keyInts];
    probes = new long[expectedRows];
    slots = new long[Math.max(FIRST_SLOTS, Integer.highestOneBit(expectedRows) * 4)];
  }

  /** Whether a probe is likely to wait for memory. */
  public boolean outgrowsCache() {
    return memory() > CACHED_BYTES;
  }

  /**
   * Brings what finding these hashes will read into the cache. One probe is a chain of reads that
   * each wait for memory; taken a link at a time over many probes, the waits overlap.
   */
  public void warm(long[] hashes, int count, int source) {
    long[] all = slots;
    int mask = all.length - 1;
    long sum = warmSlots(hashes, count);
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
    for (int i = 0; i < found; i++) {
      int base = warmed[i] * keyInts;
      sum += probes[warmed[i]] + keys[base + KEY_AT];
      warmed[i] = Math.max(0, keys[base + PER_SOURCE + 2 * source] - 1) * ROW_INTS;
    }
    for (int i = 0; i < found; i++) {
      sum += rows[warmed[i] + ROW_AT] + rows[warmed[i] + PREVIOUS];
    }
    for (int i = 0; i < found; i++) {
      int at = rows[warmed[i] + ROW_AT] - 1;
      int length = rows[warmed[i] + ROW_LENGTH];
      sum += bytes[at] + bytes[at + length / 2] + bytes[at + length];
    }
    touched += sum;
  }

  private long warmSlots(long[] hashes, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[(int) hashes[i] & (slots.length - 1)];
    }
    return sum;
  }

  /** Adds a run of frames, and returns their number. */
  public int add(int source, byte[] frames, int from, int to) {
    int at = arena.length();
    arena.write(frames, from, to - from);
    return linkFrom(at, source);
  }

  /** Adds so many bytes of frames. */
  public void add(int source, DataInput frames, int length) throws IOException {
    int at = arena.length();
    arena.readFrom(frames, length);
    linkFrom(at, source);
  }

  private int linkFrom(int start, int source) {
    int before = rowCount;
    int at = start;
    while (at < arena.length()) {
      int count = 0;
      for (int next = at; count < BATCH && next < arena.length(); count++) {
        next = Frames.read(arena.array(), next, key, row);
        addedHashes[count] = key.hash();
      }
      touched += warmSlots(addedHashes, count);
      for (int i = 0; i < count; i++) {
        at = Frames.read(arena.array(), at, key, row);
        link(source, addedHashes[i]);
      }
    }
    return rowCount - before;
  }

  private void link(int source, long hash) {
    if (!find(key, hash)) {
      addKey((int) hash);
    }
    int base = current * keyInts;
    int chain = base + PER_SOURCE + 2 * source;
    int at = rowCount * ROW_INTS;
    rows = Ints.ensureCapacity(rows, at + ROW_INTS, at / 2);
    rows[at + ROW_AT] = row.offset;
    rows[at + ROW_LENGTH] = row.length;
    rows[at + PREVIOUS] = keys[chain];
    keys[chain] = ++rowCount;
    keys[chain + 1]++;
    keys[base + PRESENT] |= 1 << source;
  }

  private void addKey(int hash) {
    current = keyCount++;
    int base = current * keyInts;
    keys = Ints.ensureCapacity(keys, base + keyInts, base / 2);
    probes = Longs.ensureCapacity(probes, keyCount, keyCount / 2);
    keys[base + KEY_AT] = key.offset;
    keys[base + KEY_LENGTH] = key.length;
    if (keyCount * (slots.length < SPARSE_SLOTS ? 4 : 2) > slots.length) {
      long[] old = slots;
      slots = new long[old.length * 2];
      for (long slot : old) {
        if (slot != 0) {
          place(slot);
        }
      }
    }
    place((long) hash << 32 | keyCount);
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
        int index = (int) all[at] - 1;
        int base = index * keyInts;
        if (wanted.sameBytes(arena.array(), keys[base + KEY_AT], keys[base + KEY_LENGTH])) {
          current = index;
          return true;
        }
      }
    }
    return false;
  }

  public int keyCount() {
    return keyCount;
  }

  /** Selects a key by the order of their first rows. */
  public void select(int index) {
    current = index;
  }

  @Override
  public void countProbe() {
    probes[current]++;
  }

  @Override
  public long probes() {
    return probes[current];
  }

  /** Every key's probes and then any rows' hits, to be summed over tables of the same frames. */
  public long[] exportProbes() {
    long[] all = Arrays.copyOf(probes, keyCount + (pairing == null ? 0 : rowCount));
    for (int at = keyCount; pairing != null && at < all.length; at++) {
      all[at] = pairing.hits(at - keyCount);
    }
    return all;
  }

  /** Takes such a sum, before any row is streamed. {@code held} is the source that has the hits. */
  public void importProbes(long[] all, int held) throws IOException {
    System.arraycopy(all, 0, probes, 0, Math.min(keyCount, all.length));
    for (int index = 0; all.length > keyCount && index < keyCount; index++) {
      select(index);
      for (Cursor cursor = rows(held); cursor.next() != null; ) {
        if (all[keyCount + cursor.id()] > 0) {
          pairing(held).addHits(index, cursor.id(), all[keyCount + cursor.id()]);
        }
      }
    }
  }

  /** The bytes in use. */
  public long memory() {
    return arena.length()
        + (long) rowCount * (ROW_INTS + 1) * Integer.BYTES
        + (long) keyCount * ((long) keyInts * Integer.BYTES + 4L * Long.BYTES);
  }

  /** Empties the table and keeps its arrays. */
  public void clear() {
    if (slots.length > 16L * keyCount + FIRST_SLOTS) {
      slots = new long[FIRST_SLOTS];
    }
    Arrays.fill(slots, 0);
    Arrays.fill(keys, 0, keyCount * keyInts, 0);
    Arrays.fill(probes, 0, keyCount, 0);
    arena.clear();
    pairing = null;
    keyCount = 0;
    rowCount = 0;
  }

  @Override
  public Slice key() {
    int base = current * keyInts;
    return key.set(arena.array(), keys[base + KEY_AT], keys[base + KEY_LENGTH]);
  }

  @Override
  public int present() {
    return keys[current * keyInts + PRESENT];
  }

  @Override
  public long count(int source) {
    return keys[current * keyInts + PER_SOURCE + 2 * source + 1];
  }

  @Override
  public Cursor rows(int source) {
    Chain chain = chains[source];
    chain.next = keys[current * keyInts + PER_SOURCE + 2 * source];
    return chain;
  }

  @Override
  public int number() {
    return current;
  }

  @Override
  public Slice row(int source, int id, int lane, Slice view) {
    return view.set(arena.array(), rows[id * ROW_INTS + ROW_AT], rows[id * ROW_INTS + ROW_LENGTH]);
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
    private int id;
    private int next;

    @Override
    public @Nullable Slice next() {
      if (next == 0) {
        return null;
      }
      id = next - 1;
      int at = id * ROW_INTS;
      next = rows[at + PREVIOUS];
      return view.set(arena.array(), rows[at + ROW_AT], rows[at + ROW_LENGTH]);
    }

    @Override
    public int id() {
      return id;
    }
  }
}
