package dev.tagjoin.internal.format.csv;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.format.text.CellStyle;
import dev.tagjoin.internal.scan.RowEncoding;
import dev.tagjoin.internal.types.CellText;
import dev.tagjoin.internal.types.Type;
import org.jspecify.annotations.Nullable;

/** Rows as delimited text. Each task has its own copy. */
final class CsvCells implements RowEncoding {
  private static final long serialVersionUID = 1;

  final CellStyle style;
  private transient @Nullable ByteBuilder spelled;
  private transient @Nullable Slice view;

  CsvCells(CellStyle style) {
    this.style = style;
  }

  @Override
  public void append(Type type, @Nullable Slice cell, ByteBuilder out) {
    if (cell == null) {
      return;
    }
    if (type.isText()) {
      style.writeCell(cell, out);
      return;
    }
    if (spelled == null || view == null) {
      spelled = new ByteBuilder();
      view = new Slice();
    }
    spelled.clear();
    CellText.write(type, cell, spelled);
    style.writeCell(spelled.viewIn(view), out);
  }

  @Override
  public void separate(ByteBuilder out) {
    style.separate(out);
  }
}
