package dev.tagjoin.internal.connector.scan;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Numbers;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link Filter} on its column, for one thread. Null passes no test but {@code is null}. */
public final class ColumnTest {
  private static final Pattern LEADING_ZEROS = Pattern.compile("[-+]?0\\d+");

  private final Filter filter;
  private final Filter.Operator operator;
  private final Operand column;
  private final ValueReader presence;
  // The values by the form that each is compared in.
  private final Map<Form, Values> byForm = new EnumMap<>(Form.class);
  private final Values[] groups;
  private final Slice view = new Slice();

  private record Values(ValueReader cells, TreeSet<Slice> values) {}

  /** Refuses a value that is not of the column's type. */
  public ColumnTest(Filter filter, Operand column) {
    checkState(filter.other() == null);
    this.filter = filter;
    this.column = column;
    operator = filter.operator();
    presence = new ValueReader(new ValueRule(column, CommonType.in(Form.TEXT, List.of(column))));
    filter.values().forEach(this::add);
    groups = byForm.values().toArray(Values[]::new);
  }

  Filter filter() {
    return filter;
  }

  private void add(Filter.Literal literal) {
    CommonType common =
        column.isUntyped()
            ? CommonType.in(formAgainstText(literal), List.of(column))
            : CommonType.of(List.of(column.stated(), column.literal()));
    Operand typed = column.literal();
    if (common.domain() == Domain.TIME && new Times(null).parse(literal.text()) == null) {
      typed = typed.withDateFormat(column.dateFormat()).withLocale(column.locale());
    }
    try {
      Slice text = Slice.of(literal.text());
      if (common.form() == Form.BOOLEAN || common.form() == Form.UUID) {
        Casts.of(typed, column.type()).apply(new Slice().set(text), new ByteBuilder());
      }
      Slice value = new ValueReader(new ValueRule(typed, common)).read(text);
      checkArgument(value != null || !common.form().isOrdinal(), "is empty.");
      byForm
          .computeIfAbsent(
              common.form(),
              form -> new Values(new ValueReader(new ValueRule(column, common)), new TreeSet<>()))
          .values()
          .add(value == null ? new Slice() : Slice.of(value.copy()));
    } catch (IllegalArgumentException e) {
      throw Arguments.invalid(
          "In %s on %q, which is %t, the value %q%s",
          filter.setting(),
          filter.column(),
          column.type(),
          literal.text(),
          common.domain() == Domain.NUMBER
              ? " is not a number."
              : common.form().isOrdinal() ? " is not in ISO-8601." : " is none.");
    }
  }

  private Form formAgainstText(Filter.Literal literal) {
    String text = literal.text();
    boolean isStoredString =
        column.type().kind() == Type.Kind.STRING && column.origin() == Operand.Origin.STATED;
    if (!literal.quoted() && (operator.needsOrder() || !isStoredString)) {
      if (column.times().parse(text) != null && Numbers.parse(text) == null) {
        return Form.INSTANT;
      }
      if (Numbers.parse(text) != null && !LEADING_ZEROS.matcher(text).matches()) {
        return Form.NUMBER;
      }
      if (new Times(null).parse(text) != null) {
        return Form.INSTANT;
      }
      if (text.matches("([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)?")) {
        return Form.TIME_OF_DAY;
      }
      // In the order of text, such a value would silently keep other rows than were meant.
      if (operator.needsOrder()
          && Numbers.parse(text) == null
          && column.plainNumber(text) != null) {
        throw Arguments.invalid(
            "The values of %s have the plain spelling under any %s. Write %t for %q.",
            filter.setting(), Setting.LOCALE, column.plainNumber(text), text);
      }
    }
    return column.type().kind() == Type.Kind.JSON ? Form.TEXT_OR_JSON : Form.TEXT;
  }

  /**
   * Returns whether a cell passes.
   *
   * @throws IllegalArgumentException if the test needs an order by value, and the cell is no such
   *     value
   */
  public boolean passes(@Nullable Slice cell) {
    if (groups.length == 0 || cell == null) {
      return operator
          == (cell == null || presence.read(view.set(cell)) == null
              ? Filter.Operator.IS_NULL
              : Filter.Operator.IS_NOT_NULL);
    }
    for (Values group : groups) {
      Slice value;
      try {
        value = group.cells.read(view.set(cell));
      } catch (IllegalArgumentException ofAnotherKind) {
        if (operator.needsOrder()) {
          throw ofAnotherKind;
        }
        continue;
      }
      if (value == null) {
        // Blank text is no number, but it is a value.
        return !operator.needsOrder()
            && operator.admits(1)
            && presence.read(view.set(cell)) != null;
      }
      if (operator.needsOrder()) {
        return operator.admits(value.compareTo(group.values.first()));
      }
      if (group.values.contains(value)) {
        return operator.admits(0);
      }
    }
    return operator.admits(1);
  }

  /** Returns whether a cell between these two could pass, or be a bad row. */
  public boolean mayPass(Slice least, Slice greatest) {
    Type type = column.type();
    // Statistics of floats leave out NaN, which is the greatest value here.
    if (!isOrderedAsStored() || (type.isFloating() && operator.admits(1))) {
      return true;
    }
    Slice low = groups[0].cells.read(view.set(least));
    low = low == null ? null : Slice.of(low.copy());
    Slice high = groups[0].cells.read(view.set(greatest));
    if (low == null || high == null || low.compareTo(high) > 0) {
      return true;
    }
    TreeSet<Slice> values = groups[0].values;
    if (operator.needsOrder()) {
      return operator.admits(low.compareTo(values.first()))
          || operator.admits(high.compareTo(values.first()));
    }
    return operator.admits(0)
        ? !values.subSet(low, true, high, true).isEmpty()
        : low.compareTo(high) != 0 || !values.contains(low);
  }

  private boolean isOrderedAsStored() {
    return byForm.size() == 1
        && (column.type().isText()
            ? byForm.containsKey(Form.TEXT)
            : Form.of(column.type()).isOrdinal());
  }
}
