package dev.tagjoin.internal.column;

import com.google.common.collect.Sets;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Axis;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Works out how the columns that a step matches are read. */
final class KeyTypeResolver {
  private final CommonTypes commonTypes;
  private final Node.Keyed step;
  private final Axis placing;
  private final int keyWidth;
  // For each side, the key's columns and then the axis's.
  private final List<List<ResultColumn>> sides;
  private final List<CommonType> key = new ArrayList<>();
  private final CommonType axis;
  private final Set<ValueRule.Leniency> leniency;

  KeyTypeResolver(
      CommonTypes commonTypes,
      Node.Keyed step,
      List<List<ResultColumn>> sides,
      int keyWidth,
      @Nullable ColumnPairing wholeRow)
      throws IOException {
    leniency =
        wholeRow == null
            ? leniency(step)
            : Sets.immutableEnumSet(Sets.union(leniency(step), wholeRow.leniency()));
    placing = Axis.of(step);
    this.commonTypes = commonTypes;
    this.step = step;
    this.sides = sides;
    this.keyWidth = keyWidth;
    List<KeyType> asked = step.settings().list(Setting.KEY_TYPES, KeyType.class);
    if (asked.size() > 1 && asked.size() != keyWidth) {
      throw Arguments.invalid(
          "%s gives %s for %s. Give one for each, or one for all.",
          Setting.KEY_TYPES,
          Display.count(asked.size(), "type"),
          Display.count(keyWidth, "key column"));
    }
    for (int part = 0; part < keyWidth; part++) {
      key.add(
          wholeRow != null
              ? commonTypes.ofComparison(across(part))
              : commonTypes.ofKey(
                  across(part),
                  asked.isEmpty() ? null : asked.get(Math.min(part, asked.size() - 1)),
                  step.operation()));
    }
    List<ResultColumn.Origin> placed =
        sides.stream()
            .flatMap(side -> side.stream().skip(keyWidth))
            .flatMap(column -> column.origins().stream())
            .toList();
    axis =
        placing.isEmpty()
            ? CommonType.in(Form.TEXT, List.of())
            : placing.kind() == Axis.Kind.NETWORKS
                ? commonTypes.ofNetworks(placed.get(placed.size() - 1))
                : commonTypes.ofAxis(placed, domains().contains(Domain.TIME));
    if (placing.kind() == Axis.Kind.NETWORKS && step.bounds().closed() != Closed.BOTH) {
      throw new InvalidJoinException(
          Setting.CLOSED + " does not apply to CIDR blocks, which hold all their addresses.");
    }
    Distance tolerance = step.settings().get(Setting.TOLERANCE, Distance.class);
    if (tolerance != null) {
      commonTypes.requireUnit(Setting.TOLERANCE, tolerance, placed, axis);
    }
    if (placing.kind() == Axis.Kind.TIMES
        && !placing.isEmpty()
        && !axis.domain().countsSeconds()
        && placed.stream()
            .allMatch(each -> commonTypes.operand(each).type().kind() != Type.Kind.NULL)) {
      throw Arguments.invalid(
          "%s is a span of time, but %q holds numbers, whose unit is not known. Give the"
              + " tolerance as a number in that unit.",
          Setting.TOLERANCE, sides.get(0).get(keyWidth).name());
    }
  }

  private List<ResultColumn.Origin> across(int part) {
    return sides.stream().flatMap(side -> side.get(part).origins().stream()).toList();
  }

  private List<Domain> domains() {
    return key.stream().map(CommonType::domain).toList();
  }

  boolean readsTimes() {
    return axis.domain() == Domain.TIME || domains().contains(Domain.TIME);
  }

  KeyStyle style() {
    if (keyWidth == 0) {
      return KeyStyle.NONE;
    }
    Map<Integer, KeyStyle.Unit> units = new HashMap<>();
    for (int part = 0; part < keyWidth; part++) {
      KeyStyle.Unit unit = unitOf(part);
      if (unit != null && !unit.equals(KeyStyle.Unit.ONE)) {
        units.put(part, unit);
      }
    }
    if (keyWidth == 1 && isWhole(0)) {
      return new KeyStyle(KeyStyle.Kind.WHOLE, units);
    }
    if (keyWidth != 1 || key.get(0).domain() != Domain.TEXT) {
      return new KeyStyle(KeyStyle.Kind.ENCODED, units);
    }
    // A bare key cannot tell an empty string from null, which a cogroup shows to the user.
    boolean tellsApart =
        step.operation() == Operation.COGROUP
            || (step.has(Setting.NULLS_MATCH) && !key.get(0).emptyIsNull());
    return tellsApart ? KeyStyle.ENCODED : KeyStyle.BARE_TEXT;
  }

  private boolean isWhole(int part) {
    return unitOf(part) != null;
  }

