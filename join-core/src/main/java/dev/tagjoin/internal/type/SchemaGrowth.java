package dev.tagjoin.internal.type;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.message.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Works out the columns that a table needs for further rows. Old columns keep their names and
 * places, and new columns and fields come last.
 */
public final class SchemaGrowth {
  private SchemaGrowth() {}

  /**
   * Returns the table's columns after they have grown for rows with these columns. A new column
   * whose type is unknown, since it has only nulls, is left out. A type that cannot grow stays, so
   * the caller must still cast the rows' values exactly.
   *
   * @param mayWiden tells whether the table can change a stored type into a wider one
   */
  public static List<Column> of(
      List<Column> table, List<Column> rows, BiPredicate<Type, Type> mayWiden) {
    return grow(
        table,
        rows,
        ColumnNames.pair(Lists.transform(table, Column::name), Lists.transform(rows, Column::name)),
        mayWiden);
  }

  /** Returns a stored type after it has grown for values of another. */
  public static Type of(Type stored, Type added, BiPredicate<Type, Type> mayWiden) {
    if (stored.isNested() && stored.kind() == added.kind()) {
      List<Column> children =
          grow(
              stored.children(),
              added.children(),
              SchemaPairing.ofChildren(stored, added),
              mayWiden);
      if (stored.kind() == Type.Kind.MAP) {
        // A key with a further field would be another key, and Iceberg lets no key change.
        children = List.of(stored.children().get(0), children.get(1));
      }
      return children.equals(stored.children()) ? stored : Type.nested(stored.kind(), children);
    }
    Type wider = stored.isText() ? null : Widening.common(stored, added);
    if (wider != null
        && wider.kind() == Type.Kind.DECIMAL
        && stored.kind() == Type.Kind.DECIMAL
        && !mayWiden.test(stored, wider)) {
      // A fraction that is too long is a fault of its own row, and must not keep larger values out.
      wider = Type.decimal(wider.size() - wider.scale() + stored.scale(), stored.scale());
    }
    return wider != null && !wider.equals(stored) && mayWiden.test(stored, wider) ? wider : stored;
  }

  /**
   * Returns whether engines read files of the stored type in the wider one. That holds for a longer
   * whole number, a double for a float, and more digits before a decimal's point.
   */
  public static boolean isPromotion(Type stored, Type wider) {
    return switch (stored.kind()) {
      case INTEGER -> wider.kind() == Type.Kind.INTEGER;
      case FLOAT -> wider.kind() == Type.Kind.DOUBLE;
      case DECIMAL ->
          wider.kind() == Type.Kind.DECIMAL
              && wider.scale() == stored.scale()
              && wider.size() <= Type.MAX_DIGITS;
      default -> false;
    };
  }

  private static List<Column> grow(
      List<Column> stored,
      List<Column> added,
      List<Integer> partners,
      BiPredicate<Type, Type> mayWiden) {
    List<Column> grown = new ArrayList<>();
    for (Column column : stored) {
      int partner = partners.get(grown.size());
      grown.add(
          partner == SchemaPairing.ABSENT
              ? column
              : column.withType(of(column.type(), added.get(partner).type(), mayWiden)));
    }
    for (int index = 0; index < added.size(); index++) {
      if (!partners.contains(index) && added.get(index).type().kind() != Type.Kind.NULL) {
        grown.add(added.get(index).orNull());
      }
    }
    return List.copyOf(grown);
  }
}
