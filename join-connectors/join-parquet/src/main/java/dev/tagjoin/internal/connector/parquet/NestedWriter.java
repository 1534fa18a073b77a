package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a list, map or struct apart into the levels and values of its leaves. */
final class NestedWriter {
  /** The entries that all leaves together gather before they hand them on. */
  private static final int GATHERED = 1 << 10;

  private static final int LEAST_GATHERED = 16;

  private final Field column;
  private final Entries[] leaves;
  private final @Nullable Slice forNull;
  private final Slice view = new Slice();

  /**
   * Starts a column.
   *
   * @param writers the file's, by the numbers of their leaves
   * @param forNull the cell that is written in place of a null, if any
   */
  NestedWriter(Field column, List<LeafWriter> writers, byte @Nullable [] forNull) {
    this.forNull = forNull == null ? null : Slice.of(forNull);
    this.column = column;
    int capacity = Math.max(LEAST_GATHERED, GATHERED / column.leafCount());
    leaves =
        writers.subList(column.firstLeaf(), column.endLeaf()).stream()
            .map(writer -> new Entries(writer, capacity))
            .toArray(Entries[]::new);
  }

  void add(Vector cells, int count) throws IOException {
    long bytes = 0;
    for (int row = 0; row < count; row++) {
      Slice cell = cells.cell(row, view);
      bytes += cell == null ? 0 : cell.length;
      shred(column, cell == null ? forNull : cell, 0);
      if (bytes >= Batch.FULL_BYTES || row == count - 1) {
        for (Entries leaf : leaves) {
          leaf.flush();
          leaf.writer.endRows();
        }
        bytes = 0;
      }
    }
  }

  private void shred(Field field, @Nullable Slice cell, int repetition) throws IOException {
    int first = field.firstLeaf() - column.firstLeaf();
    if (cell != null && field.isLeaf()) {
      leaves[first].add(repetition, field.defined(), cell);
    } else if (cell == null || cell.length == 0) {
      if (cell == null) {
        leaves[first].writer.requireNullable(field);
      }
      for (int leaf = first; leaf < first + field.leafCount(); leaf++) {
        leaves[leaf].add(repetition, field.defined() - (cell == null ? 1 : 0), null);
      }
    } else {
      byte[] bytes = cell.bytes;
      int end = cell.end();
      for (int at = cell.offset, level = repetition; at < end; level = field.repeats()) {
        for (int child = 0; child < field.children().size(); child++) {
          Slice part = Cells.framed(bytes, at, view);
          at = view.end();
          shred(field.children().get(child), part, level);
        }
      }
    }
  }

  /** Gathers a leaf's values, nulls and empty lists, so that its writer can take many at once. */
  private static final class Entries {
    final LeafWriter writer;
    private final int[] repetitions;
    private final int[] definitions;
    private final VectorBuilder values;
    private int count;

    Entries(LeafWriter writer, int capacity) {
      this.writer = writer;
      repetitions = new int[capacity];
      definitions = new int[capacity];
      values = new VectorBuilder(writer.layout());
    }

    void add(int repetition, int definition, @Nullable Slice value) throws IOException {
      repetitions[count] = repetition;
      definitions[count] = definition;
      if (value != null) {
        values.add(value);
      }
      if (++count == repetitions.length) {
        flush();
      }
    }

    void flush() throws IOException {
      writer.addNested(repetitions, definitions, count, values.build(), values.size());
      values.clear();
      count = 0;
    }
  }
}
