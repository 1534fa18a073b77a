package dev.tagjoin.internal.connector.scan;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
  private final ColumnMaker[] makers;
  private final List<Test> tests = new ArrayList<>();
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

  /** Keeps those of the first selected rows that pass a filter, and returns their number. */
  private interface Test {
    int keep(int[] rows, int count);
  }

  /** A filter with the places of the one or two columns that it tests. */
  record Placed(Filter filter, List<Integer> columns) {}

  /**
   * What a reader makes of its table's stored batches.
   *
   * @param stored the stored columns that those batches have, ascending
   * @param unread what the rows count as that statistics rule out
   */
  record Plan(
      List<ScanColumn> columns,
      List<Integer> stored,
      int width,
      List<Placed> filters,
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

    width = plan.width();
    copiedRuns = plan.copiedRuns();
    unread = plan.unread();
    spellers = plan.spellers().toArray(RunSpeller[]::new);
    makers =
        columns.stream()
            .map(column -> new ColumnMaker(column, plan.stored()))
            .toArray(ColumnMaker[]::new);
    all = new Batch(columns.size());
    wanted = new Batch(width + copiedRuns + spellers.length);
    for (Placed test : plan.filters()) {
      int first = test.columns.get(0);
      tests.add(
          test.columns.size() == 1
              ? ofValues(test.filter, first)
              : ofPair(test.filter, first, test.columns.get(1)));
    }
  }

  private Test ofValues(Filter filter, int column) {
    Operand operand = columns.get(column).operand();
    RowFilter values = new RowFilter(new ColumnTest(filter, operand));
    String where = "in " + Display.quoted(operand.name()) + ", ";
    return (rows, count) -> {
      int kept = values.keep(all.columns[column], makers[column].faults().keySet(), rows, count);
      noteFaults(where, values.failures());
      return kept;
    };
  }

  private Test ofPair(Filter filter, int left, int right) {
    PairFilter pairs =
        new PairFilter(filter, columns.get(left).operand(), columns.get(right).operand());
    Set<Integer> unfit =
        Sets.union(makers[left].faults().keySet(), makers[right].faults().keySet());
    return (rows, count) -> {
      int kept =
          pairs.keep(
              all.columns[left],
              all.columns[right],
              faults.isEmpty() ? Set.of() : unfit,
              rows,
              count);
      noteFaults("", pairs.failures());
      return kept;
    };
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
    for (int index = 0; index < makers.length; index++) {
      all.columns[index] = makers[index].make(batch);
      noteFaults("", makers[index].faults());
    }
    selects = !tests.isEmpty() || !faults.isEmpty();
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
    for (Test test : tests) {
      count = test.keep(rows, count);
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

  private void noteFaults(String where, Map<Integer, String> failures) {
    if (!failures.isEmpty()) {
      failures.forEach((row, reason) -> faults.putIfAbsent(row, where + reason));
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
