package dev.tagjoin.internal.connector.csv;

import java.io.Serializable;

/**
 * What a row of one file must look like.
 *
 * @param excess what the file's first rows have beyond the header
 * @param commentsAbove the comments before the file's data, which no reader meets
 */
record RowRules(int width, boolean pad, boolean keepEmpty, Excess excess, long commentsAbove)
    implements Serializable {
  enum Excess {
    NONE,
    /** Every row ends in a separator. */
    SEPARATOR,
    /** Every row has a field that the header does not name. */
    FIELD
  }

  /** Returns the fields of a sound row. */
  int fields() {
    return excess == Excess.SEPARATOR ? width + 1 : width;
  }
}
