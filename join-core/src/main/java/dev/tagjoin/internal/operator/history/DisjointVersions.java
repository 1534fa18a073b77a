package dev.tagjoin.internal.operator.history;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.operator.Proof;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a {@link VersionCheck} would pass, for a table that stores both bounds as whole
 * numbers of one unit, as typed files store dates and times.
 *
 * @param columns the table's column of starts, and its column of ends
 * @param openEnd the stored value that marks a current version, as a null end also does; null if
 *     the user named none
 */
public record DisjointVersions(List<Integer> columns, @Nullable Long openEnd) implements Proof {
  /** A key with more versions is left to the check, which can sort them on disk. */
  static final int MOST_VERSIONS = 1 << 18;

  private static final int ROWS_OF_A_THREAD = 1 << 19;

  @Override
  public boolean holds(Supplier<BuildSide> sides, int rows) throws IOException {
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), rows / ROWS_OF_A_THREAD + 1);
    return !Parallel.map(
            IntStream.range(0, threads).boxed().toList(),
            thread -> new Share(sides.get(), thread, threads).holds(rows))
        .contains(false);
  }

  /** One thread's share of the rows, and of the keys. */
  private final class Share {
    private final BuildSide side;
    private final int number;
    private final int shares;
    private final int[] ids = new int[Batch.MAX_ROWS];
    private final Vector[] bounds = new Vector[2];

    // These two have the bounds of the rows that were read last. A missing start is the least
    // long, and an open end the greatest.
    private long[] starts = new long[Batch.MAX_ROWS];
    private long[] ends = new long[Batch.MAX_ROWS];

    Share(BuildSide side, int number, int shares) {
      this.side = side;
      this.number = number;
      this.shares = shares;
    }

    boolean holds(int rows) throws IOException {
      int keys = side.index().keyCount();
      return keys == 0
          ? holdsForLoneRows(cut(rows, number), cut(rows, number + 1))
          : holdsForKeys(cut(keys, number), cut(keys, number + 1));
    }

    private int cut(long size, int share) {
      return (int) (size * share / shares);
    }

    private boolean holdsForLoneRows(int from, int to) throws IOException {
      for (int first = from; first < to; first += ids.length) {
        int count = Math.min(ids.length, to - first);
        for (int index = 0; index < count; index++) {
          ids[index] = first + index;
        }
        if (!read(count, 0)) {
          return false;
        }
      }
      return true;
    }

    private boolean holdsForKeys(int from, int to) throws IOException {
      KeyIndex index = side.index();
      for (int first = from, end; first < to; first = end) {
        // Each round takes as many keys as fit one batch with their versions, and at least one.
        int firstSlot = index.from(0, first);
        end = first + 1;
        while (end < to && index.to(0, end) - firstSlot <= ids.length) {
          end++;
        }
        if (!readSlots(firstSlot, index.from(0, end) - firstSlot) || !areDisjoint(first, end)) {
          return false;
        }
      }
      return true;
    }

    private boolean readSlots(int firstSlot, int slots) throws IOException {
      if (slots > MOST_VERSIONS) {
        return false;
      }
      if (slots > starts.length) {
        starts = new long[slots];
        ends = new long[slots];
      }
      for (int done = 0; done < slots; done += ids.length) {
        int count = Math.min(ids.length, slots - done);
        for (int index = 0; index < count; index++) {
          ids[index] = side.row(0, firstSlot + done + index);
        }
        if (!read(count, done)) {
          return false;
        }
      }
      return true;
    }

    /**
     * Reads the bounds of the first {@code count} ids into the arrays, from an index on. Returns
     * false if a version ends before it starts, or if it is empty only because its one real bound
     * equals the long that stands in for the missing one.
     */
    private boolean read(int count, int at) throws IOException {
      side.store(0).gather(ids, count, bounds, 0);
      LongVector from = (LongVector) bounds[0];
      LongVector to = (LongVector) bounds[1];
      boolean hasOpenEnd = openEnd != null;
      long open = openEnd == null ? 0 : openEnd;
      boolean isSound = true;
      for (int row = 0; row < count; row++) {
        boolean hasStart = !from.isNull(row);
        boolean hasEnd = !to.isNull(row) && !(hasOpenEnd && to.values[row] == open);
        long start = hasStart ? from.values[row] : Long.MIN_VALUE;
        long end = hasEnd ? to.values[row] : Long.MAX_VALUE;
        starts[at + row] = start;
        ends[at + row] = end;
        isSound &= start < end || (start == end && hasStart && hasEnd);
      }
      return isSound;
    }

    /** Returns whether no versions overlap under any of the keys that were read last. */
    private boolean areDisjoint(int firstKey, int endKey) {
      int from = 0;
      for (int key = firstKey; key < endKey; key++) {
        int to = from + side.count(0, key);
        if (to - from > 1 && overlap(from, to)) {
          return false;
        }
        from = to;
      }
      return true;
    }

    // Empty versions overlap nothing, and are dropped. The others are disjoint exactly if, with
    // starts and ends each sorted on their own, end n is never later than start n + 1.
    private boolean overlap(int from, int to) {
      int end = from;
      for (int at = from; at < to; at++) {
        starts[end] = starts[at];
        ends[end] = ends[at];
        end += starts[at] < ends[at] ? 1 : 0;
      }
      Arrays.sort(starts, from, end);
      Arrays.sort(ends, from, end);
      for (int at = from + 1; at < end; at++) {
        if (ends[at - 1] > starts[at]) {
          return true;
        }
      }
      return false;
    }
  }
}
