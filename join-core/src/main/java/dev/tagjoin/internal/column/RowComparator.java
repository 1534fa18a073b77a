package dev.tagjoin.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;

/** Carries out a {@link ComparisonPlan}, for one task. */
final class RowComparator {
  private final ComparisonPlan comparison;
  private final int[] leftPresences;
  private final int rightPresence;
  private final KeyHashes keys;
  private final ColumnComparator[] columns;
  private final byte[][] names;
  private final Changes changes;
  private final int[] paired = new int[Batch.MAX_ROWS];
  private final int[] differing = new int[Batch.MAX_ROWS];
  // For each row, the pairs of columns that differ.
  private final BitSet[] differences = new BitSet[Batch.MAX_ROWS];
  private final boolean[] agrees = new boolean[Batch.MAX_ROWS];
  private final Selection selection = new Selection();
  private final VectorBuilder changed = new VectorBuilder(Layout.BYTES);
  private final Batch out;

  /** Takes batches that have these vectors, and adds {@link ComparisonPlan#CHANGED} to them. */
  RowComparator(ComparisonPlan comparison, List<Carried> vectors, Changes changes) {
    this.changes = changes;
    ToIntFunction<Carried> places = Projection.placesIn(vectors);
    this.comparison = comparison;
    leftPresences = comparison.left().stream().mapToInt(places).toArray();
    rightPresence = places.applyAsInt(comparison.right());
    keys =
        new KeyHashes(comparison.key().stream().map(side -> new SideValues(side, places)).toList());
    columns = new ColumnComparator[comparison.pairs().size()];
    for (int index = 0; index < columns.length; index++) {
      ComparisonPlan.Pair pair = comparison.pairs().get(index);
      columns[index] = new ColumnComparator(pair, keys, places, changes.column(index, pair.name()));
    }
    names =
        comparison.pairs().stream().map(pair -> pair.name().getBytes(UTF_8)).toArray(byte[][]::new);
    Arrays.setAll(differences, row -> new BitSet(0));
    out = new Batch(vectors.size() + 1);
  }

  /**
   * Returns the rows that are to be written, with the names of the columns in which each differs.
   */
  Batch compare(Batch batch) {
    int count = findPairs(batch);
    keys.forget();
    for (int index = 0; index < columns.length; index++) {
      compareColumn(index, batch, count);
    }
    int kept = 0;
    int agreeing = 0;
    changed.clear();
    for (int row = 0; row < batch.size; row++) {
      agreeing += agrees[row] ? 1 : 0;
      if (!agrees[row] || !comparison.changedOnly()) {
        selection.rows[kept++] = row;
        addNames(differences[row]);
      }
    }
    changes.count(Changes.Kind.UNTOUCHED, agreeing);
    changes.count(Changes.Kind.CHANGED, count - agreeing);
    Batch rows = kept == batch.size ? batch : selection.of(batch, kept);
    System.arraycopy(rows.columns, 0, out.columns, 0, rows.columns.length);
    out.columns[rows.columns.length] = changed.build();
    out.size = kept;
    return out;
  }

  private int findPairs(Batch batch) {
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      boolean hasLeft = false;
      for (int presence : leftPresences) {
        hasLeft |= !batch.columns[presence].isNull(row);
      }
      agrees[row] = hasLeft && !batch.columns[rightPresence].isNull(row);
      paired[count] = row;
      count += agrees[row] ? 1 : 0;
    }
    return count;
  }

  private void compareColumn(int index, Batch batch, int count) {
    int found = columns[index].compare(batch, paired, count, differing);
    for (int next = 0; next < found; next++) {
      agrees[differing[next]] = false;
      differences[differing[next]].set(index);
    }
  }

  private void addNames(BitSet columns) {
    if (columns.isEmpty()) {
      changed.addNull();
      return;
    }
    ByteBuilder text = changed.beginCell();
    int first = columns.nextSetBit(0);
    for (int index = first; index >= 0; index = columns.nextSetBit(index + 1)) {
      if (index > first) {
        text.write('+');
      }
      text.write(names[index]);
    }
    changed.endCell();
    columns.clear();
  }
}
