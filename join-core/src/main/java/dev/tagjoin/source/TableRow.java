package dev.tagjoin.source;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.base.wording.ColumnNames;
import java.util.List;

/** One row of a delimited table. */
public final class TableRow {
  private final List<String> columns;
  private final List<String> values;

  /** Creates a row with a value for each column. */
  public TableRow(List<String> columns, List<String> values) {
    checkArgument(columns.size() == values.size(), "A row has one value for each column.");
    this.columns = List.copyOf(columns);
    this.values = List.copyOf(values);
  }

  /**
   * Returns the value in the column of this name, whatever its case and surrounding spaces, or of
   * this number from 1.
   */
  public String get(String column) {
    List<Integer> named = ColumnNames.named(columns, column);
    checkArgument(
        named.size() < 2, "several columns are named '%s'; choose one by its number", column);
    int index = named.isEmpty() ? ColumnNames.number(column) - 1 : named.get(0);
    checkArgument(
        index >= 0 && index < values.size(), "there is no column '%s' among %s", column, columns);
    return values.get(index);
  }

  /** Returns the columns' names. */
  public List<String> columns() {
    return columns;
  }

  /** Returns the values in column order. */
  public List<String> values() {
    return values;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
