package dev.tagjoin.internal.type;

import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.vector.Layout;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The type of a column. {@link Kind} says how a value is stored in a cell.
 *
 * @param size the bits of a whole number or a stored time, the digits of a decimal, or the fixed
 *     length of bytes (0 for any)
 * @param scale the digits after the point of a decimal, or of a time's seconds
 * @param utc whether a time is an instant, and not what a local clock shows
 * @param label the writer's own name for the type where that says more, such as {@code interval
 *     hour to minute}, so that a result can keep it; else empty
 * @param children a list's element, a map's key and value, or a struct's fields
 */
public record Type(Kind kind, int size, int scale, boolean utc, List<Column> children, String label)
    implements Serializable {
  /** A long holds every number of so many digits. */
  public static final int LONG_DIGITS = 18;

  /** No format stores a decimal of more digits. */
  public static final int MAX_DIGITS = 38;

  public static final Type MONTHS = sized(Kind.MONTHS, 32);
  public static final Type NULL = of(Kind.NULL);
  public static final Type TEXT = of(Kind.TEXT);
  public static final Type STRING = of(Kind.STRING);
  public static final Type JSON = of(Kind.JSON);
  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type LONG = sized(Kind.INTEGER, 64);
  public static final Type DOUBLE = of(Kind.DOUBLE);
  public static final Type DATE = of(Kind.DATE);
  public static final Type UUID = of(Kind.UUID);
  public static final Type INT = sized(Kind.INTEGER, 32);

  /** A "whole" is what {@link Cells#putWhole} writes: a number of any size. */
  public enum Kind {
    /** Always null. */
    NULL,
    /**
     * UTF-8 that may spell anything, as in delimited text. An empty one is null, except as a
     * string.
     */
    TEXT,
    /** UTF-8. */
    STRING,
    /** The UTF-8 text of a JSON value. */
    JSON,
    BINARY,
    /** Sixteen bytes, the most significant first. */
    UUID,
    /** The whole 0 or 1. */
    BOOLEAN,
    /** A whole. */
    INTEGER,
    /** A whole that is not negative. */
    UNSIGNED,
    /** A whole: the digits without the point. */
    DECIMAL,
    /** The two bytes of an IEEE half, the lowest first. */
    HALF,
    /** The four bytes of an IEEE single, the lowest first. */
    FLOAT,
    /** The eight bytes of an IEEE double, the lowest first. */
    DOUBLE,
    /** A whole: days since 1970. */
    DATE,
    /** A whole: units of the scale since midnight. */
    TIME,
    /** A whole: units of the scale since 1970. A size of 96 lets it outgrow a long. */
    TIMESTAMP,
    /** A whole: a span of time in units of the scale. */
    DURATION,
    /** A whole: a span of calendar months. */
    MONTHS,
    /** Months, days and milliseconds as unsigned ints, each with its lowest byte first. */
    INTERVAL,
    /** A framed cell for each element. */
    LIST,
    /** A framed key and a framed value for each entry. */
    MAP,
    /** A framed cell for each field. */
    STRUCT
  }

  public Type(Kind kind, int size, int scale, boolean utc, List<Column> children) {
    this(kind, size, scale, utc, children, "");
  }

  public Type labelled(String name) {
    return new Type(kind, size, scale, utc, children, name);
  }

  /** How a vector holds its values. */
  public Layout layout() {
    return switch (kind) {
      case BOOLEAN, INTEGER, DATE, TIME, DURATION, MONTHS -> Layout.WHOLE;
      case UNSIGNED -> size < Long.SIZE ? Layout.WHOLE : Layout.BYTES;
      case DECIMAL -> size <= LONG_DIGITS ? Layout.WHOLE : Layout.BYTES;
      case TIMESTAMP -> size <= Long.SIZE ? Layout.WHOLE : Layout.BYTES;
      case FLOAT -> Layout.FLOAT;
      case DOUBLE -> Layout.DOUBLE;
      default -> Layout.BYTES;
    };
  }

  public static Type of(Kind kind) {
    return sized(kind, 0);
  }

  public static Type sized(Kind kind, int size) {
    return new Type(kind, size, 0, false, List.of());
  }

  public static Type decimal(int digits, int scale) {
    return new Type(Kind.DECIMAL, digits, scale, false, List.of());
  }

  /** A {@code TIME}, {@code TIMESTAMP} or {@code DURATION} that fits a long. */
  public static Type time(Kind kind, int scale, boolean utc) {
    return new Type(kind, Long.SIZE, scale, utc, List.of());
  }

  public static Type nested(Kind kind, List<Column> children) {
    return new Type(kind, 0, 0, false, List.copyOf(children));
  }

  /** Whether a cell is the value's text. */
  public boolean isText() {
    return kind == Kind.TEXT || kind == Kind.STRING;
  }

  /** Whether {@code ""} in delimited text is not null where it meets this type. */
  public boolean mayBeEmpty() {
    return isText() || kind == Kind.JSON || kind == Kind.BINARY || kind == Kind.NULL;
  }

  public boolean isExactNumber() {
    return kind == Kind.INTEGER || kind == Kind.UNSIGNED || kind == Kind.DECIMAL;
  }

  public boolean isNumber() {
    return isExactNumber() || isFloating();
  }

  public boolean isFloating() {
    return kind == Kind.HALF || kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  public boolean isNested() {
    return kind == Kind.LIST || kind == Kind.MAP || kind == Kind.STRUCT;
  }

  /** Whether this type, or a part of it at any depth, passes a test. */
  public boolean hasPart(Predicate<Type> test) {
    return test.test(this) || children.stream().anyMatch(child -> child.type().hasPart(test));
  }

  public boolean isPointInTime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /** The type as a message shows it. */
  @Override
  public String toString() {
    String name = Display.name(kind);
    return switch (kind) {
      case INTEGER, UNSIGNED -> name + "(" + size + ")";
      case DECIMAL -> name + "(" + size + "," + scale + ")";
      case TIME, TIMESTAMP, DURATION -> name + "(" + scale + (utc ? ", UTC)" : ")");
      case LIST, MAP, STRUCT ->
          children.stream()
              .map(child -> (kind == Kind.STRUCT ? child.name() + " " : "") + child.type())
              .collect(Collectors.joining(", ", name + "<", ">"));
      default -> name;
    };
  }
}
