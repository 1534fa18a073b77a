package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values that each fit a long. */
public final class LongVector extends Vector {
  /** The value of a null is undefined. */
  public long[] values = {};

  /** Defined only if {@link #mayHaveNulls}. */
  public boolean[] nulls = {};

  public boolean mayHaveNulls;

  private final Layout layout;
  private final byte[] shown = new byte[Long.BYTES];

  public LongVector(Layout layout) {
    this.layout = layout;
  }

  /** Makes room for so many rows, and keeps those that it has. */
  public LongVector reserve(int rows) {
    if (rows > values.length) {
      values = Arrays.copyOf(values, rows);
      nulls = Arrays.copyOf(nulls, rows);
    }
    return this;
  }

  @Override
  public Layout layout() {
    return layout;
  }

  @Override
  public boolean isNull(int row) {
    return mayHaveNulls && nulls[row];
  }

  @Override
  public @Nullable Slice cell(int row, Slice view) {
    if (isNull(row)) {
      return null;
    }
    Words.putLong(shown, 0, values[row]);
    return view.set(shown, 0, sizeOfCell(values[row]));
  }

  /** Returns the length of a value's cell, which is that many of its lowest bytes. */
  public int sizeOfCell(long value) {
    return sizeOfCell(layout, value);
  }

  static int sizeOfCell(Layout layout, long value) {
    return layout == Layout.WHOLE
        ? Cells.sizeOfWhole(value)
        : layout == Layout.FLOAT ? Float.BYTES : Double.BYTES;
  }

  /** Returns the value that a cell stands for. */
  public long valueOf(Slice cell) {
    return layout == Layout.WHOLE
        ? Cells.whole(cell)
        : Words.head(cell.bytes, cell.offset, cell.length);
  }

  @Override
  public boolean hasNull(int count) {
    for (int row = 0; mayHaveNulls && row < count; row++) {
      if (nulls[row]) {
        return true;
      }
    }
    return false;
  }
}
