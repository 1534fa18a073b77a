package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.type.CellOrder;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.vector.Vector;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Applies a {@link Filter} that compares two columns to their vectors, in one thread. */
final class PairFilter {
  private final Filter filter;
  private final CellOrder order;
  private final Slice leftView = new Slice();
  private final Slice rightView = new Slice();
  private final Map<Integer, String> failures = new TreeMap<>();

  /** Refuses columns whose types cannot meet. */
  PairFilter(Filter filter, Operand left, Operand right) {
    this.filter = filter;
    order = new CellOrder(left, right, filter.operator().needsOrder());
  }

  /** Keeps rows as {@link RowFilter#keep} does. */
  int keep(Vector left, Vector right, Set<Integer> unread, int[] rows, int count) {
    failures.clear();
    int kept = 0;
    for (int index = 0; index < count; index++) {
      int row = rows[index];
      if ((!unread.isEmpty() && unread.contains(row)) || mayPass(left, right, row)) {
        rows[kept++] = row;
      }
    }
    return kept;
  }

  private boolean mayPass(Vector left, Vector right, int row) {
    Slice one = left.cell(row, leftView);
    Slice other = right.cell(row, rightView);
    try {
      int sign = one == null || other == null ? CellOrder.NULL : order.compare(one, other);
      return sign != CellOrder.NULL && filter.operator().admits(sign);
    } catch (IllegalArgumentException ofAnotherKind) {
      failures.put(
          row, Message.of("in %s, %s", filter.setting().to(filter), ofAnotherKind.getMessage()));
      return true;
    }
  }

  /** Returns why rows of the last vectors could not be tested. */
  Map<Integer, String> failures() {
    return failures;
  }
}
