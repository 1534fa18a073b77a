package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.function.Supplier;

/**
 * Reads a column whose pages do not fit in memory beside those of the others. It decodes the wanted
 * rows of a group into a scratch file, lets the pages go, and reads the file in small pieces.
 */
final class SpilledReader implements ColumnReader {
  private static final int WRITE_BYTES = 1 << 16;

  private final Supplier<ColumnReader> pages;
  private final Spills spills;
  private final FileChannel scratch;
  private final VectorBuilder values;
  private final FileCursor in;
  private final ByteBuilder spare = new ByteBuilder(0);
  private final Slice view = new Slice();
  private final int bufferSize;
  private int longestCell;

  /** The reader appends to {@code scratch}, which other columns share, and is opened only once. */
  SpilledReader(
      Supplier<ColumnReader> pages,
      Layout layout,
      Spills spills,
      FileChannel scratch,
      int bufferSize) {
    this.pages = pages;
    this.spills = spills;
    this.scratch = scratch;
    this.bufferSize = bufferSize;
    values = new VectorBuilder(layout);
    in = new FileCursor(this::fetch, Long.MAX_VALUE, bufferSize);
  }

  @Override
  public void open(RowGroup group, long from, long to) throws IOException {
    ColumnReader column = pages.get();
    column.open(group, from, to);
    in.seek(scratch.position());
    ByteBuilder cells = new ByteBuilder();
    for (long left = to - from; left > 0; ) {
      int count = (int) Math.min(left, column.ready());
      Vector vector = column.read(count);
      for (int row = 0; row < count; row++) {
        int start = cells.length();
        Cells.putFramed(vector.cell(row, view), cells);
        longestCell = Math.max(longestCell, cells.length() - start);
        if (cells.length() >= WRITE_BYTES) {
          flush(cells);
        }
      }
      left -= count;
    }
    flush(cells);
    view.set(new Slice());
    in.readAheadUpTo(scratch.position());
  }

  // A full disk is no fault of the input, so it is unchecked, like a fault of the store.
  private void flush(ByteBuilder cells) {
    try {
      spills.write(scratch, ByteBuffer.wrap(cells.array(), 0, cells.length()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cells.clear();
  }

  private void fetch(long position, byte[] bytes, int offset, int length) {
    ByteBuffer into = ByteBuffer.wrap(bytes, offset, length);
    try {
      while (into.hasRemaining()) {
        if (scratch.read(into, position + into.position() - offset) < 0) {
          throw new EOFException("A scratch file was cut short.");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public int ready() {
    return Math.max(1, bufferSize / longestCell);
  }

  @Override
  public Vector read(int count) throws IOException {
    values.clear();
    for (int row = 0; row < count; row++) {
      int frame = (int) in.readVarint();
      values.add(frame == 0 ? null : in.read(frame - 1, spare, view));
    }
    return values.build();
  }
}