  /**
   * Returns what a part of the key counts if it is a long of one unit on every side, or else null.
   */
  private KeyStyle.@Nullable Unit unitOf(int part) {
    if (part >= keyWidth) {
      return null;
    }
    Set<KeyStyle.Unit> units = new HashSet<>();
    for (ResultColumn.Origin origin : across(part)) {
      Operand operand = commonTypes.operand(origin);
      Type type = operand.type();
      Form form = key.get(part).form();
      boolean isAsStored =
          type.isExactNumber()
              ? form.domain() == Domain.NUMBER
              : form.isOrdinal() && form == Form.of(type);
      if (!isAsStored || type.layout() != Layout.WHOLE || !operand.nullTokens().isEmpty()) {
        return null;
      }
      units.add(
          new KeyStyle.Unit(
              form.domain(),
              BigDecimal.valueOf(
                  type.kind() == Type.Kind.DATE ? Duration.ofDays(1).toSeconds() : 1,
                  type.scale())));
    }
    // A cogroup shows its keys to the user, who knows no unit.
    boolean isPlain = step.operation() != Operation.COGROUP || units.contains(KeyStyle.Unit.ONE);
    return units.size() == 1 && isPlain ? units.iterator().next() : null;
  }

  /** Returns how the rows of a side that is an input get their keys. */
  KeyForm formOfInput(int side) {
    return form(
        side,
        (part, column) ->
            matched(
                side, part, column.own(), new Expression.Read(new Carried.Value(column.own()))));
  }

  /** Returns how the result of the step {@code before} gets its keys. */
  KeyForm formOfResult(Expressions expressions, int before) {
    return form(
        0,
        (part, column) ->
            expressions.firstOf(
                column.origins(),
                isWhole(part) ? Layout.WHOLE : Layout.BYTES,
                before,
                origin -> matched(0, part, origin, expressions.read(origin, before))));
  }

  private KeyForm form(int side, BiFunction<Integer, ResultColumn, Expression> value) {
    List<Expression> values = new ArrayList<>();
    sides.get(side).forEach(column -> values.add(value.apply(values.size(), column)));
    return new KeyForm(values, domains(), style(), step.has(Setting.NULLS_MATCH), step.bounds());
  }

  private Expression matched(int side, int part, ResultColumn.Origin origin, Expression cells) {
    return isWhole(part) ? cells : new Expression.Matched(cells, rule(side, part, origin));
  }

  /** Returns how a column is read that stands at this index among a side's. */
  ValueRule rule(int side, int index, ResultColumn.Origin origin) {
    Operand operand = commonTypes.operand(origin);
    if (index < keyWidth) {
      return new ValueRule(operand, key.get(index), leniency);
    }
    boolean isNetwork = placing.kind() == Axis.Kind.NETWORKS && side == 1;
    return new ValueRule(
        operand,
        isNetwork
            ? CommonType.in(index == keyWidth ? Form.NETWORK_START : Form.NETWORK_END, List.of())
            : axis);
  }

  private static Set<ValueRule.Leniency> leniency(Node.Keyed step) {
    return Arrays.stream(ValueRule.Leniency.values())
        .filter(each -> step.has(Setting.valueOf(each.name())))
        .collect(Sets.toImmutableEnumSet());
  }

  /** Returns the stored bytes of a key that the user typed, with dates in ISO-8601. */
  byte[] encode(List<?> parts) {
    if (parts.size() != keyWidth) {
      throw Arguments.invalid(
          "The hot key %s needs %s, one for each key column.",
          Display.list(parts.stream().map(Object::toString).toList()),
          Display.count(keyWidth, "part"));
    }
    ByteBuilder out = new ByteBuilder();
    for (int part = 0; part < keyWidth; part++) {
      Slice value;
      try {
        value =
            new ValueReader(rule(0, part, across(part).get(0)).forLiteral())
                .read(Slice.of(parts.get(part).toString()));
      } catch (IllegalArgumentException e) {
        throw new InvalidJoinException("In " + Setting.HOT_KEY + ", the key " + e.getMessage());
      }
      if (style().equals(KeyStyle.BARE_TEXT)) {
        return value == null ? new byte[0] : value.copy();
      }
      KeyStyle.Unit unit = style().units().get(part);
      if (value == null) {
        KeyCodec.putNull(out);
      } else if (unit != null
          && Ordinals.decode(value.bytes, value.offset) instanceof BigDecimal number) {
        // Spreading is exact for any key, so a value between two stored ones may stand for either.
        KeyCodec.putWhole(out, number.divideToIntegralValue(unit.size()).longValue());
      } else {
        KeyCodec.put(out, key.get(part).domain(), value);
      }
    }
    return out.toByteArray();
  }
}
