package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;

/** The least and the greatest of some cells of one type. */
final class Extremes {
  final Slice least = new Slice();
  final Slice greatest = new Slice();
  boolean hasValues;
  boolean hasNaN;

  private final boolean whole;
  private final boolean floating;
  private final ByteBuilder leastBytes = new ByteBuilder();
  private final ByteBuilder greatestBytes = new ByteBuilder();

  Extremes(Field leaf) {
    whole = PlainForm.of(leaf) != PlainForm.SAME;
    floating = !whole && leaf.type().isNumber();
  }

  void add(Slice cell) {
    if (floating && Double.isNaN(Cells.floating(cell))) {
      hasNaN = true;
      return;
    }
    if (!hasValues || compare(cell, least) < 0) {
      keep(cell, leastBytes, least);
    }
    if (!hasValues || compare(cell, greatest) > 0) {
      keep(cell, greatestBytes, greatest);
    }
    hasValues = true;
  }

  private static void keep(Slice cell, ByteBuilder copy, Slice view) {
    copy.clear();
    copy.write(cell);
    copy.viewIn(view);
  }

  int compare(Slice a, Slice b) {
    if (floating) {
      return Double.compare(Cells.floating(a), Cells.floating(b));
    }
    if (!whole) {
      return Words.compare(a.bytes, a.offset, a.length, b.bytes, b.offset, b.length);
    }
    int length = Math.max(a.length, b.length);
    int order = byteOfWhole(a, length - 1) - byteOfWhole(b, length - 1);
    for (int i = length - 2; order == 0 && i >= 0; i--) {
      order = (byteOfWhole(a, i) & 0xFF) - (byteOfWhole(b, i) & 0xFF);
    }
    return order;
  }

  /** Beyond the cell's end, its sign. */
  static int byteOfWhole(Slice cell, int index) {
    return index < cell.length ? cell.bytes[cell.offset + index] : cell.bytes[cell.end() - 1] >> 7;
  }
}
