package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.step.Bounds;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.option.Closed;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says how a side's rows get their key and their place on the axis.
 *
 * @param values those of the key, and then those of the axis: none, a point or two bounds
 * @param key the domain of each key column
 * @param reach if it is not null, a point stands for the interval of the values within it
 */
record KeyForm(
    List<Expression> values,
    List<Domain> key,
    KeyStyle style,
    boolean nullsMatch,
    Bounds bounds,
    @Nullable Distance reach)
    implements Serializable {
  KeyForm(
      List<Expression> values,
      List<Domain> key,
      KeyStyle style,
      boolean nullsMatch,
      Bounds bounds) {
    this(values, key, style, nullsMatch, bounds, null);
  }

  int axisValues() {
    return values.size() - key.size();
  }

  /** Returns a form without an axis whose rows are ordered within a key by one more value. */
  KeyForm orderedBy(Expression order) {
    return new KeyForm(
        Stream.concat(values.stream(), Stream.of(order)).toList(), key, style, nullsMatch, bounds);
  }

  /**
   * Returns a copy of this form, which must have no axis yet, that places rows by a point or two
   * bounds.
   */
  KeyForm along(List<Expression> axis, Closed closed, @Nullable Distance around) {
    return new KeyForm(
        Stream.concat(values.stream(), axis.stream()).toList(),
        key,
        style,
        nullsMatch,
        new Bounds(closed, false),
        around);
  }

  /** Returns the words that start the message about a bad value at this index. */
  String role(int index) {
    return index >= values.size()
            || values.get(index) instanceof Expression.Named
            || values.get(index) instanceof AxisValue
        ? ""
        : index < key.size() ? "the key " : axisValues() == 1 ? "the time or point " : "the bound ";
  }

  /** Returns the stored column that a part of the key is, if its values are matched as stored. */
  OptionalInt storedKey(int part, TableScanner table) {
    Expression value = values.get(part);
    if (value instanceof Expression.Matched spelled
        && spelled.rule().leniency().isEmpty()
        && spelled.rule().common().form()
            == CommonType.of(List.of(spelled.rule().operand())).form()) {
      value = spelled.values();
    }
    return value instanceof Expression.Read read && read.vector() instanceof Carried.Value own
        ? table.columns().get(own.column()).unchanged()
        : OptionalInt.empty();
  }
}
