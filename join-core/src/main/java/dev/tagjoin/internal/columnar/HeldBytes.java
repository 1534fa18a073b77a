package dev.tagjoin.internal.columnar;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.Growth;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of bytes. A row has an id for as long as the values come with small dictionaries, so
 * that a writer gets one dictionary for all of them. Otherwise it has its value's length, and
 * either the value's place in one array or, if all are short, the value itself.
 */
final class HeldBytes extends HeldColumn {
  private static final int MAX_INLINE = 64;
  private static final int CACHE_LINE = 64;
  private static final double RESERVED_MARGIN = 1.02;
  private static final int KEPT_DICTIONARY_BYTES = 1 << 14;

  // A smaller column stays in the processor's cache.
  private static final int CACHED_BYTES = 1 << 20;

  private final Gather flattener = new Gather();
  private final PackedLongs lengths = new PackedLongs();
  private @Nullable HeldDictionary dictionary = new HeldDictionary();
  private PackedLongs ids = new PackedLongs();
  private PackedLongs starts = new PackedLongs();
  private byte[] bytes = new byte[Long.BYTES];
  private int used;
  // Where the values are in the records, if they are.
  private int inlineOffset;
  private int inlineStride;
  private int inlineWidth;
  private long inlineBytes;
  // While rows are still coming, this column's field in each row's record has this many bytes more
  // than the longest value needs. A slightly longer value then does not move all rows.
  private int leeway;
  private long[] scratch = {};
  private int size;
  private int longest;
  private volatile long memory;

  @Override
  void addAll(Vector vector, int count, int expected) {
    scratch = Longs.ensureCapacity(scratch, count, 0);
    if (dictionary != null && vector instanceof DictionaryVector coded && !dictionary.isFull()) {
      dictionary.translate(coded, count, scratch);
      ids.addAll(scratch, count, expected);
      longest = dictionary.longest();
      size += count;
      memory = ids.memory() + dictionary.memory();
      return;
    }
    if (dictionary != null) {
      dropDictionary(dictionary, expected);
    }
    append((BytesVector) flattener.flat(vector, count), count, expected);
    // Values that have become shorter than their field count as much as they would outside it.
    inlineBytes = inlineStride == 0 ? 0 : Math.min((long) inlineWidth * size, used + 3L * size);
    countPlain();
  }

  private void countPlain() {
    memory = (inlineStride > 0 ? inlineBytes : used) + starts.memory() + lengths.memory();
  }

  // The rows so far point into one copy of the dictionary's bytes, since a copy for each row could
  // take far more room.
  private void dropDictionary(HeldDictionary coded, int expected) {
    dictionary = null;
    if (size == 0) {
      return;
    }
    BytesVector entries = coded.entries();
    used =
        IntStream.range(0, coded.size())
            .map(id -> entries.starts[id] + entries.lengths[id])
            .max()
            .orElse(0);
    bytes = Arrays.copyOf(entries.bytes, used + Long.BYTES);
    scratch = Longs.ensureCapacity(scratch, Batch.MAX_ROWS, 0);
    long[] ownLengths = new long[Batch.MAX_ROWS];
    for (int first = 0; first < size; first += Batch.MAX_ROWS) {
      int count = Math.min(Batch.MAX_ROWS, size - first);
      for (int row = 0; row < count; row++) {
        int id = (int) ids.get(first + row);
        scratch[row] = id < 0 ? 0 : entries.starts[id];
        ownLengths[row] = id < 0 ? BytesVector.NULL : entries.lengths[id];
      }
      starts.addAll(scratch, count, expected);
      lengths.addAll(ownLengths, count, expected);
    }
    ids = new PackedLongs();
  }

  private void append(BytesVector values, int count, int expected) {
    long more = 0;
    for (int row = 0; row < count; row++) {
      scratch[row] = values.lengths[row];
      more += Math.max(0, values.lengths[row]);
      longest = Math.max(longest, values.lengths[row]);
    }
    lengths.addAll(scratch, count, expected);
    if (inlineStride > 0 && longest <= inlineWidth) {
      putInline(values, count);
      used += (int) more;
      return;
    }
    if (inlineStride > 0) {
      moveValuesOut(expected);
    }
    size += count;
    reserve(more, expected);
    int end = used;
    for (int row = 0; row < count; row++) {
      int length = values.lengths[row];
      scratch[row] = end;
      if (length > 0) {
        Words.copy(values.bytes, values.starts[row], bytes, end, length);
        end += length;
      }
    }
    used = end;
    starts.addAll(scratch, count, expected, lastStart(expected));
  }

