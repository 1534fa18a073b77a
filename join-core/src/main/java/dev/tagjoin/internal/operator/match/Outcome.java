package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;

/**
 * What a rule has made of a row. All rows of a batch have the same outcome, and its last two
 * vectors tell which: they are the result's {@code _rule} and {@code _tie}.
 */
public enum Outcome {
  PAIRED,
  /** The rows are a pair, and one of them had another free candidate that was as close. */
  TIED,
  /** The rule has no partner for the row. */
  LEFT_OVER,
  /** The row's partner depends on the rows of another range, so a further job must find it. */
  OPEN;

  /** Is the number of vectors that tell an outcome. */
  static final int VECTORS = 2;

  /** Returns the outcome of a batch that has rows. */
  public static Outcome of(Batch batch) {
    boolean isPair = !batch.columns[batch.columns.length - VECTORS].isNull(0);
    Slice mark = batch.columns[batch.columns.length - 1].cell(0, new Slice());
    if (mark == null) {
      return LEFT_OVER;
    }
    return !isPair ? OPEN : Cells.whole(mark) == 0 ? PAIRED : TIED;
  }

  /** Sets the last vectors of a batch to this outcome of the rule with this number. */
  void mark(Batch batch, int rule) {
    boolean isPair = this == PAIRED || this == TIED;
    batch.columns[batch.columns.length - VECTORS] = constant(isPair, rule);
    batch.columns[batch.columns.length - 1] = constant(this != LEFT_OVER, this == PAIRED ? 0 : 1);
  }

  private static Vector constant(boolean hasValue, long value) {
    ByteBuilder cell = new ByteBuilder();
    Cells.putWhole(value, cell);
    return DictionaryVector.constant(Layout.WHOLE, hasValue ? cell.viewIn(new Slice()) : null);
  }
}
