package dev.tagjoin.internal.connector.scan;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Stored rows as a part of their table.
 *
 * @param positions for each stored column of the table, its index in the part, or -1; empty if they
 *     are the same
 * @param constants the cells of columns that are not read from the part, such as its partition's
 *     values. Any other such column is null.
 */
public record TablePart(StoredPart stored, List<Integer> positions, Map<Integer, byte[]> constants)
    implements Serializable {
  /** Makes a part that has just the table's columns. */
  public TablePart(StoredPart stored) {
    this(stored, List.of(), Map.of());
  }

  public int position(int column) {
    return positions.isEmpty() ? column : positions.get(column);
  }

  /** Returns this part with another reader of the same columns. */
  public TablePart with(StoredPart other) {
    return new TablePart(other, positions, constants);
  }

  /** Returns this part with one cell in all rows of a column that it does not store. */
  public TablePart withConstant(int column, byte[] cell) {
    Map<Integer, byte[]> all = new HashMap<>(constants);
    all.put(column, cell);
    return new TablePart(stored, positions, all);
  }
}
