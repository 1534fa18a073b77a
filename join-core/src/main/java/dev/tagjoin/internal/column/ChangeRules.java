package dev.tagjoin.internal.column;

import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ChangeFolder} needs to know.
 *
 * @param columns the table's
 * @param order the ordinals that order a key's changes
 * @param rowOrder the same in the table, if it has them
 * @param deleteFlag a vector that is not null for a delete
 */
record ChangeRules(
    List<Column> columns,
    List<Carried> order,
    List<RowOrder> rowOrder,
    @Nullable Carried deleteFlag,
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
  record Column(
      Carried inTable,
      @Nullable Carried inChange,
      boolean isKey,
      Type type,
      @Nullable String member,
      @Nullable TextField field)
      implements Serializable {}

  record RowOrder(Carried column, ValueRule rule) implements Serializable {}
}
