package dev.tagjoin.internal.type;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.vector.CopiedRows;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A table's row as Java values, each made when it is asked for. It never changes. As a list it has
 * the values' text, and an empty one for null.
 *
 * <p>A typed getter reads a column of its own type directly, and any other through its text. It
 * gives null for blank text, and throws an unchecked exception for a value of another kind.
 */
public final class JavaRow extends AbstractList<String> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final int DOUBLE_DIGITS = 15;

  private final Shape shape;
  private final CopiedRows cells;
  private final int row;

  /** What the rows of a table have in common. */
  public static final class Shape implements Serializable {
    private static final long serialVersionUID = 1;

    private final Operand[] columns;
    private final Type[] types;
    private final boolean hasNullTokens;
    private transient volatile Parsers @Nullable [] parsers;

    private record Parsers(NullTokens nulls, Times times) {}

    public Shape(List<Operand> columns) {
      this.columns = columns.toArray(Operand[]::new);
      types = columns.stream().map(Operand::type).toArray(Type[]::new);
      hasNullTokens = columns.stream().anyMatch(column -> !column.nullTokens().isEmpty());
    }

    private Parsers parsers(int column) {
      Parsers[] known = parsers;
      if (known == null) {
        Map<Operand, Times> bySpelling = new HashMap<>();
        known =
            Arrays.stream(columns)
                .map(
                    each ->
                        new Parsers(
                            new NullTokens(each),
                            bySpelling.computeIfAbsent(
                                Operand.of("", Type.TEXT)
                                    .withDateFormat(each.dateFormat())
                                    .withLocale(each.locale()),
                                Operand::times)))
                .toArray(Parsers[]::new);
        parsers = known;
      }
      return known[column];
    }
  }

  private static final class Iso {
    static final Times TIMES = new Times(null);
    static final Zone UTC = new Zone(ZoneOffset.UTC);
  }

  /** Views one of some kept rows. */
  public JavaRow(Shape shape, CopiedRows cells, int row) {
    this.shape = shape;
    this.cells = cells;
    this.row = row;
  }

  /** Returns the row that delimited text with these cells would give. */
  public static JavaRow of(List<String> texts) {
    if (texts instanceof JavaRow known) {
      return known;
    }
    return new JavaRow(
        new Shape(Collections.nCopies(texts.size(), Operand.of("", Type.TEXT))),
        CopiedRows.of(texts.stream().<@Nullable Slice>map(text -> Slice.of(text)).toList()),
        0);
  }

  /** Serializes the row without its neighbours. */
  private Object writeReplace() {
    List<@Nullable Slice> own = new ArrayList<>();
    for (int column = 0; column < size(); column++) {
      own.add(cells.cell(row, column));
    }
    return new JavaRow(shape, CopiedRows.of(own), 0);
  }

  /** Returns the type of what {@link #object} gives. */
  public static Type typeOfObject(Type stored) {
    return switch (stored.kind()) {
      case NULL, TEXT, JSON, INTERVAL, LIST, MAP, STRUCT -> Type.STRING;
      case BINARY -> Type.of(Type.Kind.BINARY);
      default -> stored;
    };
  }

  /** Returns a cell, or null for a null however it is spelled. */
  public @Nullable Slice cell(int column) {
    Slice cell = cells.cell(row, column);
    return cell == null
            || (cell.length == 0 && shape.types[column].kind() == Type.Kind.TEXT)
            || (shape.hasNullTokens && shape.parsers(column).nulls.include(cell))
        ? null
        : cell;
  }

  public @Nullable String text(int column) {
    Slice cell = cell(column);
    return cell == null ? null : text(shape.types[column], cell);
  }

  private static String text(Type type, Slice cell) {
    return type.isText() ? cell.text() : CellText.of(type, cell);
  }

  /**
   * Returns the value as {@link JavaReader} gives it, or its text where Java has no class for it.
   */
  public @Nullable Object object(int column) {
    Slice cell = cell(column);
    if (cell == null) {
      return null;
    }
    Type type = shape.types[column];
    return type.isNested() || type.kind() == Type.Kind.INTERVAL
        ? CellText.of(type, cell)
        : JavaReader.read(type, cell);
  }

  /** Returns a cell that is to be read as a number, with a locale's text in the plain spelling. */
  private @Nullable Slice number(int column) {
    Slice cell = cell(column);
    Operand operand = shape.columns[column];
    if (cell == null || !operand.isInLocale(cell)) {
      return cell;
    }
    String text = text(operand.type(), cell);
    String plain = operand.plainNumber(text);
    if (plain == null && Numbers.parse(text.strip()) != null) {
      throw new NumberFormatException("it is not spelled as in the table's locale");
    }
    return plain == null ? cell : Slice.of(plain);
  }

  public @Nullable Long whole(int column) {
    Slice cell = number(column);
    if (cell == null) {
      return null;
    }
    Type type = shape.types[column];
    if (type.kind() == Type.Kind.INTEGER) {
      return Cells.whole(cell);
    }
    long digits = type.isText() ? plainDigits(cell, 0) : NOT_PLAIN;
    if (digits != NOT_PLAIN) {
      return digits;
    }
    BigDecimal number = decimal(column);
    return number == null ? null : number.longValueExact();
  }

  public @Nullable BigDecimal decimal(int column) {
    Slice cell = number(column);
    if (cell == null) {
      return null;
    }
    Type type = shape.types[column];
    if (type.isExactNumber()) {
      return JavaReader.decimal(type, cell);
    }
    int scale = type.isText() ? scaleOf(cell) : 0;
    long digits = type.isText() ? plainDigits(cell, scale) : NOT_PLAIN;
    if (digits != NOT_PLAIN) {
      return BigDecimal.valueOf(digits, scale);
    }
    String text = text(type, cell).strip();
    return text.isEmpty() ? null : new BigDecimal(text);
  }

  public @Nullable Double nearestDouble(int column) {
    Slice cell = number(column);
    if (cell == null) {
      return null;
    }
    Type type = shape.types[column];
    if (type.kind() == Type.Kind.DOUBLE) {
      return Cells.floating(cell);
    }
    if (type.isText() && cell.length <= DOUBLE_DIGITS) {
      int scale = scaleOf(cell);
      long digits = plainDigits(cell, scale);
      if (digits != NOT_PLAIN) {
        // Both are exact as doubles, so their quotient is the nearest one.
        return (double) digits / (double) LongMath.pow(10, scale);
      }
    }
    if (type.isExactNumber()) {
      return JavaReader.decimal(type, cell).doubleValue();
    }
    String text = text(type, cell).strip();
    if (text.isEmpty()) {
      return null;
    }
    return text.equals("NaN") || text.endsWith("Infinity")
        ? Double.parseDouble(text)
        : new BigDecimal(text).doubleValue();
  }

  /** Returns the number of bytes after the last point, or 0 if there is none. */
  private static int scaleOf(Slice text) {
    for (int at = text.end() - 1; at >= text.offset; at--) {
      if (text.bytes[at] == '.') {
        return text.end() - 1 - at;
      }
    }
    return 0;
  }

  /**
   * Returns the digits of a short number like -12.50 with this scale, or else {@link #NOT_PLAIN}.
   */
  private static long plainDigits(Slice text, int scale) {
    boolean negative = text.length > 1 && text.bytes[text.offset] == '-';
    if (text.length == 0 || text.length > Type.LONG_DIGITS) {
      return NOT_PLAIN;
    }
    int point = scale == 0 ? text.end() : text.end() - 1 - scale;
    long digits = 0;
    for (int at = negative ? text.offset + 1 : text.offset; at < text.end(); at++) {
      int digit = text.bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (at != point) {
        return NOT_PLAIN;
      }
    }
    return negative ? -digits : digits;
  }

  public @Nullable Boolean truth(int column) {
    Slice cell = cell(column);
    if (cell == null) {
      return null;
    }
    if (shape.types[column].kind() == Type.Kind.BOOLEAN) {
      return Cells.whole(cell) != 0;
    }
    String text = text(shape.types[column], cell).strip();
    checkArgument(
        text.isEmpty() || text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    return text.isEmpty() ? null : Boolean.valueOf(text);
  }

  /** Returns a date, or a time's date in UTC. */
  public @Nullable LocalDate date(int column) {
    Instant time = instant(column);
    return time == null
        ? null
        : LocalDate.ofEpochDay(Math.floorDiv(time.getEpochSecond(), Ticks.SECONDS_PER_DAY));
  }

  /** Returns a time. One without an offset counts as UTC, and a date as its start. */
  public @Nullable Instant instant(int column) {
    Slice cell = cell(column);
    if (cell == null) {
      return null;
    }
    Type type = shape.types[column];
    if (type.isPointInTime()) {
      return type.kind() == Type.Kind.DATE
          ? Instant.ofEpochSecond(Cells.whole(cell) * Ticks.SECONDS_PER_DAY)
          : JavaReader.instant(type, cell);
    }
    Slice text = TextFolder.trim(type.isText() ? cell : Slice.of(text(type, cell)));
    if (text.length == 0) {
      return null;
    }
    Times times =
        shape.columns[column].dateFormat() == null && shape.columns[column].locale() == null
            ? Iso.TIMES
            : shape.parsers(column).times;
    ByteBuilder ordinal = new ByteBuilder();
    checkArgument(
        times.putOrdinal(text, Iso.UTC, Form.INSTANT, ordinal),
        "it is not in the table's date format");
    long nanos = Ordinals.toUnits(ordinal.viewIn(new Slice()), Ticks.NANO_SCALE);
    return nanos != Ordinals.NO_UNITS
        ? Instant.ofEpochSecond(0, nanos)
        : requireNonNull(times.parse(text.text())).toInstant(ZoneOffset.UTC);
  }

  @Override
  public String get(int column) {
    return Strings.nullToEmpty(text(Objects.checkIndex(column, size())));
  }

  @Override
  public int size() {
    return shape.types.length;
  }
}
