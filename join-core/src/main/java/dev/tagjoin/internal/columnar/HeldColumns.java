package dev.tagjoin.internal.columnar;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows in memory, column by column. A row's id is the number of rows that came before it. Threads
 * may add rows side by side, and share them while none adds.
 */
public final class HeldColumns {
  /** Limits the rows' bytes, since a column is one array. */
  public static final long MAX_BYTES = 15L << 27;

  private static final int BATCH_BYTES = 4 * Batch.FULL_BYTES;

  private final HeldColumn[] columns;
  private final int expected;
  private final Lock entrance = new ReentrantLock();
  private final Lock[] locks;
  private final AtomicInteger size = new AtomicInteger();
  private @Nullable Reservation reservation;
  private long unusedInRecords;

  /**
   * The memory that rows may take.
   *
   * @param reservedBytes the most that is reserved on the evidence of the first rows
   * @param mostBytes the size at which the caller stops adding
   */
  public record Budget(long reservedBytes, long mostBytes) {}

  /** Takes batches, and may fail with a further kind of exception. */
  public interface Target<E extends Exception> {
    void take(Batch batch) throws IOException, E;
  }

  /** {@code expected} is about how many rows there will be, or 0. */
  public HeldColumns(List<Layout> layouts, int expected) {
    this.expected = expected;
    columns = layouts.stream().map(HeldColumn::of).toArray(HeldColumn[]::new);
    locks = Stream.generate(ReentrantLock::new).limit(columns.length).toArray(Lock[]::new);
  }

  /**
   * Leaves the growth to a {@link Reservation}. It must be called before the first row, and the
   * rows cannot be {@linkplain #clear cleared}.
   *
   * @param firstTogether the first of the columns that may lie in records, or the width if none may
   */
  public void planRoom(int firstTogether, Budget budget) {
    List<HeldColumn> all = List.of(columns);
    reservation = new Reservation(all, all.subList(firstTogether, all.size()), expected, budget);
  }

  /**
   * Copies a batch's first columns, from any thread. Each thread takes the next column's lock
   * before it gives up the last, so threads copy different columns at once and never overtake each
   * other.
   */
  public void add(Batch batch) {
    Lock held = entrance;
    held.lock();
    try {
      int reserved = admit(batch.size);
      for (int column = 0; column < columns.length; column++) {
        locks[column].lock();
        held.unlock();
        held = locks[column];
        columns[column].addAll(batch.columns[column], batch.size, reserved);
      }
    } finally {
      held.unlock();
    }
    size.addAndGet(batch.size);
  }

  /** Returns for how many rows in all a column that must grow should make room, or 0. */
  @SuppressWarnings("LockNotBeforeTry") // Nothing is done while a column's lock is held.
  private int admit(int count) {
    if (reservation == null) {
      return expected;
    }
    if (reservation.lacksRoom(count)) {
      // Passing each lock in turn waits for the threads ahead, and no thread can follow.
      for (Lock lock : locks) {
        lock.lock();
        lock.unlock();
      }
      reservation.makeRoom(count);
    }
    return reservation.admit(count);
  }

  /** Drops rows that were not packed, and keeps their arrays for the next. */
  public void clear() {
    for (HeldColumn column : columns) {
      column.clear();
    }
    size.set(0);
  }

  /** Ends the adding for good. */
  public void seal() {
    Arrays.stream(columns).forEach(HeldColumn::seal);
  }

  /**
   * Counts the places in the records that fields have outgrown as memory, or frees them if they
   * take more than {@code spareBytes}. It is for sealed rows that have not been packed.
   */
  public void settleRecords(long spareBytes) {
    unusedInRecords = reservation == null ? 0 : reservation.shedUnused(spareBytes);
  }

