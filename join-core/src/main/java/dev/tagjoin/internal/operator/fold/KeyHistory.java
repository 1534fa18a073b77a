package dev.tagjoin.internal.operator.fold;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a key's changes leave of its row. They may come in any order: it keeps only the
 * latest so far, and for {@code keepsOnNull} the latest value of each column. Cells and orders are
 * byte strings, and a null cell is null.
 */
final class KeyHistory {
  private final boolean keepsOnNull;
  private final @Nullable List<@Nullable Slice> row;
  private final @Nullable Slice rowOrder;
  private final Latest<List<@Nullable Slice>> last = new Latest<>();
  private final Latest<Boolean> lastDelete = new Latest<>();
  private final List<LatestValue> values;

  /** Two changes have an equal claim to be the last. */
  static final class Tie extends Exception {
    private static final long serialVersionUID = 1;
  }

  /**
   * {@code row} is null if the table lacks the key, and {@code rowOrder} if no change can be too
   * old for it.
   */
  KeyHistory(
      List<Type> types,
      boolean keepsOnNull,
      @Nullable List<@Nullable Slice> row,
      @Nullable Slice rowOrder) {
    this.keepsOnNull = keepsOnNull;
    this.row = row;
    this.rowOrder = rowOrder;
    values = keepsOnNull ? types.stream().map(LatestValue::new).toList() : List.of();
  }

  /**
   * Takes a change, which for a delete has no cells. It returns false, and drops it, if it is older
   * than the row.
   */
  boolean add(Slice order, List<@Nullable Slice> cells) {
    if (rowOrder != null && order.compareTo(rowOrder) < 0) {
      return false;
    }
    last.offer(order, cells, KeyHistory::isSame);
    if (cells.isEmpty()) {
      lastDelete.offer(order, true, Boolean::equals);
    }
    for (int column = 0; keepsOnNull && column < cells.size(); column++) {
      Slice cell = cells.get(column);
      if (cell != null) {
        values.get(column).offer(order, cell);
      }
    }
    return true;
  }

  private static boolean isSame(List<@Nullable Slice> one, List<@Nullable Slice> other) {
    return one.size() == other.size()
        && IntStream.range(0, one.size())
            .allMatch(
                column ->
                    Objects.compare(
                            one.get(column),
                            other.get(column),
                            Comparator.nullsFirst(Slice::compareTo))
                        == 0);
  }

  @Nullable List<@Nullable Slice> row() {
    return row;
  }

  boolean isUntouched() {
    return last.value == null;
  }

  /** Returns the row after all changes, or null if there is none. */
  @Nullable List<@Nullable Slice> result() throws Tie {
    List<@Nullable Slice> latest = last.get();
    if (latest == null) {
      return row;
    }
    if (latest.isEmpty() || !keepsOnNull) {
      return latest.isEmpty() ? null : latest;
    }
    List<@Nullable Slice> merged = new ArrayList<>();
    Slice deleted = lastDelete.value == null ? null : lastDelete.order;
    for (LatestValue value : values) {
      merged.add(
          value.after(row == null || deleted != null ? null : row.get(merged.size()), deleted));
    }
    return merged;
  }

  /** The value with the greatest order so far. */
  static final class Latest<T> {
    Slice order = new Slice();
    @Nullable T value;
    private boolean isTied;

    void offer(Slice otherOrder, T other, BiPredicate<T, T> isSame) {
      int comparison = otherOrder.compareTo(order);
      if (value == null || comparison > 0) {
        order = otherOrder;
        value = other;
        isTied = false;
      } else if (comparison == 0) {
        isTied |= !isSame.test(value, other);
      }
    }

    @Nullable T get() throws Tie {
      if (isTied) {
        throw new Tie();
      }
      return value;
    }
  }
}
