package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.List;

/** Puts a list, map or struct together from the levels and values of its leaves. */
final class NestedReader implements ColumnReader {
  private static final int BYTES_AHEAD = 1 << 16;

  private final Field column;
  private final Cursor[] leaves;
  private final int batchSize;
  private final BytesVector vector = new BytesVector();
  private final ByteBuilder cells = new ByteBuilder();
  private final Slice view = new Slice();
  private long leftInGroup;
  private int assembled;
  private int nextCell;

  NestedReader(Field column, List<LeafReader> leaves, int batchSize) {
    this.column = column;
    this.leaves = leaves.stream().map(Cursor::new).toArray(Cursor[]::new);
    this.batchSize = batchSize;
  }

  @Override
  public void open(RowGroup group, long from, long to) throws IOException {
    for (Cursor leaf : leaves) {
      leaf.reader.open(group, 0, group.rows());
      leaf.at = leaf.count;
    }
    for (long unwanted = from; unwanted > 0; unwanted--) {
      for (Cursor leaf : leaves) {
        do {
          leaf.advance();
        } while (leaf.repetition() > 0);
      }
    }
    leftInGroup = group.rows() - from;
    assembled = 0;
  }

  @Override
  public int ready() throws IOException {
    if (assembled == 0) {
      cells.clear();
      nextCell = 0;
      while (leftInGroup > 0 && assembled < batchSize && cells.length() < BYTES_AHEAD) {
        assemble(column);
        assembled++;
        leftInGroup--;
      }
      for (Cursor leaf : leaves) {
        checkState(leftInGroup > 0 || !leaf.fill(), "a column has too many values");
      }
      vector.bytes = cells.array();
    }
    return assembled;
  }

  @Override
  public Vector read(int count) {
    vector.reserve(count);
    for (int i = 0; i < count; i++) {
      boolean isNull = Cells.framed(vector.bytes, nextCell, view) == null;
      vector.starts[i] = view.offset;
      vector.lengths[i] = isNull ? BytesVector.NULL : view.length;
      nextCell = view.end();
    }
    assembled -= count;
    return vector;
  }

  private void assemble(Field field) throws IOException {
    Cursor first = leaves[field.firstLeaf() - column.firstLeaf()];
    int definition = first.definition();
    if (field.isLeaf()) {
      Cells.putFramed(first.values.cell(first.at++, view), cells);
      return;
    }
    boolean struct = field.type().kind() == Type.Kind.STRUCT;
    if (definition < field.defined() + (struct ? 0 : 1)) {
      cells.write(definition < field.defined() ? 0 : 1);
      for (int leaf = field.firstLeaf(); leaf < field.endLeaf(); leaf++) {
        leaves[leaf - column.firstLeaf()].advance();
      }
      return;
    }
    int frame = Cells.begin(cells);
    do {
      for (int child = 0; child < field.children().size(); child++) {
        assemble(field.children().get(child));
      }
    } while (!struct && first.repetition() == field.repeats());
    Cells.end(frame, cells);
  }

  /** A place in a leaf's values. */
  private static final class Cursor {
    final LeafReader reader;
    Vector values = new BytesVector();
    int at;
    int count;

    Cursor(LeafReader reader) {
      this.reader = reader;
    }

    boolean fill() throws IOException {
      if (at == count && reader.hasMore()) {
        count = reader.ready();
        values = reader.read(count);
        at = 0;
      }
      return at < count;
    }

    int repetition() throws IOException {
      return fill() ? reader.repetitions[at] : 0;
    }

    int definition() throws IOException {
      checkState(fill(), "a column has too few values");
      return reader.definitions[at];
    }

    void advance() throws IOException {
      checkState(fill(), "a column has too few values");
      at++;
    }
  }
}
