package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import org.jspecify.annotations.Nullable;

/** Makes a vector of values that come one by one. It copies them. */
public final class VectorBuilder {
  private static final int FIRST_ROWS = 16;
  private static final int SHORT = 2 * Long.BYTES;

  private final LongVector longs;
  private final BytesVector ranges = new BytesVector();
  private final ByteBuilder bytes = new ByteBuilder(0);
  private final Slice view = new Slice();
  private final boolean ofBytes;
  private int capacity;
  private int size;
  private int cellStart;

  public VectorBuilder(Layout layout) {
    longs = new LongVector(layout);
    ofBytes = layout == Layout.BYTES;
  }

  public void add(@Nullable Slice cell) {
    if (cell == null) {
      addNull();
    } else if (ofBytes) {
      addBytes(cell.bytes, cell.offset, cell.length);
    } else {
      addLong(longs.valueOf(cell));
    }
  }

  /** Only for the layout {@link Layout#BYTES}. */
  public void addBytes(byte[] source, int start, int length) {
    int at = bytes.length();
    byte[] target = bytes.reserve(length + SHORT);
    // All short values take one way, so the processor need not guess their lengths.
    if (length <= SHORT && start <= source.length - SHORT) {
      Words.putLong(target, at + Long.BYTES, Words.longAt(source, start + Long.BYTES));
      Words.putLong(target, at, Words.longAt(source, start));
    } else {
      System.arraycopy(source, start, target, at, length);
    }
    bytes.setLength(at + length);
    addRange();
  }

  /** Only for a layout other than {@link Layout#BYTES}. */
  public void addLong(long value) {
    int row = nextRow();
    longs.values[row] = value;
    longs.nulls[row] = false;
  }

  public void addNull() {
    int row = nextRow();
    if (ofBytes) {
      ranges.lengths[row] = BytesVector.NULL;
    } else {
      longs.nulls[row] = true;
      longs.mayHaveNulls = true;
    }
  }

  /**
   * Returns the buffer to append a cell to, before {@link #endCell}. An unfinished one is dropped.
   */
  public ByteBuilder beginCell() {
    bytes.setLength(cellStart);
    return bytes;
  }

  public void endCell() {
    if (ofBytes) {
      addRange();
    } else {
      addLong(longs.valueOf(bytes.viewIn(view)));
    }
  }

  private void addRange() {
    int row = nextRow();
    ranges.starts[row] = cellStart;
    ranges.lengths[row] = bytes.length() - cellStart;
    cellStart = bytes.length();
  }

  private int nextRow() {
    if (size == capacity) {
      grow();
    }
    return size++;
  }

  private void grow() {
    capacity = Math.max(FIRST_ROWS, 2 * size);
    if (ofBytes) {
      ranges.reserve(capacity);
    } else {
      longs.reserve(capacity);
    }
  }

  public int size() {
    return size;
  }

  /** Returns the bytes that the values take. */
  public long memory() {
    return cellStart + (long) size * Long.BYTES;
  }

  /** Drops the rows from this one on. Their bytes stay until {@link #clear}. */
  public void truncate(int rows) {
    size = Math.min(size, rows);
    bytes.setLength(cellStart);
  }

  public void clear() {
    size = 0;
    cellStart = 0;
    bytes.clear();
    longs.mayHaveNulls = false;
  }

  /**
   * Returns the bytes so far as a new object, which further values leave as it is. A dictionary
   * that has grown needs that, since its consumers know it by its identity.
   */
  public BytesVector snapshot() {
    BytesVector values = new BytesVector();
    values.bytes = bytes.array();
    values.starts = ranges.starts;
    values.lengths = ranges.lengths;
    return values;
  }

  /** Returns the values so far, until the next change. */
  public Vector build() {
    ranges.bytes = bytes.array();
    return ofBytes ? ranges : longs;
  }
}
