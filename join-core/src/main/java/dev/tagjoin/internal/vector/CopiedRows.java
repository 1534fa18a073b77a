package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unchanging copy of some neighbouring rows of a batch, for views that outlive the batch. It has
 * few rows, since one view that is kept pins all of them.
 */
public final class CopiedRows implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_ROWS = 64;
  private static final int MAX_BYTES = 1 << 14;

  // The layouts are null if every cell is kept as bytes.
  private final Layout @Nullable [] layouts;
  private final int size;
  // The cells lie column by column. Each is a number, or the start and the length of its bytes.
  private final long[] cells;
  private final boolean[] nulls;
  private final byte[] bytes;

  /**
   * Copies the row at {@code from}, and as many of the rows up to {@code to} as suit one copy.
   *
   * @param columns vectors without a dictionary
   * @param layouts the layout of each vector, which the copy goes on using
   */
  public CopiedRows(Vector[] columns, Layout[] layouts, int from, int to) {
    int count = Math.min(MAX_ROWS, to - from);
    long length = bytesOf(columns, from, count);
    while (length > MAX_BYTES && count > 1) {
      count /= 2;
      length = bytesOf(columns, from, count);
    }
    this.layouts = layouts;
    size = count;
    cells = new long[columns.length * size];
    nulls = new boolean[cells.length];
    bytes = new byte[Math.toIntExact(length + Long.BYTES)];
    for (int column = 0, end = 0; column < columns.length; column++) {
      if (columns[column] instanceof LongVector longs) {
        System.arraycopy(longs.values, from, cells, column * size, size);
        if (longs.mayHaveNulls) {
          System.arraycopy(longs.nulls, from, nulls, column * size, size);
        }
      } else {
        end = copy((BytesVector) columns[column], from, column * size, end);
      }
    }
  }

  /** Copies one row as {@link RowCodec} stores it, with a framed cell for each of its columns. */
  public CopiedRows(Slice stored, int width) {
    layouts = null;
    size = 1;
    cells = new long[width];
    nulls = new boolean[width];
    bytes = new byte[stored.length + Long.BYTES];
    System.arraycopy(stored.bytes, stored.offset, bytes, 0, stored.length);
    Slice view = new Slice();
    for (int column = 0; column < width; column++) {
      nulls[column] = Cells.framed(bytes, view.end(), view) == null;
      cells[column] = (long) view.offset << Integer.SIZE | view.length;
    }
  }

  /** Copies one row, given as its cells. */
  public static CopiedRows of(List<@Nullable Slice> row) {
    ByteBuilder framed = new ByteBuilder();
    row.forEach(cell -> Cells.putFramed(cell, framed));
    return new CopiedRows(framed.viewIn(new Slice()), row.size());
  }

  private static long bytesOf(Vector[] columns, int from, int count) {
    long sum = 0;
    for (Vector column : columns) {
      if (column instanceof BytesVector ranges) {
        for (int row = from; row < from + count; row++) {
          sum += Math.max(0, ranges.lengths[row]);
        }
      }
    }
    return sum;
  }

  private int copy(BytesVector column, int from, int firstCell, int start) {
    int end = start;
    for (int row = 0; row < size; row++) {
      int length = column.lengths[from + row];
      nulls[firstCell + row] = length < 0;
      if (length > 0) {
        Words.copy(column.bytes, column.starts[from + row], bytes, end, length);
        cells[firstCell + row] = (long) end << Integer.SIZE | length;
        end += length;
      }
    }
    return end;
  }

  public int size() {
    return size;
  }

  /** Returns a new view of a cell, or null for a null. Any thread may call it. */
  public @Nullable Slice cell(int row, int column) {
    int index = column * size + row;
    long cell = cells[index];
    if (nulls[index]) {
      return null;
    }
    if (layouts == null || layouts[column] == Layout.BYTES) {
      return new Slice().set(bytes, (int) (cell >>> Integer.SIZE), (int) cell);
    }
    byte[] word = new byte[Long.BYTES];
    Words.putLong(word, 0, cell);
    return new Slice().set(word, 0, LongVector.sizeOfCell(layouts[column], cell));
  }
}
