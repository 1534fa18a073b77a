package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Negation;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Period;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeNames;
import dev.tagjoin.internal.type.Widening;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * An {@link AddedColumn} on the columns of its table.
 *
 * @param arguments the columns that it names, in the types that they were given
 */
public record Formula(AddedColumn written, List<ScanColumn> arguments) implements Serializable {
  /** Returns the column that it makes, or refuses columns of the wrong types. */
  ScanColumn toColumn(TableQuery query, Typing typing) {
    Operand plain =
        query.operand(written.name(), Type.NULL, Operand.Origin.STATED).withNullTokens(List.of());
    Operand values =
        switch (written.function()) {
          case CONSTANT ->
              plain.literal().withType(typing == Typing.NONE ? Type.TEXT : Type.STRING);
          case NEGATE -> ofNegation();
          case COALESCE -> ofFirstValue();
          case YEAR, MONTH, DAY, HOUR -> plain.withType(typeOfPeriods());
        };
    return new ScanColumn(-1, null, values, values, values.type(), this);
  }

  private Operand first() {
    return arguments.get(0).operand();
  }

  /**
   * Returns the added column with an argument's locale, zone and date format. It needs no null
   * tokens, since those of the argument are applied already.
   */
  private Operand like(Operand model, Type type) {
    return new Operand(
        written.name(),
        type,
        model.origin(),
        List.of(),
        model.dateFormat(),
        model.zone(),
        model.locale());
  }

  private Operand ofNegation() {
    requireFirst(first().type().isNumber(), "numbers");
    return like(first(), Negation.typeOf(first().type()));
  }

  private Type typeOfPeriods() {
    requireFirst(
        period().holds(first().type()), period() == Period.HOUR ? "times" : "dates or times");
    return period().type();
  }

  private Period period() {
    return Period.valueOf(written.function().name());
  }

  private void requireFirst(boolean fits, String wanted) {
    Arguments.require(
        fits || first().isUntyped() || first().type().equals(Type.NULL),
        "%s needs %s, but %q is %t. Read it as another type with %s.",
        Setting.ADD.to(written),
        wanted,
        first().name(),
        first().type(),
        Setting.TYPES);
  }

  private Operand ofFirstValue() {
    Operand common = first();
    for (ScanColumn argument : arguments) {
      common = meeting(common, argument.operand());
    }
    return like(common, common.type());
  }

  /** Returns a column that holds the values of two. Text is read as the type that it meets. */
  private Operand meeting(Operand one, Operand other) {
    if (one.type().equals(Type.NULL) || other.type().equals(Type.NULL)) {
      return one.type().equals(Type.NULL) ? other : one;
    }
    if (one.isUntyped() != other.isUntyped()) {
      return (one.isUntyped() ? other : one).stated();
    }
    Type wider = Widening.common(one.type(), other.type());
    Type type =
        wider != null
            ? wider
            : one.isUntyped()
                ? Type.JSON
                : one.type().isPointInTime() && other.type().isPointInTime()
                    ? TypeNames.anyTimestamp(one.type().utc() || other.type().utc())
                    : null;
    if (type == null || (one.isUntyped() && !Objects.equals(one.locale(), other.locale()))) {
      throw Arguments.invalid(
          "%s needs columns of one kind, but %q is %t and %q is %t%s. Give them one type with %s.",
          Setting.ADD.to(written),
          one.name(),
          one.type(),
          other.name(),
          other.type(),
          type == null ? "" : " in another spelling",
          Setting.TYPES);
    }
    return one.withType(type);
  }

  /**
   * Returns how the cells of an argument become those of the added column, for one thread. It gives
   * null for a null, so that the next argument has its turn.
   */
  Conversion conversionOf(int argument, Type type) {
    Operand from = arguments.get(argument).operand();
    if (from.type().equals(Type.NULL)) {
      return (cell, out) -> false;
    }
    if (written.function() != AddedColumn.Function.COALESCE) {
      return written.function() == AddedColumn.Function.NEGATE
          ? new Negation(from)
          : period().of(from, false);
    }
    Conversion cast = Casts.of(from, type);
    // As in a key, an empty field of delimited text is null.
    return from.type().equals(Type.TEXT)
        ? (cell, out) -> cell.length > 0 && cast.apply(cell, out)
        : cast;
  }
}
