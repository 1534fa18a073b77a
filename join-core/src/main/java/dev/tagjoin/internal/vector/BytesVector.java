package dev.tagjoin.internal.vector;

import dev.tagjoin.internal.bytes.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cells as ranges of one array, which usually belongs to someone else. Ranges may overlap. */
public final class BytesVector extends Vector {
  /** Stands for the length of a null. */
  public static final int NULL = -1;

  public byte[] bytes = {};
  public int[] starts = {};
  public int[] lengths = {};

  /** Makes room for so many rows, and keeps those that it has. */
  public BytesVector reserve(int rows) {
    if (rows > starts.length) {
      starts = Arrays.copyOf(starts, rows);
      lengths = Arrays.copyOf(lengths, rows);
    }
    return this;
  }

  /** Points {@code view} at a cell that is not null. */
  public Slice view(int row, Slice view) {
    return view.set(bytes, starts[row], lengths[row]);
  }

  @Override
  public Layout layout() {
    return Layout.BYTES;
  }

  @Override
  public boolean isNull(int row) {
    return lengths[row] < 0;
  }

  @Override
  public @Nullable Slice cell(int row, Slice view) {
    return lengths[row] < 0 ? null : view.set(bytes, starts[row], lengths[row]);
  }

  @Override
  public boolean hasNull(int count) {
    return hasNegative(lengths, count);
  }
}
