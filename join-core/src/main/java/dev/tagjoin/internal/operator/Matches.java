package dev.tagjoin.internal.operator;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a result as one id for each source. They are gathered into a batch of columns when there
 * are enough, and must be {@linkplain #flush flushed} before a store changes.
 */
public final class Matches implements MatchOutput.Origin {

  private static final long MAX_BYTES = 4 << 20;

  private final Target target;
  private final int[][] ids;
  private final @Nullable RowStore[] stores;
  private final int[] firstColumns;
  private final Vector[] nulls;
  private final Batch batch;
  private final int capacity;
  private final Slice key = new Slice();
  private int[] part = {};
  private int size;
  private int partStart;

  /** Takes the batches. */
  public interface Target {
    void write(Batch batch, Matches origin) throws IOException, InterruptedException;
  }

  Matches(List<RowType> sources, Target target) {
    this.target = target;
    List<Layout> layouts = sources.stream().flatMap(type -> type.layouts().stream()).toList();
    capacity = Batch.rowsFor(layouts.size());
    ids = new int[sources.size()][capacity];
    stores = new RowStore[sources.size()];
    firstColumns = new int[sources.size() + 1];
    for (int source = 0; source < sources.size(); source++) {
      firstColumns[source + 1] = firstColumns[source] + sources.get(source).width();
    }
    Map<Layout, Vector> byLayout = new EnumMap<>(Layout.class);
    nulls =
        layouts.stream()
            .map(layout -> byLayout.computeIfAbsent(layout, Matches::nullsOf))
            .toArray(Vector[]::new);
    batch = new Batch(layouts.size());
  }

  private static Vector nullsOf(Layout layout) {
    return new Gather().flat(DictionaryVector.constant(layout, null), Batch.MAX_ROWS);
  }

  /** Says where a source's next ids point. */
  public void use(int source, RowStore store) throws IOException, InterruptedException {
    if (stores[source] != store) {
      flush();
      stores[source] = store;
    }
  }

  /** Adds a row of two sources: {@code id} of this source, and {@code otherId} of the other. */
  public void addPair(int source, int id, int otherId) throws IOException, InterruptedException {
    ids[source][size] = id;
    ids[1 - source][size] = otherId;
    endRow();
  }

  /**
   * Adds so many rows of two sources. Each has one of {@code own} of this source, where any
   * negative id stands for {@link Gather#ABSENT}, and the id at the same index of {@code others} of
   * the other.
   */
  public void addPairs(int source, int[] own, int[] others, int count)
      throws IOException, InterruptedException {
    int[] ownIds = ids[source];
    for (int done = 0; done < count; ) {
      int some = Math.min(count - done, capacity - size);
      for (int index = 0, at = size; index < some; index++) {
        ownIds[at + index] = Math.max(Gather.ABSENT, own[done + index]);
      }
      System.arraycopy(others, done, ids[1 - source], size, some);
      done += some;
      size += some;
      if (size == capacity) {
        flush();
      }
    }
  }

  /** Adds a row with an id, or {@link Gather#ABSENT}, for each source. */
  public void add(int[] combination) throws IOException, InterruptedException {
    for (int source = 0; source < ids.length; source++) {
      ids[source][size] = combination[source];
    }
    endRow();
  }

  public void addAlone(int source, RowStore store, int id)
      throws IOException, InterruptedException {
    use(source, store);
    for (int[] each : ids) {
      each[size] = Gather.ABSENT;
    }
    ids[source][size] = id;
    endRow();
  }

  /** Adds the first {@code count} row ids of {@code own}, to matches that have only one source. */
  public void addAllAlone(RowStore store, int[] own, int count)
      throws IOException, InterruptedException {
    use(0, store);
    for (int done = 0; done < count; ) {
      int some = Math.min(count - done, capacity - size);
      System.arraycopy(own, done, ids[0], size, some);
      done += some;
      size += some;
      if (size == capacity) {
        flush();
      }
    }
  }

  private void endRow() throws IOException, InterruptedException {
    if (++size == capacity) {
      flush();
    }
  }

  public void flush() throws IOException, InterruptedException {
    int count = size;
    size = 0;
    int present = 0;
    long largest = 0;
    for (int source = 0; count > 0 && source < ids.length; source++) {
      if (hasAny(ids[source], count)) {
        present |= 1 << source;
        largest += store(source).largestRow();
      }
    }
    for (partStart = 0; partStart < count; partStart += batch.size) {
      batch.size = largest * count <= MAX_BYTES ? count : rowsThatFit(count);
      for (int source = 0; source < ids.length; source++) {
        gather(source, (present >> source & 1) != 0);
      }
      target.write(batch, this);
    }
  }

  private RowStore store(int source) {
    return requireNonNull(stores[source]);
  }

  private static boolean hasAny(int[] ids, int count) {
    int row = 0;
    while (row < count && ids[row] == Gather.ABSENT) {
      row++;
    }
    return row < count;
  }

  // Many matches may point at one long row, and a writer may copy all of its batch.
  private int rowsThatFit(int count) throws IOException {
    int row = partStart;
    for (long bytes = 0; row < count && bytes < MAX_BYTES; row++) {
      for (int source = 0; source < ids.length; source++) {
        bytes += ids[source][row] == Gather.ABSENT ? 0 : store(source).sizeOf(ids[source][row]);
      }
    }
    return row - partStart;
  }

  private void gather(int source, boolean isPresent) throws IOException {
    int first = firstColumns[source];
    int width = firstColumns[source + 1] - first;
    if (!isPresent || width == 0) {
      System.arraycopy(nulls, first, batch.columns, first, width);
    } else if (partStart == 0) {
      store(source).gather(ids[source], batch.size, batch.columns, first);
    } else {
      part = Ints.ensureCapacity(part, batch.size, 0);
      System.arraycopy(ids[source], partStart, part, 0, batch.size);
      store(source).gather(part, batch.size, batch.columns, first);
    }
  }

  /** Returns whether a row in the batch that is being written has a row of this source. */
  public boolean has(int source, int row) {
    return ids[source][partStart + row] != Gather.ABSENT;
  }

  /** Returns the key of a row in the batch that is being written, or of its last row. */
  @Override
  public Slice keyOf(long wanted) throws IOException {
    int row = (int) Math.min(wanted, batch.size - 1);
    int source = 0;
    while (ids[source][partStart + row] == Gather.ABSENT) {
      source++;
    }
    return store(source).key(ids[source][partStart + row], key);
  }
}
