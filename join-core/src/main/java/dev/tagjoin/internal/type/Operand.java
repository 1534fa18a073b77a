package dev.tagjoin.internal.type;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column as one side of a comparison or a cast, with what the user said about its values.
 *
 * @param nullTokens spellings of null
 * @param dateFormat how its text spells times; null for ISO-8601
 * @param zone the zone of its times that have none
 */
public record Operand(
    String name,
    Type type,
    Origin origin,
    List<String> nullTokens,
    @Nullable String dateFormat,
    ZoneId zone)
    implements Serializable {
  /** Where the type comes from. */
  public enum Origin {
    /** The file or the user states it. */
    STATED,
    /** The values are text that may spell any type, as in CSV, folder names and literals. */
    TEXT,
    /** The values are JSON, whose strings may spell any type. */
    JSON,
    /** The values are text that all reads back unchanged as this type. */
    INFERRED
  }

  /** Returns a column of a stated type, or else of text, about which the user said nothing. */
  public static Operand of(String name, Type type) {
    return new Operand(
        name,
        type,
        type.kind() == Type.Kind.TEXT ? Origin.TEXT : Origin.STATED,
        List.of(),
        null,
        ZoneOffset.UTC);
  }

  /** Returns a value that the user typed for this column. Its times are in ISO-8601. */
  public Operand literal() {
    return new Operand(name, Type.STRING, Origin.TEXT, List.of(), null, zone);
  }

  /** Returns the column as if its type had been stated. */
  public Operand stated() {
    return new Operand(name, type, Origin.STATED, nullTokens, dateFormat, zone);
  }

  public Operand withType(Type other) {
    return new Operand(name, other, origin, nullTokens, dateFormat, zone);
  }

  public Operand withNullTokens(List<String> tokens) {
    return new Operand(name, type, origin, tokens, dateFormat, zone);
  }

  public Operand withDateFormat(@Nullable String pattern) {
    return new Operand(name, type, origin, nullTokens, pattern, zone);
  }

  /** Returns whether its values are read as the type that they meet. */
  public boolean isUntyped() {
    return type.isText() || type.kind() == Type.Kind.JSON;
  }

  /** Returns whether a cell of this column means what the same cell of the other does. */
  public boolean readsLike(Operand other) {
    boolean isSameType =
        type.equals(other.type)
            || (type.isText() && other.type.isText())
            || (type.kind() == Type.Kind.INTEGER && other.type.kind() == Type.Kind.INTEGER);
    return isSameType
        && origin == other.origin
        && nullTokens.equals(other.nullTokens)
        && Objects.equals(dateFormat, other.dateFormat)
        && zone.equals(other.zone);
  }
}