  // Other threads may be writing the neighbouring fields, so this writes no byte too many.
  private void putInline(BytesVector values, int count) {
    for (int row = 0; row < count; row++) {
      if (values.lengths[row] > 0) {
        System.arraycopy(
            values.bytes, values.starts[row], bytes, startOf(size + row), values.lengths[row]);
      }
    }
    size += count;
  }

  /** Moves the values from the records into one array, with room for so many in all. */
  private void moveValuesOut(int expected) {
    byte[] records = bytes;
    // Rows that shared a dictionary's value each have their own copy in the records.
    long all = IntStream.range(0, size).mapToLong(this::lengthOf).sum();
    long lastStart = all * Math.max(size, expected) / size;
    bytes =
        new byte
            [Math.toIntExact(
                Growth.towards(Math.min(lastStart * RESERVED_MARGIN, HeldColumns.MAX_BYTES), all)
                    + Long.BYTES)];
    used = 0;
    long[] places = new long[Batch.MAX_ROWS];
    for (int first = 0; first < size; first += places.length) {
      int count = Math.min(places.length, size - first);
      for (int row = 0; row < count; row++) {
        int length = lengthOf(first + row);
        places[row] = used;
        Words.copy(records, startOf(first + row), bytes, used, length);
        used += length;
      }
      starts.addAll(places, count, expected, lastStart);
    }
    inlineStride = 0;
    inlineBytes = 0;
  }

  @Override
  long memoryInRecords() {
    return inlineBytes
        + lengths.memoryInRecords()
        + ids.memoryInRecords()
        + starts.memoryInRecords();
  }

  @Override
  void leaveRecords() {
    if (inlineStride > 0) {
      moveValuesOut(size);
      countPlain();
    }
    List.of(lengths, ids, starts).forEach(PackedLongs::leaveRecords);
  }

  private int startOf(int id) {
    return inlineStride > 0 ? inlineOffset + id * inlineStride : (int) starts.get(id);
  }

  private long lastStart(int expected) {
    return (long) used * expected / Math.max(1, size);
  }

  @Override
  void reserveFor(int expected) {
    long likely = Math.min(HeldColumns.MAX_BYTES, (long) (lastStart(expected) * RESERVED_MARGIN));
    if (inlineStride == 0 && likely > bytes.length) {
      bytes = Arrays.copyOf(bytes, (int) likely);
    }
  }

  @Override
  void widenFor(int expected) {
    starts.widenFor(lastStart(expected));
    // Counters and positions in a log tend to gain a digit as the input goes on.
    leeway = 1;
  }

  // It takes the rows to come to be as long as those so far, so that the array is seldom copied.
  private void reserve(long more, int expected) {
    long needed = used + more + Long.BYTES;
    if (needed > bytes.length) {
      long room =
          size >= expected
              ? Growth.past(needed)
              : Growth.towards(
                  needed
                      * Math.min(
                          1.05 * expected / size, size < Batch.MAX_ROWS ? 4 : Double.MAX_VALUE),
                  needed);
      bytes =
          Arrays.copyOf(
              bytes,
              Math.max(Math.toIntExact(needed), (int) Math.min(room, HeldColumns.MAX_BYTES)));
    }
  }

  @Override
  void clear() {
    // A small dictionary stays, and with it all that its consumers have worked out for its entries.
    if (dictionary == null || dictionary.memory() > KEPT_DICTIONARY_BYTES) {
      dictionary = new HeldDictionary();
    }
    lengths.clear();
    ids.clear();
    starts.clear();
    used = 0;
    size = 0;
    longest = 0;
    memory = 0;
  }

  @Override
  void seal() {
    leeway = 0;
    if (dictionary != null) {
      dictionary.seal();
    }
  }

  @Override
  List<RecordField> fields(long spareBytes) {
    if (dictionary != null) {
      return List.of(ids);
    }
    long inline = (long) longest * size;
    boolean inlines =
        inlineStride > 0
            || (longest > 0
                && longest <= MAX_INLINE
                && inline <= Math.min(spareBytes, used * 3L / 2 + starts.memory()));
    return List.of(lengths, inlines ? new Inline() : starts);
  }

