package dev.tagjoin.internal.base.rows;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Varints;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a chain's inputs so far as one run of bytes, which is never empty: each after its
 * length plus one, or 0.
 */
public final class CarriedRow {
  private final Link link;
  private final ByteBuilder packed = new ByteBuilder();
  private final Slice[] views;
  private final @Nullable Slice[] rows;

  /** {@code width} is the length of the arrays that {@link #unpack} gives. */
  public CarriedRow(Link link, int width) {
    this.link = link;
    views = new Slice[link.inputs()];
    Arrays.setAll(views, input -> new Slice());
    rows = new Slice[width];
  }

  /** Points {@code view} at what is still needed of the rows, until the next call. */
  public Slice pack(@Nullable Slice[] soFar, Slice view) {
    return pack(soFar, true, view);
  }

  /** The same, where {@code lean} says whether dropping the rest is worth its time. */
  public Slice pack(@Nullable Slice[] soFar, boolean lean, Slice view) {
    packed.clear();
    for (int input = 0; input < views.length; input++) {
      Slice row = soFar[input];
      if (row == null) {
        packed.write(0);
      } else {
        Slice needed = lean ? link.stillNeeded(input, row) : row;
        packed.writeVarint(needed.length + 1);
        packed.write(needed);
      }
    }
    return packed.viewIn(view);
  }

  /** Views of the rows, until the next call. All are absent if {@code row} is. */
  public @Nullable Slice[] unpack(@Nullable Slice row) {
    if (row == null) {
      Arrays.fill(rows, null);
      return rows;
    }
    int at = row.offset;
    for (int input = 0; input < views.length; input++) {
      int head = Varints.read(row.bytes, at);
      at = views[input].set(row.bytes, at + Varints.size(head), Math.max(0, head - 1)).end();
      rows[input] = head == 0 ? null : views[input];
    }
    return rows;
  }
}
