package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.bytes.Slice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Byte strings in {@link DeleteMemory}, each with the greatest number that it was given. */
final class KeySet {
  /** The number of a key that is not in the set. */
  static final long ABSENT = Long.MIN_VALUE;

  private static final int PAGE_BYTES = 1 << 15;
  private static final long ADDRESS = (1L << 48) - 1;
  // An entry is its number, the length of its key, and the key.
  private static final int HEAD = Long.BYTES + Integer.BYTES;

  private final DeleteMemory memory;
  private final List<ByteBuffer> pages = new ArrayList<>();
  // A slot holds 16 bits of the hash, and the entry's page and offset plus one. 0 is a free slot.
  private PagedLongs slots;
  private long mask;
  private long size;

  KeySet(DeleteMemory memory) {
    this.memory = memory;
    slots = new PagedLongs(memory);
  }

  /** Makes room for so many more keys. */
  void reserve(long more) throws IOException {
    long keys = size + more;
    if (keys + keys / 2 < mask) {
      return;
    }
    long wider = Long.highestOneBit(keys + keys / 2 + 2) * 2 - 1;
    PagedLongs moved = new PagedLongs(memory);
    Slice key = new Slice();
    byte[] copy = new byte[PAGE_BYTES];
    for (int number = 0; number < pages.size(); number++) {
      ByteBuffer page = pages.get(number);
      for (int at = 0; at < page.position(); at += HEAD + key.length) {
        int length = page.getInt(at + Long.BYTES);
        copy = length > copy.length ? new byte[length] : copy;
        page.get(at + HEAD, copy, 0, length);
        key.set(copy, 0, length);
        long hash = key.hash();
        long slot = hash & wider;
        while (moved.get(slot) != 0) {
          slot = (slot + 1) & wider;
        }
        moved.set(slot, entry(hash, number, at));
      }
    }
    slots = moved;
    mask = wider;
  }

  private static long entry(long hash, long page, int offset) {
    return (hash & ~ADDRESS) | (page * PAGE_BYTES + offset + 1);
  }

  /** Adds a key, or raises its number to this one. */
  void raise(Slice key, long number) throws IOException {
    reserve(1);
    long hash = key.hash();
    long slot = slotOf(key, hash);
    long entry = slots.get(slot);
    if (entry != 0) {
      ByteBuffer page = pageOf(entry);
      page.putLong(offsetOf(entry), Math.max(number, page.getLong(offsetOf(entry))));
      return;
    }
    if (pages.isEmpty() || pages.get(pages.size() - 1).remaining() < HEAD + key.length) {
      pages.add(memory.allocate(Math.max(HEAD + key.length, PAGE_BYTES)));
    }
    ByteBuffer page = pages.get(pages.size() - 1);
    slots.set(slot, entry(hash, pages.size() - 1L, page.position()));
    page.putLong(number).putInt(key.length).put(key.bytes, key.offset, key.length);
    size++;
  }

  /** Returns a key's number, or {@link #ABSENT}. Several threads may ask while none adds. */
  long numberOf(Slice key) {
    long entry = slots.get(slotOf(key, key.hash()));
    return entry == 0 ? ABSENT : pageOf(entry).getLong(offsetOf(entry));
  }

  private long slotOf(Slice key, long hash) {
    for (long slot = hash & mask; ; slot = (slot + 1) & mask) {
      long entry = slots.get(slot);
      if (entry == 0 || (((entry ^ hash) & ~ADDRESS) == 0 && holds(entry, key))) {
        return slot;
      }
    }
  }

  private boolean holds(long entry, Slice key) {
    ByteBuffer page = pageOf(entry);
    int at = offsetOf(entry);
    if (page.getInt(at + Long.BYTES) != key.length) {
      return false;
    }
    for (int index = 0; index < key.length; index++) {
      if (page.get(at + HEAD + index) != key.bytes[key.offset + index]) {
        return false;
      }
    }
    return true;
  }

  private ByteBuffer pageOf(long entry) {
    return pages.get((int) (((entry & ADDRESS) - 1) / PAGE_BYTES));
  }

  private static int offsetOf(long entry) {
    return (int) (((entry & ADDRESS) - 1) % PAGE_BYTES);
  }
}