  private final class Inline implements RecordField {
    @Override
    public int width() {
      return longest + leeway;
    }

    @Override
    public void copy(int first, int count, byte[] into, int offset, int stride) {
      for (int row = 0; row < count; row++) {
        Words.copy(
            bytes,
            startOf(first + row),
            into,
            offset + row * stride,
            Math.max(0, (int) lengths.get(first + row)));
      }
    }

    @Override
    public void moveTo(byte[] records, int offset, int stride) {
      bytes = records;
      inlineOffset = offset;
      inlineStride = stride;
      inlineWidth = width();
      starts = new PackedLongs();
      inlineBytes = (long) inlineWidth * size;
      countPlain();
    }
  }

  /** Returns whether it has no dictionary. */
  boolean isPlain() {
    return dictionary == null;
  }

  /** Gives the lengths of some values of a plain column. */
  void gatherLengths(int[] rows, int count, long[] into) {
    lengths.gather(rows, count, into);
  }

  /**
   * Copies each value of a plain column to its offset, and may overwrite the seven bytes after it.
   */
  void scatter(int[] offsets, byte[] into) {
    byte[] from = bytes;
    for (int id = 0; id < size; id++) {
      int length = (int) lengths.get(id);
      if (length > 0 && offsets[id] >= 0) {
        Words.copy(from, (int) starts.get(id), into, offsets[id], length);
      }
    }
  }

  /** Points {@code view} at a value that is not null, in a column that got no dictionary. */
  Slice get(int id, Slice into) {
    return into.set(bytes, startOf(id), (int) lengths.get(id));
  }

  @Override
  Reader reader() {
    Reader plain = new PlainReader();
    CodedReader coded = new CodedReader();
    return (rows, count) ->
        dictionary == null || size == 0
            ? plain.gather(rows, count)
            : coded.gather(dictionary, rows, count);
  }

  private final class PlainReader implements Reader {
    private final BytesVector out = new BytesVector();
    private long[] found = {};

    // Keeps the compiler from dropping reads whose only purpose is to fill the cache.
    @SuppressWarnings("UnusedVariable")
    private int touched;

    @Override
    public Vector gather(int[] rows, int count) {
      found = Longs.ensureCapacity(found, count, 0);
      out.reserve(count).bytes = bytes;
      lengths.gather(rows, count, found);
      narrow(found, rows, count, out.lengths);
      if (inlineStride > 0) {
        for (int row = 0; row < count; row++) {
          out.starts[row] = inlineOffset + Math.max(0, rows[row]) * inlineStride;
        }
      } else {
        starts.gather(rows, count, found);
        for (int row = 0; row < count; row++) {
          out.starts[row] = (int) found[row];
        }
      }
      if (bytes.length > CACHED_BYTES) {
        touched += touch(bytes, out.starts, out.lengths, count);
      }
      return out;
    }
  }

  // In a loop this short, the processor waits for many values at once.
  private static int touch(byte[] bytes, int[] starts, int[] lengths, int count) {
    int sum = 0;
    for (int row = 0; row < count; row++) {
      sum +=
          bytes[starts[row]] + bytes[starts[row] + Math.min(CACHE_LINE, Math.max(0, lengths[row]))];
    }
    return sum;
  }

  // An absent row gets -1, which is the length and the id of a null.
  private static void narrow(long[] values, int[] rows, int count, int[] into) {
    for (int row = 0; row < count; row++) {
      into[row] = (int) values[row] | rows[row] >> 31;
    }
  }

  private final class CodedReader {
    private final DictionaryVector out = new DictionaryVector();
    private long[] found = {};

    Vector gather(HeldDictionary entries, int[] rows, int count) {
      out.use(entries.entries(), entries.size());
      found = Longs.ensureCapacity(found, count, 0);
      ids.gather(rows, count, found);
      narrow(found, rows, count, out.reserve(count).ids);
      return out;
    }
  }

  @Override
  long memory() {
    return memory;
  }

  @Override
  int longest() {
    return longest;
  }

  @Override
  int lengthOf(int id) {
    if (dictionary == null) {
      return Math.max(0, (int) lengths.get(id));
    }
    return ids.get(id) < 0 ? 0 : dictionary.entries().lengths[(int) ids.get(id)];
  }
}
