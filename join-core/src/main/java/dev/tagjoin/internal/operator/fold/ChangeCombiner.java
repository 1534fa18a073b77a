package dev.tagjoin.internal.operator.fold;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.internal.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Drops the changes that later ones of their key and batch make needless. A hot key then has only a
 * few rows for each batch in a shuffle or a lookup.
 *
 * <p>The last change carries a note of those that were dropped, so that the counts stay exact:
 * their number and, if the table can tell that a change is stale, the order of each.
 */
final class ChangeCombiner {
  /** Fewer changes of a key in one batch are not worth the work. */
  private static final int LEAST_CHANGES = 4;

  private static final int NONE = -1;
  private static final int SLOTS = 2 * Batch.MAX_ROWS;

  private final ChangeReader reader;
  private final boolean[] mergesFields;
  private final int firstVector;
  private final int orderPlace;
  private final int notePlace;
  private final boolean notesOrders;

  private final long[] hashes = new long[Batch.MAX_ROWS];
  // Each slot has the first row of a key, which leads through next to the key's other rows.
  private final int[] slots = new int[SLOTS];
  private final int[] next = new int[Batch.MAX_ROWS];
  private final int[] sizes = new int[Batch.MAX_ROWS];
  private final boolean[] isNeeded = new boolean[Batch.MAX_ROWS];
  private final ByteBuilder noteBytes = new ByteBuilder();
  private final BytesVector notes = new BytesVector().reserve(Batch.MAX_ROWS);
  private final Selection needed = new Selection();
  private final Gather keys = new Gather();
  private final Batch wide;
  private final Batch noted;
  private final KeyedBatch combined = new KeyedBatch();
  private final BatchRows hasher = new BatchRows(0);
  private final Slice view = new Slice();
  private final Slice otherView = new Slice();

  ChangeCombiner(FoldOperator operator) {
    RowLayout layout = operator.layout();
    reader = new ChangeReader(operator.rules(), layout);
    mergesFields =
        Booleans.toArray(
            Lists.transform(operator.rules().mergedTypes(), type -> !type.equals(Type.STRING)));
    firstVector = layout.table().size();
    orderPlace = layout.placeOf(operator.order().order());
    notePlace = layout.placeOf(operator.order().superseded()) - firstVector;
    notesOrders = !operator.order().ofRows().isEmpty();
    wide = new Batch(firstVector + layout.changes().size());
    noted = new Batch(layout.changes().size());
  }

  /** Returns how many changes a note stands for. */
  static int countIn(Slice note) {
    return Varints.read(note.bytes, note.offset);
  }

  /** Returns how many of a note's changes come before an order, which may be missing. */
  static int countBefore(@Nullable Slice order, Slice note) {
    int count = 0;
    Slice own = new Slice();
    for (int at = note.offset + Varints.size(countIn(note)); order != null && at < note.end(); ) {
      at = own.setCounted(note.bytes, at);
      count += own.compareTo(order) < 0 ? 1 : 0;
    }
    return count;
  }

  /** Returns the changes that are needed, which hold until the next call. */
  KeyedBatch combine(KeyedBatch changes) {
    Batch batch = changes.rows;
    if (orderPlace < 0 || !linkKeys(changes)) {
      return changes;
    }
    System.arraycopy(batch.columns, 0, wide.columns, firstVector, batch.columns.length);
    Arrays.fill(isNeeded, true);
    Arrays.fill(notes.lengths, BytesVector.NULL);
    noteBytes.clear();
    for (int row = 0; row < batch.size; row++) {
      if (sizes[row] >= LEAST_CHANGES) {
        combineKey(row);
      }
    }
    int count = 0;
    for (int row = 0; row < batch.size; row++) {
      needed.rows[count] = row;
      count += isNeeded[row] ? 1 : 0;
    }
    notes.bytes = noteBytes.array();
    System.arraycopy(batch.columns, 0, noted.columns, 0, batch.columns.length);
    noted.columns[notePlace] = notes;
    combined.rows = needed.of(noted, count);
    combined.keys = keys.of(changes.keys, needed.rows, count);
    return combined;
  }

  /** Links the rows of each key, and returns whether any key has enough to combine. */
  private boolean linkKeys(KeyedBatch changes) {
    hasher.show(changes).hashKeys(hashes);
    Arrays.fill(slots, NONE);
    boolean hasHotKey = false;
    for (int row = 0; row < changes.size(); row++) {
      int slot = (int) hashes[row] & (SLOTS - 1);
      while (slots[slot] != NONE && !haveOneKey(changes.keys, slots[slot], row)) {
        slot = (slot + 1) & (SLOTS - 1);
      }
      next[row] = NONE;
      sizes[row] = 0;
      if (slots[slot] == NONE) {
        slots[slot] = row;
      } else {
        next[row] = next[slots[slot]];
        next[slots[slot]] = row;
      }
      hasHotKey |= ++sizes[slots[slot]] >= LEAST_CHANGES;
    }
    return hasHotKey;
  }

  private boolean haveOneKey(Vector all, int row, int other) {
    if (hashes[row] != hashes[other] || all.isNull(row) != all.isNull(other)) {
      return false;
    }
    if (all instanceof LongVector wholes) {
      return all.isNull(row) || wholes.values[row] == wholes.values[other];
    }
    return ChangeReader.isSame(all.cell(row, view), all.cell(other, otherView));
  }

  private void combineKey(int first) {
    int last = first;
    for (int row = next[first]; row != NONE; row = next[row]) {
      last = compare(row, last) > 0 ? row : last;
    }
    boolean hasGaps = false;
    for (int row = first; row != NONE; row = next[row]) {
      isNeeded[row] = compare(row, last) == 0;
      hasGaps |= !reader.isDelete(wide, row) && isNeeded[row] && reader.mayHaveGaps(wide, row);
    }
    // A delete also ends the value of a column that all changes lack, so the last one is needed.
    for (int column = NONE; column < (hasGaps ? mergesFields.length : 0); column++) {
      keepGivers(first, column);
    }
    writeNote(first, last);
  }

  /**
   * Keeps the changes that may still decide a column: the last that sets it whole or deletes the
   * row, and later ones that set some of its fields. {@link #NONE} keeps only the last delete.
   */
  private void keepGivers(int first, int column) {
    int settling = NONE;
    for (int row = first; row != NONE; row = next[row]) {
      boolean settles = reader.isDelete(wide, row) || (gives(row, column) && !mergesFields[column]);
      settling = settles && (settling == NONE || compare(row, settling) > 0) ? row : settling;
    }
    for (int row = first; row != NONE; row = next[row]) {
      isNeeded[row] |=
          (reader.isDelete(wide, row) || gives(row, column))
              && (settling == NONE || compare(row, settling) >= 0);
    }
  }

  private boolean gives(int row, int column) {
    return column != NONE && reader.gapOf(wide, row, column) == null;
  }

  private void writeNote(int first, int last) {
    int dropped = 0;
    for (int row = first; row != NONE; row = next[row]) {
      dropped += isNeeded[row] ? 0 : 1;
    }
    notes.starts[last] = noteBytes.length();
    noteBytes.writeVarint(dropped);
    for (int row = first; notesOrders && row != NONE; row = next[row]) {
      if (!isNeeded[row]) {
        noteBytes.writeCounted(orderOf(row, view));
      }
    }
    notes.lengths[last] = noteBytes.length() - notes.starts[last];
  }

  private int compare(int row, int other) {
    return orderOf(row, view).compareTo(orderOf(other, otherView));
  }

  private Slice orderOf(int row, Slice into) {
    return requireNonNull(wide.columns[orderPlace].cell(row, into));
  }
}
