package dev.tagjoin.internal.connector.feed;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeInference;
import dev.tagjoin.internal.type.Widening;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the type of each column of Debezium's rows. The user's word comes first, then the events'
 * schemas, then the table's own column, and last the values. No unit and no scale is guessed.
 */
final class FeedTypes {
  private final TableQuery query;
  private final Feeds.Goal goal;
  private final boolean keepsTypes;
  private final boolean isSample;

  FeedTypes(TableQuery query, Feeds.Goal goal, boolean keepsTypes, boolean isSample) {
    this.keepsTypes = keepsTypes;
    this.query = query;
    this.goal = goal;
    this.isSample = isSample;
  }

  FeedColumn of(String name, FeedCensus.Seen seen) throws IOException {
    Integer twin = goal.twinOf(name);
    Type meant = twin == null ? null : meaningOf(twin);
    Type named = query.declaredType(name);
    if (named != null) {
      Type reading = asDebeziumCounts(named, meant);
      return new FeedColumn(
          name, Encodings.plain(reading), reading, Encodings.isEncoded(reading), null);
    }
    if (!seen.declared.isEmpty()) {
      Type type = holding(name, Iterables.transform(seen.declared, Encodings::plain));
      requireNoGuess(name, type, seen.kinds);
      return new FeedColumn(name, withDays(type));
    }
    if (meant != null) {
      requireNoGuess(name, meant, seen.kinds);
    }
    if (meant != null && !withDays(meant).equals(meant) && mayBeDays(twin, seen)) {
      return new FeedColumn(name, withDays(meant));
    }
    if (!seen.stored.isEmpty()) {
      return new FeedColumn(name, holding(name, seen.stored));
    }
    if (twin == null) {
      return guessed(name, seen);
    }
    // If the sample has no value here, the first real one restarts the run. It might need a
    // unit or a scale, and would otherwise be stored as text or skipped as a bad row.
    boolean isUnproved =
        isSample
            && seen.kinds.isEmpty()
            && (goal.table().operand(twin).isUntyped() || goal.skipsBadRows())
            && (requireNonNull(meant).isNumber() || Form.of(meant).isOrdinal());
    Type type = asInTable(twin);
    return new FeedColumn(name, type, type, false, isUnproved ? Set.of() : null);
  }

  // Debezium writes a time as a number only if it has no zone, and counts as if it were UTC.
  private static Type asDebeziumCounts(Type named, @Nullable Type meant) {
    if (!Encodings.isEncoded(named) || named.kind() != Type.Kind.TIMESTAMP) {
      return named;
    }
    boolean isTimeOfDay = meant != null && meant.kind() == Type.Kind.TIME;
    boolean isInstant = meant != null && meant.utc() && !isTimeOfDay;
    return Type.time(isTimeOfDay ? Type.Kind.TIME : named.kind(), named.scale(), isInstant)
        .labelled(named.label());
  }

  /**
   * Returns what a column of the table holds. For text or JSON that is a time or a double if its
   * first values are such, and else text.
   */
  private Type meaningOf(int column) throws IOException {
    InputTable table = goal.table();
    if (table.operand(column).origin() == Operand.Origin.STATED
        || !table.operand(column).isUntyped()) {
      return table.schema().type(column);
    }
    List<String> values = new ArrayList<>(table.firstValues(column));
    values.removeAll(table.operand(column).nullTokens());
    Optional<Type> time = TypeInference.ofTimes(values, table.operand(column).literal());
    if (time.isPresent()) {
      return time.get();
    }
    return values.stream().allMatch(JsonParts::isNumber)
            && values.stream().anyMatch(value -> value.contains("."))
        ? Type.DOUBLE
        : Type.TEXT;
  }

  // A table without types only seems to hold dates, so its column must still take other strings.
  private boolean mayBeDays(@Nullable Integer twin, FeedCensus.Seen seen) {
    return !goal.table().operand(requireNonNull(twin)).isUntyped()
        || seen.kinds.contains(ValueKind.WHOLE)
        || seen.kinds.contains(ValueKind.DIGITS)
        || seen.kinds.isEmpty();
  }