  /**
   * Puts some neighbouring columns of each row side by side in one record, at that row's slot. It
   * may use up to {@code spareBytes} to make reading faster, and returns how many of those are
   * left.
   */
  public long pack(int from, int to, int[] slots, long spareBytes) throws IOException {
    long spare = spareBytes;
    List<RecordField> fields = new ArrayList<>();
    for (int column = from; column < to; column++) {
      for (RecordField field : columns[column].fields(spare)) {
        fields.add(field);
        spare -= (long) field.width() * slots.length;
      }
    }
    RecordField.pack(fields, slots);
    unusedInRecords = 0;
    return spare;
  }

  HeldColumn column(int index) {
    return columns[index];
  }

  public int width() {
    return columns.length;
  }

  /** Returns about how many rows there will be, or 0. */
  public int expected() {
    return expected;
  }

  public int size() {
    return size.get();
  }

  /** Returns the bytes that the rows take. While rows are being added, it may lag. */
  public long memory() {
    long sum = unusedInRecords;
    for (HeldColumn column : columns) {
      sum += column.memory();
    }
    return sum;
  }

  /** Returns the bytes that the rows would take if no two shared a value. */
  public long unsharedMemory() {
    long sum = unusedInRecords;
    for (HeldColumn column : columns) {
      sum +=
          Math.max(
              column.memory(),
              column instanceof HeldBytes
                  ? IntStream.range(0, size())
                      .mapToLong(id -> column.lengthOf(id) + Integer.BYTES)
                      .sum()
                  : 0);
    }
    return sum;
  }

  /** Bounds the bytes that any row has outside its numbers, from one column on. */
  public long largestRow(int firstColumn) {
    long sum = 0;
    for (int column = firstColumn; column < columns.length; column++) {
      sum += columns[column].longest();
    }
    return sum;
  }

  /** Returns the bytes that a row has outside its numbers, from one column on. */
  public long sizeOf(int id, int firstColumn) {
    long sum = 0;
    for (int column = firstColumn; column < columns.length; column++) {
      sum += columns[column].lengthOf(id);
    }
    return sum;
  }

  /** Returns whether a column of numbers has a null in a row. */
  public boolean isNull(int column, int id) {
    return ((HeldLongs) columns[column]).isNull(id);
  }

  public long longAt(int column, int id) {
    return ((HeldLongs) columns[column]).get(id);
  }

  /** Points {@code view} at a value that is not null, in a column that got no dictionary. */
  public Slice bytesAt(int column, int id, Slice view) {
    return ((HeldBytes) columns[column]).get(id, view);
  }

  /** Reads the rows in one thread. A vector holds until the next call for its column. */
  public final class Reader {
    private final HeldColumn.Reader[] readers =
        Arrays.stream(columns).map(HeldColumn::reader).toArray(HeldColumn.Reader[]::new);

    private final int[] range = new int[Batch.MAX_ROWS];
    private final Batch batch = new Batch(columns.length);

    /** Picks a column's values by their ids. {@link Gather#ABSENT} gives a null. */
    public Vector gather(int column, int[] ids, int count) {
      return readers[column].gather(ids, count);
    }

    /** Returns a column's values in some neighbouring rows. */
    public Vector range(int column, int first, int count) {
      return gather(column, range(first, count), count);
    }

    private int[] range(int first, int count) {
      for (int index = 0; index < count; index++) {
        range[index] = first + index;
      }
      return range;
    }

    /** Picks whole rows by their ids. */
    public Batch gather(int[] ids, int count) {
      for (int column = 0; column < readers.length; column++) {
        batch.columns[column] = readers[column].gather(ids, count);
      }
      batch.size = count;
      return batch;
    }

    /** Hands over all rows in their order, in batches that stay small when they are copied. */
    public <E extends Exception> void forEach(Target<E> target) throws IOException, E {
      int step =
          (int)
              Longs.constrainToRange(BATCH_BYTES / (largestRow(0) + 1), 1, Batch.rowsFor(width()));
      for (int first = 0; first < size(); first += step) {
        int count = Math.min(step, size() - first);
        target.take(gather(range(first, count), count));
      }
    }
  }
}
