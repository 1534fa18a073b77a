package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.scan.TextRun;
import dev.tagjoin.internal.operator.VectorName;
import dev.tagjoin.internal.vector.Layout;

/** A vector that an input's rows take through the join. */
sealed interface Carried extends VectorName {
  /** The index of the input. */
  int input();

  /** One of its columns, as it is read. */
  record Value(int input, int column) implements Carried {
    Value(ResultColumn.Origin origin) {
      this(origin.input(), origin.index());
    }
  }

  /**
   * Columns of delimited text for a result of delimited text. It is null only where the input is
   * absent.
   */
  record Run(int input, TextRun text) implements Carried {}

  /** A vector that is null only where the input is absent. */
  record Presence(int input) implements Carried {}

  /** Values that are worked out as the input is read, so that a fault makes a bad row. */
  record Computed(int input, Expression values, Layout layout) implements Carried {}

  /**
   * Values that a chain's later step works out from the result so far, and that only this step has.
   *
   * @param input the last input of that result
   */
  record Linked(int input, int step, Expression values, Layout layout) implements Carried {}

  /** A vector that a step adds after those of its inputs. The first has the index 0. */
  record Appended(int index) implements Carried {
    @Override
    public int input() {
      return -1;
    }
  }
}
