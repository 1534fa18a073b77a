package dev.tagjoin.internal.operator.fold;

import dev.tagjoin.internal.operator.VectorName;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@link FoldOperator} which vectors have the values, the order and the deletes.
 *
 * @param columns one for each column of the table
 * @param order the ordinals that order a key's changes
 * @param rowOrder the table's columns that tell how new a row is, if it has any
 * @param deleteFlag a vector that is not null for a delete
 */
public record ChangeRules(
    List<Column> columns,
    List<VectorName> order,
    List<RowOrder> rowOrder,
    @Nullable VectorName deleteFlag,
    boolean keepsOnNull)
    implements Serializable {
  /**
   * A column of the table, and the changes' values for it in its type, if they have any.
   *
   * @param type a struct, or JSON, if its values have fields that are kept one by one
   * @param member the name of its member, if the table's rows are written as the JSON objects that
   *     they were
   * @param field null unless the table's cells are fields as delimited text spells them
   */
  public record Column(
      VectorName inTable,
      @Nullable VectorName inChange,
      boolean isKey,
      Type type,
      @Nullable String member,
      @Nullable TextField field)
      implements Serializable {}

  /** A column of the table that orders its rows among the changes, and how it is read. */
  public record RowOrder(VectorName column, ValueRule rule) implements Serializable {}
}
