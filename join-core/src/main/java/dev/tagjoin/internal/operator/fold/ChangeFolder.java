package dev.tagjoin.internal.operator.fold;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.OrderParts;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Writes what each key's changes leave of its row. Mostly that is just the last change, which it
 * picks from its batch. A {@link KeyHistory} works out the other keys.
 */
final class ChangeFolder {
  private final ChangeRules rules;
  private final FoldOrder ordering;
  private final MatchOutput output;
  private final ChangeReader reader;
  private final ChangedRows changed;
  private final PlainChanges updates;
  private final PlainChanges inserts;
  private final ChangeCounts counts;
  private final int orderPlace;
  private final int supersededPlace;
  private final int[] rowOrderPlaces;
  private final List<ValueReader> rowOrderReaders;
  private final List<Type> types;
  private final boolean takesPlainChanges;
  private final Queue<Integer> expected = new ArrayDeque<>();
  private final ByteBuilder rowOrderBytes = new ByteBuilder();
  private final Slice rowOrderView = new Slice();
  private final Slice view = new Slice();
  private final Slice otherView = new Slice();

  // The key at hand, whose changes may span several batches.
  private @Nullable KeyHistory history;
  private @Nullable StoredRow old;
  private @Nullable Slice rowOrder;
  private int changesToCome;
  private long changesSeen;

  ChangeFolder(FoldOperator operator, JoinSpec join, MatchOutput output) {
    this.output = output;
    rules = operator.rules();
    ordering = operator.order();
    RowLayout layout = operator.layout();
    reader = new ChangeReader(rules, layout);
    changed = new ChangedRows(rules, layout, join.rowType(RowLayout.TABLE), output);
    updates = new PlainChanges(rules, layout, true, output);
    inserts = new PlainChanges(rules, layout, false, output);
    counts = new ChangeCounts(join, output);
    orderPlace = layout.placeOf(ordering.order());
    supersededPlace = layout.placeOf(ordering.superseded());
    rowOrderPlaces =
        ordering.ofRows().stream().mapToInt(own -> layout.placeOf(own.column())).toArray();
    rowOrderReaders = ordering.ofRows().stream().map(own -> new ValueReader(own.rule())).toList();
    types = rules.mergedTypes();
    takesPlainChanges = changed.takesPlainChanges();
  }

  /** Announces the next key, whose changes will come one after another, each beside its row. */
  void expect(int changes) {
    expected.add(changes);
  }

  /** Takes the changes of the announced keys. */
  void take(Batch batch, Matches origin) throws IOException, InterruptedException {
    changed.at(origin.keyOf(0));
    for (int row = 0; row < batch.size; ) {
      if (changesToCome == 0) {
        int changes = expected.remove();
        boolean hasRow = origin.has(RowLayout.TABLE, row);
        rowOrder = hasRow ? orderOfRow(batch, row, origin) : null;
        changesSeen = 0;
        if (takesPlainChanges
            && row + changes <= batch.size
            && takeLast(batch, row, changes, hasRow)) {
          counts.countKey(hasRow ? 1 : 0, changesSeen, origin, row);
          row += changes;
          continue;
        }
        changesToCome = changes;
        old = hasRow ? reader.stored(batch, row) : null;
        history = new KeyHistory(types, old == null ? null : old.cells());
      }
      if (count(batch, row)) {
        requireNonNull(history)
            .add(
                Slice.of(orderOf(batch, row, view).copy()),
                reader.change(batch, row, old == null ? null : old.cells()));
      }
      if (--changesToCome == 0) {
        finishKey(requireNonNull(history), origin, row);
      }
      row++;
    }
    updates.write(batch, origin);
    inserts.write(batch, origin);
  }

