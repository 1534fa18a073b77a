package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.bytes.Slice;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column as one side of a comparison or a cast, with what the user said about its values.
 *
 * @param nullTokens spellings of null
 * @param dateFormat how its text spells times; null for ISO-8601
 * @param zone the zone of its times that have none
 * @param locale how its text spells numbers and the names of months; null for the plain spelling
 */
public record Operand(
    String name,
    Type type,
    Origin origin,
    List<String> nullTokens,
    @Nullable String dateFormat,
    ZoneId zone,
    @Nullable Locale locale)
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

  /** Creates a column whose text has the plain spelling. */
  public Operand(
      String name,
      Type type,
      Origin origin,
      List<String> nullTokens,
      @Nullable String dateFormat,
      ZoneId zone) {
    this(name, type, origin, nullTokens, dateFormat, zone, null);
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

  /** Returns a value that the user typed for this column. It has the plain spelling. */
  public Operand literal() {
    return new Operand(name, Type.STRING, Origin.TEXT, List.of(), null, zone);
  }

  /** Returns the column as if its type had been stated. */
  public Operand stated() {
    return new Operand(name, type, Origin.STATED, nullTokens, dateFormat, zone, locale);
  }

  public Operand withType(Type other) {
    return new Operand(name, other, origin, nullTokens, dateFormat, zone, locale);
  }

  public Operand withNullTokens(List<String> tokens) {
    return new Operand(name, type, origin, tokens, dateFormat, zone, locale);
  }

  public Operand withDateFormat(@Nullable String pattern) {
    return new Operand(name, type, origin, nullTokens, pattern, zone, locale);
  }

  public Operand withLocale(@Nullable Locale other) {
    return new Operand(name, type, origin, nullTokens, dateFormat, zone, other);
  }

  /** Returns the reader of the times that its text spells. */
  public Times times() {
    return new Times(dateFormat, locale);
  }

  /** Returns the plain spelling of the number that its text spells, or null if that is none. */
  public @Nullable String plainNumber(String text) {
    String plain = locale == null ? text.strip() : LocalNumbers.of(locale).plain(text);
    return plain == null || Numbers.parse(plain) == null ? null : plain;
  }

  /**
   * Returns whether a text shows that the column holds numbers. A plain number does so in any
   * locale, so that it becomes a bad row there and is not taken for a word.
   */
  public boolean suggestsNumbers(String text) {
    return Numbers.parse(text) != null || plainNumber(text) != null;
  }

  /** Returns the text of a cell, in the plain spelling if it is a number of the locale. */
  public String plainText(Slice cell) {
    String text = CellText.of(type, cell);
    return isInLocale(cell) ? requireNonNullElse(plainNumber(text), text) : text;
  }

  /** Returns whether a cell is text that the locale applies to, which JSON's numbers are not. */
  boolean isInLocale(Slice cell) {
    return locale != null
        && (type.isText()
            || (type.kind() == Type.Kind.JSON
                && cell.length > 0
                && cell.bytes[cell.offset] == '"'));
  }

  /** Returns whether its times without a zone are in the zone of the other's. */
  public boolean sharesZoneWith(Operand other) {
    return zone.normalized().equals(other.zone.normalized());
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
        && zone.equals(other.zone)
        && Objects.equals(locale, other.locale);
  }
}
