package dev.tagjoin.internal.data.join;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.data.text.CellStyle;
import java.io.Serializable;
import java.util.List;

/**
 * What a table's row is cut down to before the shuffle: runs of columns, already in the output's
 * form, so that a reducer only puts them side by side. Each but the last starts with its length.
 */
record Pieces(List<List<Integer>> columns, CellStyle style) implements Serializable {

  /** Points {@code view} at one of the {@code count} pieces of a row. */
  static Slice get(Slice row, int index, int count, Slice view) {
    int at = row.offset;
    for (int piece = 0; piece < count - 1; piece++) {
      at = view.setCounted(row.bytes, at);
      if (piece == index) {
        return view;
      }
    }
    return view.set(row.bytes, at, row.end() - at);
  }
}