  /** Ends a key by its last change alone. Returns false, having done nothing, if it cannot. */
  private boolean takeLast(Batch batch, int first, int changes, boolean hasRow)
      throws IOException, InterruptedException {
    int last = first;
    boolean isTied = false;
    boolean hasDelete = reader.isDelete(batch, first);
    for (int row = first + 1; row < first + changes; row++) {
      int order = orderOf(batch, row, view).compareTo(orderOf(batch, last, otherView));
      isTied = order == 0 || (isTied && order < 0);
      last = order > 0 ? row : last;
      hasDelete |= reader.isDelete(batch, row);
    }
    boolean deletes = reader.isDelete(batch, last);
    if (isTied
        || isStale(orderOf(batch, last, view))
        || (!deletes && (reader.mayHaveGaps(batch, last) || (hasDelete && rules.keepsLacking())))) {
      return false;
    }
    for (int row = first; row < first + changes; row++) {
      count(batch, row);
    }
    countRow(hasRow, !deletes);
    if (hasRow) {
      changed.remove(reader.idOf(batch, last));
    }
    if (!deletes) {
      (hasRow ? updates : inserts).add(last);
    }
    return true;
  }

  private Slice orderOf(Batch batch, int row, Slice into) {
    return orderPlace < 0
        ? into.set(into.bytes, 0, 0)
        : requireNonNull(batch.columns[orderPlace].cell(row, into));
  }

  private boolean isStale(Slice order) {
    return rowOrder != null && order.compareTo(rowOrder) < 0;
  }

  /** Counts a change and those that it has superseded. Returns false if it is stale itself. */
  private boolean count(Batch batch, int row) {
    changesSeen++;
    Slice superseded = batch.columns[supersededPlace].cell(row, otherView);
    if (superseded != null) {
      changesSeen += ChangeCombiner.countIn(superseded);
      counts.add(Changes.Kind.STALE, ChangeCombiner.countBefore(rowOrder, superseded));
    }
    if (rowOrder == null || !isStale(orderOf(batch, row, view))) {
      return true;
    }
    counts.add(Changes.Kind.STALE, 1);
    return false;
  }

  private void countRow(boolean wasThere, boolean isThere) {
    if (wasThere || isThere) {
      counts.add(
          !isThere ? Changes.Kind.REMOVED : wasThere ? Changes.Kind.CHANGED : Changes.Kind.ADDED,
          1);
    }
  }

  /** Returns null if the row has no order, and so is older than every change. */
  private @Nullable Slice orderOfRow(Batch batch, int row, Matches origin) throws IOException {
    rowOrderBytes.clear();
    for (int part = 0; part < rowOrderPlaces.length; part++) {
      try {
        Slice cell = batch.columns[rowOrderPlaces[part]].cell(row, view);
        if (rowOrderReaders.get(part).read(cell) == null) {
          return null;
        }
      } catch (IllegalArgumentException e) {
        throw new BadRowException(
            Message.of(
                "Bad row in the table, at the key %s: in %q, %s",
                output.show(origin.keyOf(row)),
                ordering.ofRows().get(part).rule().operand().name(),
                e.getMessage()),
            "left",
            "",
            0,
            null);
      }
      OrderParts.append(view, rowOrderBytes);
    }
    return rowOrderPlaces.length == 0 ? null : rowOrderBytes.viewIn(rowOrderView);
  }

  private void finishKey(KeyHistory ended, Matches origin, int row)
      throws IOException, InterruptedException {
    counts.countKey(old == null ? 0 : 1, changesSeen, origin, row);
    if (ended.isUntouched()) {
      counts.add(Changes.Kind.UNTOUCHED, 1);
      changed.keep(requireNonNull(old));
      return;
    }
    Slice key = origin.keyOf(row);
    List<@Nullable Slice> result;
    try {
      result = ended.result();
    } catch (KeyHistory.Tie tie) {
      throw ChangeFaults.tie(output.show(key), ordering.tieAdvice());
    }
    countRow(old != null, result != null);
    if (old != null) {
      changed.remove(old.id());
    }
    if (result != null) {
      ChangeFaults.requireKnown(result, rules, () -> output.show(key));
      changed.add(result, old);
    }
  }
}
