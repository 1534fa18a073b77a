package dev.tagjoin.internal.connector.orc;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the cells of structs, unions, lists and maps together from the columns of their parts. */
final class NestedDecoder implements ColumnReader {
  private final Part[] parts;
  private final @Nullable IntegerRuns lengths;
  private final @Nullable ByteRuns tags;
  private final VectorBuilder out = new VectorBuilder(Layout.BYTES);
  private int[] heads = {};

  /** A list or a map has {@code lengths}, a union has {@code tags}, and a struct has neither. */
  NestedDecoder(List<ColumnReader> parts, @Nullable IntegerRuns lengths, @Nullable ByteRuns tags) {
    this.parts = parts.stream().map(Part::new).toArray(Part[]::new);
    this.lengths = lengths;
    this.tags = tags;
  }

  @Override
  public Vector read(int count) throws IOException {
    heads = Ints.ensureCapacity(heads, count, 0);
    long entries = 0;
    for (int row = 0; row < count; row++) {
      if (tags != null) {
        heads[row] = tags.nextByte();
        parts[heads[row]].expected++;
      } else {
        heads[row] = lengths == null ? 1 : OrcStream.toCount(lengths.next());
        entries += heads[row];
      }
    }
    for (Part part : parts) {
      part.expected += entries;
    }
    out.clear();
    for (int row = 0; row < count; row++) {
      ByteBuilder cell = out.beginCell();
      for (int left = tags == null ? heads[row] : 1; left > 0; left--) {
        for (int index = 0; index < parts.length; index++) {
          Cells.putFramed(tags == null || heads[row] == index ? parts[index].next() : null, cell);
        }
      }
      out.endCell();
    }
    return out.build();
  }

  /** Reads a part's values a batch at a time, and none beyond those that are expected. */
  private static final class Part {
    private final ColumnReader reader;
    private final Slice view = new Slice();
    private Vector values = new BytesVector();
    private long expected;
    private int size;
    private int used;

    Part(ColumnReader reader) {
      this.reader = reader;
    }

    @Nullable Slice next() throws IOException {
      if (used == size) {
        size = (int) Math.min(expected, Batch.MAX_ROWS);
        expected -= size;
        values = reader.read(size);
        used = 0;
      }
      return values.cell(used++, view);
    }
  }
}
