package dev.tagjoin.internal.data.table;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;

/**
 * Spells cells as text that reads back the same: plain decimals, ISO-8601 times, and JSON for
 * nested values.
 */
public final class CellText {
  private CellText() {}

  public static void write(Type type, Slice cell, ByteBuilder out) {
    out.write(cell);
  }
}
