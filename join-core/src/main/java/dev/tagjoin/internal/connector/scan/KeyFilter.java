package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import java.io.Serializable;

/**
 * Tells the stretches of a table in which no row can have one of the other side's keys. It drops no
 * single row: the join does that.
 *
 * @param rule how the column's cells become such values
 */
public record KeyFilter(ValueRule rule, KeyValues values) implements Serializable {
  /** Returns whether a cell between these two could match. */
  public boolean mayMatch(Slice least, Slice greatest) {
    if (!rule.keepsOrder()
        && (least.compareTo(greatest) != 0 || rule.operand().type().isFloating())) {
      return true;
    }
    try {
      Slice low = new ValueReader(rule).read(new Slice().set(least));
      Slice high = new ValueReader(rule).read(new Slice().set(greatest));
      return low == null || high == null || low.compareTo(high) > 0 || values.mayLieIn(low, high);
    } catch (IllegalArgumentException leftToTheJob) {
      return true;
    }
  }
}