  /** Returns a type in which a whole number is read as days wherever it has a date. */
  private static Type withDays(Type type) {
    if (type.kind() == Type.Kind.DATE) {
      return Encodings.EPOCH_DAYS;
    }
    return type.hasPart(part -> part.kind() == Type.Kind.DATE)
        ? Type.nested(
            type.kind(),
            Lists.transform(type.children(), child -> child.withType(withDays(child.type()))))
        : type;
  }

  private static void requireNoGuess(String name, Type type, Set<ValueKind> kinds) {
    boolean isTime = type.kind() == Type.Kind.TIMESTAMP || type.kind() == Type.Kind.TIME;
    Arguments.require(
        !isTime || !(kinds.contains(ValueKind.WHOLE) || kinds.contains(ValueKind.DIGITS)),
        "The events have the times in %q as numbers, and no schema that tells their unit. Name it"
            + " with %s, or as epoch-ms or epoch-ns.",
        name,
        Setting.TYPES.on("right", name + "=epoch-us"));
    boolean mayBeBase64 =
        kinds.contains(ValueKind.BASE64)
            || (kinds.contains(ValueKind.DIGITS_OR_BASE64) && !kinds.contains(ValueKind.DIGITS));
    String size = type.kind() == Type.Kind.DECIMAL ? type.size() + "," + type.scale() : "P,S";
    Arguments.require(
        !type.isNumber() || !(mayBeBase64 || kinds.contains(ValueKind.NESTED)),
        "The events seem to have the numbers in %q in Base64, and no schema that tells their"
            + " scale. Name the database's own with %s, or plain digits with decimal(%s).",
        name,
        Setting.TYPES.on("right", name + "=" + Encodings.BASE64_DECIMAL + "(" + size + ")"),
        size);
  }

  private static Type holding(String name, Iterable<Type> types) {
    Type common = Type.NULL;
    for (Type type : types) {
      Type wider = Widening.common(common, type);
      if (wider == null) {
        throw Arguments.invalid(
            "Some events have the column %q as %t and others as %t. Name a type for all with %s.",
            name, common, type, Setting.TYPES.on("right", name + "=string"));
      }
      common = wider;
    }
    // Kafka Connect calls a decimal of unknown size one of 64 digits.
    return common.kind() == Type.Kind.DECIMAL && common.size() > Type.MAX_DIGITS
        ? Type.decimal(Type.MAX_DIGITS, Math.min(Type.MAX_DIGITS, common.scale()))
        : common;
  }

  /** Returns the type into which the JSON of a column of the table is decoded. */
  private Type asInTable(int column) {
    InputTable table = goal.table();
    Type type = table.schema().type(column);
    if (table.typing() == Typing.GUESSED && !table.partitionColumns().contains(column)) {
      return Type.JSON;
    }
    // Only the values as they are written tell how a type must grow. A sample guesses that none
    // must, and the first value that does not fit starts the run again.
    boolean mayGrow = goal.mayGrow() && !isSample && (type.isNumber() || type.isNested());
    return mayGrow || type.kind() == Type.Kind.NULL
        ? Type.JSON
        : type.isText() ? Type.STRING : type;
  }

  /** Returns a column that the table lacks, in the type that its values show. */
  private FeedColumn guessed(String name, FeedCensus.Seen seen) {
    Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);
    seen.kinds.forEach(kind -> kinds.add(kind.rough()));
    if (!kinds.isEmpty() && !keepsTypes) {
      return new FeedColumn(name, Type.JSON);
    }
    // Debezium writes a number with a fraction only for a float or a double.
    if (kinds.contains(ValueKind.FRACTION)) {
      kinds.add(ValueKind.WHOLE);
    }
    Type type =
        Map.of(
                Set.<ValueKind>of(), Type.NULL,
                Set.of(ValueKind.BOOLEAN), Type.BOOLEAN,
                Set.of(ValueKind.WHOLE), Type.LONG,
                Set.of(ValueKind.WHOLE, ValueKind.FRACTION), Type.DOUBLE,
                Set.of(ValueKind.TEXT), Type.STRING)
            .getOrDefault(kinds, Type.JSON);
    return new FeedColumn(
        name, type, type, false, isSample && !type.equals(Type.JSON) ? kinds : null);
  }
}
