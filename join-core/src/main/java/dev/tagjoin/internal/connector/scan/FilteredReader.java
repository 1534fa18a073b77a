package dev.tagjoin.internal.connector.scan;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.VectorCast;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table's columns of its stored ones, and keeps the rows that pass its filters. A row is
 * bad only if no filter drops it, so it is the same whether or not statistics ruled it out. A batch
 * may be empty, so that the caller can count and stop.
 */
final class FilteredReader extends ForwardingReader {
  private final BatchReader stored;
  private final List<ScanColumn> columns;
  private final int[] places;
  private final @Nullable VectorCast[] casts;
  private final int[] tested;
  private final RowFilter[] filters;
  private final RunSpeller[] spellers;
  private final int copiedRuns;
  private final int width;
  private final PassedOver unread;
  private final Batch all;
  private final Batch wanted;
  private final Selection selection = new Selection();
  private final Map<Integer, String> faults = new TreeMap<>();
  private final Deque<BadRow> badRows = new ArrayDeque<>();
  private @Nullable Batch waiting;
  private boolean selects;
  private long filtered;

  /**
   * What a reader makes of its table's stored batches.
   *
   * @param unread what the rows count as that statistics rule out
   */
  record Plan(
      List<ScanColumn> columns,
      List<Integer> places,
      int width,
      List<Map.Entry<Integer, Filter>> filters,
      List<RunSpeller> spellers,
      int copiedRuns,
      PassedOver unread) {}

  /**
   * Batches get the plan's first {@code width} columns, and then its runs. Either the spellers make
   * those, or they end the stored batches.
   */
  FilteredReader(BatchReader stored, Plan plan) {
    super(stored);
    this.stored = stored;
    columns = plan.columns();
    places = Ints.toArray(plan.places());
    width = plan.width();
    copiedRuns = plan.copiedRuns();
    unread = plan.unread();
    spellers = plan.spellers().toArray(RunSpeller[]::new);
    casts = new VectorCast[columns.size()];
    for (int index = 0; index < casts.length; index++) {
      ScanColumn column = columns.get(index);
      casts[index] =
          column.isAsStored() ? null : new VectorCast(column.conversion(), column.operand().type());
    }
    tested = plan.filters().stream().mapToInt(Map.Entry::getKey).toArray();
    filters =
        plan.filters().stream()
            .map(
                test ->
                    new RowFilter(
                        new ColumnTest(test.getValue(), columns.get(test.getKey()).operand())))
            .toArray(RowFilter[]::new);
    all = new Batch(columns.size());
    wanted = new Batch(width + copiedRuns + spellers.length);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (waiting == null) {
      Batch batch = stored.next();
      if (batch == null) {
        return null;
      }
      waiting = select(batch);
    }
    if (!badRows.isEmpty()) {
      throw badRows.remove();
    }
    Batch ready = waiting;
    waiting = null;
    return ready;
  }

  private Batch select(Batch batch) {
    faults.clear();
    for (int index = 0; index < casts.length; index++) {
      VectorCast cast = casts[index];
      all.columns[index] =
          cast == null
              ? batch.columns[places[index]]
              : cast.apply(batch.columns[places[index]], batch.size);
      if (cast != null) {
        noteFaults(index, cast.failures());
      }
    }
    selects = filters.length > 0 || !faults.isEmpty();
    int count = selects ? filter(batch.size) : batch.size;
    System.arraycopy(all.columns, 0, wanted.columns, 0, width);
    System.arraycopy(
        batch.columns, batch.columns.length - copiedRuns, wanted.columns, width, copiedRuns);
    for (int run = 0; run < spellers.length; run++) {
      wanted.columns[width + run] = spellers[run].spell(all, batch.size);
    }
    wanted.size = batch.size;
    return count == batch.size ? wanted : selection.of(wanted, count);
  }

  private int filter(int size) {
    int[] rows = selection.rows;
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    int count = size;
    for (int index = 0; index < filters.length; index++) {
      VectorCast cast = casts[tested[index]];
      count =
          filters[index].keep(
              all.columns[tested[index]],
              cast == null ? Set.of() : cast.failures().keySet(),
              rows,
              count);
      noteFaults(tested[index], filters[index].failures());
    }
    filtered += size - count;
    if (faults.isEmpty()) {
      return count;
    }
    int sound = 0;
    for (int index = 0; index < count; index++) {
      String fault = faults.get(rows[index]);
      if (fault == null) {
        rows[sound++] = rows[index];
      } else {
        badRows.add(stored.bad(rows[index], fault, null));
      }
    }
    return sound;
  }

  private void noteFaults(int column, Map<Integer, String> failures) {
    for (Map.Entry<Integer, String> failure : failures.entrySet()) {
      faults.putIfAbsent(
          failure.getKey(),
          "in " + Display.quoted(columns.get(column).operand().name()) + ", " + failure.getValue());
    }
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return stored.bad(selects ? selection.rows[row] : row, reason, cause);
  }

  @Override
  public long passedOver(PassedOver kind) {
    long ofFile =
        kind == unread
            ? stored.passedOver(PassedOver.RULED_OUT)
            : kind == PassedOver.RULED_OUT ? 0 : stored.passedOver(kind);
    return ofFile + (kind == PassedOver.RULED_OUT ? filtered : 0);
  }
}
