package dev.tagjoin.internal.value;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Varints;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A copy of a row of framed cells, which finds a cell only when it is asked for. */
public final class FramedRow implements Serializable {
  private static final long serialVersionUID = 1;

  /** Walking to one of so many first cells costs less than an index of all. */
  private static final int NEAR_CELLS = 6;

  private final byte[] bytes;
  private final int width;
  private transient volatile int @Nullable [] starts;

  public FramedRow(Slice row, int width) {
    bytes = row.copy();
    this.width = width;
  }

  /** Null for a null. */
  public @Nullable Slice cell(int index) {
    return Cells.framed(
        bytes, index < NEAR_CELLS ? skip(bytes, 0, index) : starts()[index], new Slice());
  }

  public Slice all() {
    return Slice.of(bytes);
  }

  private int[] starts() {
    int[] known = starts;
    if (known == null) {
      known = new int[width];
      for (int index = 1; index < width; index++) {
        known[index] = skip(bytes, known[index - 1], 1);
      }
      starts = known;
    }
    return known;
  }

  /** Points {@code view} at a cell of a row that is not copied; null for a null. */
  public static @Nullable Slice cell(Slice row, int index, Slice view) {
    return Cells.framed(row.bytes, skip(row.bytes, row.offset, index), view);
  }

  private static int skip(byte[] bytes, int from, int cells) {
    int at = from;
    for (int left = cells; left > 0; left--) {
      int head = Varints.read(bytes, at);
      at += Varints.size(head) + Math.max(0, head - 1);
    }
    return at;
  }
}
