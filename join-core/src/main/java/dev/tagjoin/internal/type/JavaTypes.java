package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.reflect.TypeToken;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.value.RecordShape;
import dev.tagjoin.result.InvalidJoinException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says in which type a result stores a Java class.
 *
 * @param asText whether the result is text, which has no limit on the digits of a number or a time
 * @param timestampUnit null where the result keeps nanoseconds in any year
 */
public record JavaTypes(boolean asText, @Nullable TimeUnit timestampUnit) {
  /** Is the type of a {@code BigDecimal} whose column states no digits. */
  public static final Type USUAL_DECIMAL = Type.decimal(38, 18);

  private static final int MICRO_SCALE = 6;
  private static final Set<Type.Kind> SCALED =
      EnumSet.of(Type.Kind.DECIMAL, Type.Kind.TIME, Type.Kind.TIMESTAMP, Type.Kind.DURATION);

  /** Takes apart the objects of the classes that have a type here. */
  public static final JavaWriter.Model MODEL =
      new JavaWriter.Model() {
        @Override
        public Function<Object, @Nullable Object> getter(Column field, int index) {
          return record -> RecordShape.of(record.getClass()).get(record, index);
        }

        @Override
        public @Nullable Object unwrap(Object value) {
          return value instanceof Optional<?> optional ? optional.orElse(null) : value;
        }
      };

  private static final Map<Class<?>, Type> PLAIN =
      ImmutableMap.<Class<?>, Type>builder()
          .put(String.class, Type.STRING)
          .put(Boolean.class, Type.BOOLEAN)
          .put(Byte.class, Type.sized(Type.Kind.INTEGER, Byte.SIZE))
          .put(Short.class, Type.sized(Type.Kind.INTEGER, Short.SIZE))
          .put(Integer.class, Type.sized(Type.Kind.INTEGER, Integer.SIZE))
          .put(Long.class, Type.LONG)
          .put(Float.class, Type.of(Type.Kind.FLOAT))
          .put(Double.class, Type.DOUBLE)
          .put(BigDecimal.class, USUAL_DECIMAL)
          .put(LocalDate.class, Type.DATE)
          .put(LocalTime.class, Type.time(Type.Kind.TIME, MICRO_SCALE, false))
          .put(LocalDateTime.class, Type.time(Type.Kind.TIMESTAMP, MICRO_SCALE, false))
          .put(Instant.class, Type.time(Type.Kind.TIMESTAMP, MICRO_SCALE, true))
          .put(Duration.class, Type.time(Type.Kind.DURATION, MICRO_SCALE, false))
          .put(Period.class, Type.MONTHS)
          .put(UUID.class, Type.of(Type.Kind.UUID))
          .put(byte[].class, Type.of(Type.Kind.BINARY))
          .build();

  /** Refuses a class that no column can hold. */
  public static void requireStorable(String column, java.lang.reflect.Type values) {
    new JavaTypes(true, null).typeOf(column, values);
  }

  /** Returns the bits that the values of a whole number's type take with a sign. */
  public static int signedBits(Type whole) {
    return whole.size() + (whole.kind() == Type.Kind.UNSIGNED ? 1 : 0);
  }

  /**
   * Returns the type in which to take Java's values for a column that a table stores already. It
   * has the stored digits, since the usual ones could refuse or pad a value on its way there.
   */
  public static Type toward(Type usual, Type stored) {
    if (usual.equals(USUAL_DECIMAL) && stored.isText()) {
      return Type.JSON;
    }
    if (usual.kind() != stored.kind() || usual.utc() != stored.utc()) {
      return usual;
    }
    if (!usual.isNested()) {
      return SCALED.contains(usual.kind()) ? stored : usual;
    }
    List<Integer> partners = SchemaPairing.ofChildren(usual, stored);
    List<Column> parts = new ArrayList<>();
    for (Column part : usual.children()) {
      int partner = partners.get(parts.size());
      parts.add(
          partner == SchemaPairing.ABSENT
              ? part
              : part.withType(toward(part.type(), stored.children().get(partner).type())));
    }
    return Type.nested(usual.kind(), parts);
  }

  public Type typeOf(String column, java.lang.reflect.Type values) {
    return typeOf(column, TypeToken.of(values), new HashSet<>());
  }

  private Type typeOf(String column, TypeToken<?> values, Set<Class<?>> enclosing) {
    Class<?> raw = values.wrap().getRawType();
    Type plain = raw.isEnum() ? Type.STRING : PLAIN.get(raw);
    if (plain != null) {
      return fitted(plain);
    }
    if (raw == Optional.class) {
      return typeOf(column, argument(values, Optional.class, 0), enclosing);
    }
    if (raw.isArray() || Collection.class.isAssignableFrom(raw)) {
      TypeToken<?> element =
          raw.isArray()
              ? requireNonNull(values.getComponentType())
              : argument(values, Collection.class, 0);
      return Type.nested(
          Type.Kind.LIST, List.of(new Column("element", typeOf(column, element, enclosing), true)));
    }
    if (Map.class.isAssignableFrom(raw)) {
      return Type.nested(
          Type.Kind.MAP,
          List.of(
              new Column("key", typeOf(column, argument(values, Map.class, 0), enclosing), false),
              new Column(
                  "value", typeOf(column, argument(values, Map.class, 1), enclosing), true)));
    }
    if (!raw.isRecord()) {
      throw refusal(
          column,
          raw,
          Message.of(
              "A column holds an enum, one of %s, or a record of these. A record's component"
                  + " may also be a list, set, array, map or optional of a stated class.",
              Display.list(PLAIN.keySet().stream().map(Class::getSimpleName).toList())));
    }
    if (raw.getRecordComponents().length == 0 || !enclosing.add(raw)) {
      throw refusal(column, raw, "A nested record needs a component, and cannot contain itself.");
    }
    List<Column> fields = new ArrayList<>();
    for (RecordComponent part : raw.getRecordComponents()) {
      fields.add(
          new Column(
              part.getName(),
              typeOf(column, values.resolveType(part.getGenericType()), enclosing),
              true));
    }
    enclosing.remove(raw);
    return Type.nested(Type.Kind.STRUCT, fields);
  }

  private static TypeToken<?> argument(TypeToken<?> values, Class<?> generic, int index) {
    return values.resolveType(generic.getTypeParameters()[index]);
  }

  private Type fitted(Type plain) {
    return switch (plain.kind()) {
      case DECIMAL -> asText ? Type.JSON : plain;
      case TIME, DURATION -> asText ? Type.time(plain.kind(), Ticks.NANO_SCALE, false) : plain;
      case TIMESTAMP ->
          timestampUnit == null
              ? TypeNames.anyTimestamp(plain.utc())
              : Type.time(plain.kind(), TimeScales.scale(timestampUnit), plain.utc());
      default -> plain;
    };
  }

  private static InvalidJoinException refusal(String column, Class<?> values, String rule) {
    return Arguments.invalid(
        "The column %q cannot hold a %s. %s", column, values.getTypeName(), rule);
  }
}
