package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.columnar.HeldColumns;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;

/**
 * The rows of one source that a lookup or a bucket holds, as their {@link KeyedColumns}. Once they
 * are complete, threads share them.
 */
public final class ColumnRows {
  private final HeldColumns held;
  private final int firstColumn;
  private final boolean hasWholeKeys;

  /** {@code expected} is about how many rows there will be, or 0. */
  public ColumnRows(KeyedColumns columns, int expected) {
    held = new HeldColumns(columns.layouts(), expected);
    firstColumn = columns.firstColumn();
    hasWholeKeys = columns.layouts().get(KeyedColumns.KEY) != Layout.BYTES;
  }

  /** Returns the columns, which take flattened batches. */
  public HeldColumns held() {
    return held;
  }

  /**
   * Moves each row to a slot, which is its id from then on. It may use up to {@code spareBytes} to
   * make reading faster.
   */
  public void pack(int[] slots, long spareBytes) throws IOException {
    // A probe reads only the result's columns, so those have records of their own.
    held.pack(0, firstColumn, slots, held.pack(firstColumn, held.width(), slots, spareBytes));
  }

  /**
   * Arranges that the room for all rows is reserved when the first have come. Unless the rows will
   * be packed, the result's columns of a wide row then lie side by side.
   */
  public void planRoom(boolean willBePacked, HeldColumns.Budget budget) {
    held.planRoom(willBePacked ? held.width() : firstColumn, budget);
  }

  /** The rows for one thread. */
  public final class View implements RowStore {
    private final HeldColumns.Reader reader = held.new Reader();
    private final ByteBuilder key = new ByteBuilder();

    @Override
    public Slice key(int id, Slice view) {
      if (!hasWholeKeys) {
        return held.bytesAt(KeyedColumns.KEY, id, view);
      }
      key.clear();
      if (held.isNull(KeyedColumns.KEY, id)) {
        KeyCodec.putNull(key);
      } else {
        KeyCodec.putWhole(key, held.longAt(KeyedColumns.KEY, id));
      }
      return key.viewIn(view);
    }

    @Override
    public Vector keys(int first, int count) {
      return reader.range(KeyedColumns.KEY, first, count);
    }

    @Override
    public Envelope open(int id, int lane, Envelope into) {
      held.bytesAt(KeyedColumns.ORDER, id, into.order);
      held.bytesAt(KeyedColumns.END, id, into.end);
      into.place = held.longAt(KeyedColumns.PLACE, id);
      into.share = share(id);
      return into.endAtPoint();
    }

    @Override
    public int share(int id) {
      return (int) held.longAt(KeyedColumns.SHARE, id);
    }

    @Override
    public void gather(int[] ids, int count, Vector[] into, int first) {
      for (int column = firstColumn; column < held.width(); column++) {
        into[first + column - firstColumn] = reader.gather(column, ids, count);
      }
    }

    @Override
    public long largestRow() {
      return held.largestRow(firstColumn);
    }

    @Override
    public long sizeOf(int id) {
      return held.sizeOf(id, firstColumn);
    }
  }
}
