package dev.tagjoin.internal.buildside;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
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

/**
 * One source's rows in a lookup. They are added column by column, and then packed into records.
 * Once they are complete, threads share them.
 */
public final class ColumnRows {
  /** Limits the rows' bytes, since a column is one array. */
  public static final long MAX_BYTES = 15L << 27;

  // What comes before the result's columns. A search has all four, and any other join only a key.
  private static final int KEY = 0;
  private static final int ORDER = 1;
  private static final int END = 2;
  private static final int PLACE = 3;

  private final RowType stored;
  private final int firstColumn;
  private final LookupColumn[] columns;
  private final int expected;
  private final Lock[] locks;
  private final AtomicInteger size = new AtomicInteger();

  /** {@code expected} is about how many rows there will be, or 0. */
  public ColumnRows(Layout keys, boolean searched, RowType type, int expected) {
    this.expected = expected;
    List<Layout> head =
        searched ? List.of(keys, Layout.BYTES, Layout.BYTES, Layout.WHOLE) : List.of(keys);
    firstColumn = head.size();
    stored = RowType.of(Stream.concat(head.stream(), type.layouts().stream()).toList());
    columns = stored.layouts().stream().map(LookupColumn::of).toArray(LookupColumn[]::new);
    locks = Stream.generate(ReentrantLock::new).limit(columns.length).toArray(Lock[]::new);
  }

  /** Returns the columns of {@link #add} and {@link View#gatherStored}. */
  public RowType storedType() {
    return stored;
  }

  /** Returns a batch in the stored columns. {@code places} tell the rows' order in the input. */
  public static Batch toStored(KeyedBatch batch, boolean searched, Vector places) {
    Batch all = new Batch((searched ? PLACE : KEY) + 1 + batch.rows.columns.length);
    all.columns[KEY] = batch.keys;
    if (searched) {
      BytesVector empty =
          new BytesVector().reserve(batch.order == null || batch.end == null ? batch.size() : 0);
      all.columns[ORDER] = requireNonNullElse(batch.order, empty);
      all.columns[END] = requireNonNullElse(batch.end, empty);
      all.columns[PLACE] = places;
    }
    System.arraycopy(
        batch.rows.columns,
        0,
        all.columns,
        all.columns.length - batch.rows.columns.length,
        batch.rows.columns.length);
    all.size = batch.size();
    return all;
  }

  /**
   * Adds rows from any thread. Each takes the next column's lock before it gives up the last, so
   * threads copy different columns at once and never overtake each other.
   */
  public void add(Batch batch) {
    int column = 0;
    locks[0].lock();
    try {
      columns[0].addAll(batch.columns[0], batch.size, expected);
      while (column + 1 < columns.length) {
        locks[column + 1].lock();
        locks[column++].unlock();
        columns[column].addAll(batch.columns[column], batch.size, expected);
      }
    } finally {
      locks[column].unlock();
    }
    size.addAndGet(batch.size);
  }

  /** Ends the adding. */
  public void seal() {
    Arrays.stream(columns).forEach(LookupColumn::seal);
  }

  /**
   * Moves each row to a slot, which is its id from then on. It may take so many more bytes to make
   * reading faster.
   */
  public void pack(int[] slots, long spareBytes) throws IOException {
    long spare = spareBytes;
    // A probe reads only the result's columns, so those have records of their own.
    for (List<LookupColumn> group :
        List.of(
            Arrays.asList(columns).subList(firstColumn, columns.length),
            Arrays.asList(columns).subList(0, firstColumn))) {
      List<RecordField> fields = new ArrayList<>();
      for (LookupColumn column : group) {
        for (RecordField field : column.fields(spare)) {
          fields.add(field);
          spare -= (long) field.width() * slots.length;
        }
      }
      RecordField.pack(fields, slots);
    }
  }

  public int size() {
    return size.get();
  }

  /** While rows are being added, it may lag. */
  public long memory() {
    long sum = 0;
    for (LookupColumn column : columns) {
      sum += column.memory();
    }
    return sum;
  }

  /** Returns the bytes that the rows would take if no two shared a value, as after shipping. */
  public long unsharedMemory() {
    long sum = 0;
    for (LookupColumn column : columns) {
      sum +=
          Math.max(
              column.memory(),
              column instanceof LookupBytes
                  ? IntStream.range(0, size())
                      .mapToLong(id -> column.lengthOf(id) + Integer.BYTES)
                      .sum()
                  : 0);
    }
    return sum;
  }

  /** The rows for one thread. */
  public final class View implements RowStore {
    private final LookupColumn.Reader[] readers =
        Arrays.stream(columns).map(LookupColumn::reader).toArray(LookupColumn.Reader[]::new);
    private final long largest =
        Arrays.stream(columns).skip(firstColumn).mapToLong(LookupColumn::longest).sum();
    private final ByteBuilder key = new ByteBuilder();
    private final int[] range = new int[Batch.MAX_ROWS];

    @Override
    public Slice key(int id, Slice view) {
      if (columns[KEY] instanceof LookupLongs wholes) {
        key.clear();
        if (wholes.isNull(id)) {
          KeyCodec.putNull(key);
        } else {
          KeyCodec.putWhole(key, wholes.get(id));
        }
        return key.viewIn(view);
      }
      return ((LookupBytes) columns[KEY]).get(id, view);
    }

    @Override
    public Vector keys(int first, int count) {
      return readers[KEY].gather(range(first, count), count);
    }

    private int[] range(int first, int count) {
      for (int index = 0; index < count; index++) {
        range[index] = first + index;
      }
      return range;
    }

    /** Returns some neighbouring rows with all their stored columns. */
    public Batch gatherStored(int first, int count) {
      Batch batch = new Batch(columns.length);
      int[] ids = range(first, count);
      Arrays.setAll(batch.columns, column -> readers[column].gather(ids, count));
      batch.size = count;
      return batch;
    }

    @Override
    public Envelope open(int id, int lane, Envelope into) {
      ((LookupBytes) columns[ORDER]).get(id, into.order);
      ((LookupBytes) columns[END]).get(id, into.end);
      into.place = ((LookupLongs) columns[PLACE]).get(id);
      into.share = Envelope.SOLE;
      return into.endAtPoint();
    }

    @Override
    public void gather(int[] ids, int count, Vector[] into, int first) {
      for (int column = firstColumn; column < readers.length; column++) {
        into[first + column - firstColumn] = readers[column].gather(ids, count);
      }
    }

    @Override
    public long largestRow() {
      return largest;
    }

    @Override
    public long sizeOf(int id) {
      long sum = 0;
      for (int column = firstColumn; column < columns.length; column++) {
        sum += columns[column].lengthOf(id);
      }
      return sum;
    }
  }
}
