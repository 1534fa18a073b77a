package dev.tagjoin.internal.columnar;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowSizes;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Collects rows that each belong to a numbered group, and gives them back group by group. Within a
 * group they keep their order.
 */
public final class GroupedRows {
  private static final int BLOCK_BYTES = 2 * Batch.FULL_BYTES;

  /** Limits how many columns of blocks are encoded in one go, each of which takes an offset. */
  private static final int MAX_PIECES = 1 << 18;

  /** Bounds what a row takes beside its columns: its group, and its place in the line. */
  private static final int ROW_BYTES = 2 * Integer.BYTES;

  /**
   * A batch is not collected if a row of it is longer than a block and than this part of the
   * budget.
   */
  private static final int LEAST_ROWS = 16;

  private static final int NOWHERE = -1;

  private final HeldColumns rows;
  private final HeldColumns.Reader reader;
  private final long budget;
  private final RowSizes sizes = new RowSizes();
  private final BlockWriter writer = new BlockWriter();
  private final Selection single = new Selection();
  private final ByteBuilder pieces = new ByteBuilder(0);
  private final ByteBuilder block = new ByteBuilder(0);
  private final int[] ids = new int[Batch.MAX_ROWS];
  private final long[] lengths = new long[Batch.MAX_ROWS];

  /** Has each row's group. Draining reuses it for the offset that each row's bytes go to. */
  private int[] groups = {};

  private int groupCount;

  /** Bounds the bytes that the rows share through dictionaries, which a block may spell out. */
  private long sharedBytes;

  /** Has the rows' ids group by group, once they are lined up. */
  private int[] line = {};

  /** Has each group's first place in the line, and is empty until the rows are lined up. */
  private int[] firstPlaces = {};

  /** Takes the blocks of all groups, in the order of the groups. */
  public interface Target<E extends Exception> {
    /** The block holds until the call returns. */
    void take(int group, Slice block) throws IOException, E;
  }

  /** The rows of one group that make one block, by their places in the line. */
  private record Stretch(int group, int from, int count) {}

  /** {@code budget} is for the rows and their blocks together. */
  public GroupedRows(List<Layout> layouts, long budget) {
    this.budget = Math.min(budget, HeldColumns.MAX_BYTES / 2);
    rows = new HeldColumns(layouts, 0);
    reader = rows.new Reader();
  }

  /** Copies a batch with each row's group, and returns whether the budget is used up. */
  private boolean add(Batch batch, int[] groupOfRow) {
    int before = rows.size();
    groups = Ints.ensureCapacity(groups, before + batch.size, before / 2);
    System.arraycopy(groupOfRow, 0, groups, before, batch.size);
    for (int row = 0; row < batch.size; row++) {
      groupCount = Math.max(groupCount, groupOfRow[row] + 1);
    }
    rows.add(batch);
    sharedBytes += sizes.longestEntries(batch) * batch.size;
    return 2 * rows.memory() + sharedBytes + (long) ROW_BYTES * rows.size() >= budget;
  }

  /**
   * Adds rows with the group of each, and hands over all that it has once the budget is used up.
   */
  public <E extends Exception> void add(Batch batch, int[] groupOfRow, Target<E> target)
      throws IOException, E {
    if (sizes.longestRow(batch) < Math.max(BLOCK_BYTES, budget / LEAST_ROWS)) {
      if (add(batch, groupOfRow)) {
        drain(target);
      }
      return;
    }
    // Collecting such rows would only copy them twice more, so each becomes a block at once.
    drain(target);
    for (int row = 0; row < batch.size; row++) {
      single.rows[0] = row;
      block.clear();
      writer.write(single.of(batch, 1), block);
      target.take(groupOfRow[row], block.viewIn(new Slice()));
    }
  }

  // This is a counting sort, from the back, so that the rows of a group keep their order.
  private void lineUp() {
    if (firstPlaces.length > 0) {
      return;
    }
    int size = rows.size();
    int[] ends = new int[groupCount + 1];
    for (int id = 0; id < size; id++) {
      ends[groups[id]]++;
    }
    for (int group = 1; group <= groupCount; group++) {
      ends[group] += ends[group - 1];
    }
    line = Ints.ensureCapacity(line, size, size / 16);
    for (int id = size - 1; id >= 0; id--) {
      line[--ends[groups[id]]] = id;
    }
    firstPlaces = ends;
  }

  private List<Stretch> stretches(int fromGroup, int toGroup) {
    lineUp();
    long rowBytes = (rows.memory() + sharedBytes) / Math.max(1, rows.size()) + 1;
    int most = (int) Longs.constrainToRange(BLOCK_BYTES / rowBytes, 1, Batch.rowsFor(rows.width()));
    List<Stretch> stretches = new ArrayList<>();
    for (int group = fromGroup; group < Math.min(toGroup, groupCount); group++) {
      // A group's blocks are of one size, so that none is a sliver.
      int end = firstPlaces[group + 1];
      for (int from = firstPlaces[group], blocks = (end - from + most - 1) / most;
          blocks > 0;
          blocks--) {
        int count = (end - from) / blocks;
        stretches.add(new Stretch(group, from, count));
        from += count;
      }
    }
    return stretches;
  }

  private int[] idsOf(Stretch stretch) {
    System.arraycopy(line, stretch.from, ids, 0, stretch.count);
    return ids;
  }

  /** Hands over one group's rows as batches. No row may be added after that. */
  public <E extends Exception> void read(int group, HeldColumns.Target<E> target)
      throws IOException, E {
    for (Stretch stretch : stretches(group, group + 1)) {
      target.take(reader.gather(idsOf(stretch), stretch.count));
    }
  }

  /** Hands over all rows as blocks, and drops them. */
  public <E extends Exception> void drain(Target<E> target) throws IOException, E {
    for (List<Stretch> some :
        Lists.partition(stretches(0, groupCount), Math.max(1, MAX_PIECES / (rows.width() + 1)))) {
      drain(some, target);
    }
    rows.clear();
    groupCount = 0;
    sharedBytes = 0;
    firstPlaces = new int[0];
  }

  // A group's rows lie all over each column. So a column is encoded for all blocks before the next,
  // while it is in the processor's cache.
  private <E extends Exception> void drain(List<Stretch> stretches, Target<E> target)
      throws IOException, E {
    // Each piece has its start and its end here.
    int[] bounds = new int[2 * stretches.size() * rows.width()];
    pieces.clear();
    pieces.reserve((int) rows.memory());
    for (int column = 0, bound = 0; column < rows.width(); column++) {
      HeldBytes plain =
          rows.column(column) instanceof HeldBytes bytes && bytes.isPlain() ? bytes : null;
      if (plain != null) {
        Arrays.fill(groups, 0, rows.size(), NOWHERE);
      }
      for (Stretch stretch : stretches) {
        bounds[bound++] = pieces.length();
        if (plain == null) {
          writer.writeColumn(
              reader.gather(column, idsOf(stretch), stretch.count), stretch.count, pieces);
        } else {
          leaveRoom(plain, stretch);
        }
        bounds[bound++] = pieces.length();
        // A gap keeps the copy of one piece's last value from spoiling the next piece.
        pieces.reserve(Long.BYTES);
        pieces.setLength(pieces.length() + Long.BYTES);
      }
      if (plain != null) {
        plain.scatter(groups, pieces.array());
      }
    }
    Slice view = new Slice();
    for (int index = 0; index < stretches.size(); index++) {
      block.clear();
      BlockWriter.begin(stretches.get(index).count, block);
      for (int bound = 2 * index; bound < bounds.length; bound += 2 * stretches.size()) {
        block.write(pieces.array(), bounds[bound], bounds[bound + 1] - bounds[bound]);
      }
      BlockWriter.end(block);
      target.take(stretches.get(index).group, block.viewIn(view));
    }
  }

  // A column of bytes outgrows the cache. Reading it in order and sending each value to its place
  // waits for memory far less than fetching the values of one block after another.
  private void leaveRoom(HeldBytes column, Stretch stretch) {
    column.gatherLengths(idsOf(stretch), stretch.count, lengths);
    BlockWriter.beginBytes(lengths, stretch.count, pieces);
    int at = pieces.length();
    for (int index = 0; index < stretch.count; index++) {
      groups[ids[index]] = at;
      at += Math.max(0, (int) lengths[index]);
    }
    pieces.reserve(at - pieces.length());
    pieces.setLength(at);
  }
}
