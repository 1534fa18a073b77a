package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.PlainNumbers;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the values of one column of the events into the feed's type for it, in one thread. */
final class ValueDecoder {
  /** Has the milliseconds that Debezium writes for PostgreSQL's infinite times without a zone. */
  private static final Map<String, Long> INFINITIES =
      Map.of("infinity", 9_223_372_036_825_200L, "-infinity", -9_223_372_036_832_400L);

  private final Operand column;
  private final Type reading;
  private final boolean isDeclared;
  private final boolean isDirect;
  private final boolean takesStrings;
  private final PlainNumbers numbers;
  private final Map<Type, Conversion> conversions = new HashMap<>();
  private final Slice view = new Slice();
  private Type lastType = Type.NULL;
  private Conversion last = Casts::copy;

  /**
   * Creates a decoder.
   *
   * @param column has the feed's type, and the user's words on nulls and times
   * @param reading the type in which the values arrive
   * @param isDeclared whether a schema or the user says so, which lets a string become a number
   */
  ValueDecoder(Operand column, Type reading, boolean isDeclared) {
    this.column = column;
    this.reading = reading;
    this.isDeclared = isDeclared;
    takesStrings = reading.equals(Type.STRING) && column.type().equals(Type.STRING);
    Type plain = Encodings.plain(reading);
    isDirect =
        plain.equals(column.type())
            || (plain.kind() == Type.Kind.INTEGER
                && column.type().equals(Widening.common(plain, column.type()))
                && column.type().kind() == Type.Kind.INTEGER);
    numbers = PlainNumbers.of(reading);
  }

  /**
   * Adds a value that needs no conversion, as most numbers and strings do. For any other value,
   * also one that is missing or may be a placeholder, it adds nothing and returns false.
   */
  @SuppressWarnings("ReferenceEquality") // An equal type only takes the slower way.
  boolean addIfPlain(Documents.Value value, VectorBuilder out) {
    if (!value.hasValue()) {
      return false;
    }
    if (!takesStrings) {
      return isDirect && value.addPlain(numbers, out);
    }
    if (value.type() != Type.STRING || Placeholder.hasLengthOf(value.cell(view))) {
      return false;
    }
    out.add(view);
    return true;
  }

  /**
   * Adds a value that is not null.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  @SuppressWarnings("ReferenceEquality") // An equal type only takes the slower way.
  void add(Documents.Value value, VectorBuilder out) {
    Type from = value.type();
    if (from != lastType) {
      last = conversions.computeIfAbsent(from, this::conversionOf);
      lastType = from;
    }
    if (last.apply(value.cell(view), out.beginCell())) {
      out.endCell();
    } else {
      out.addNull();
    }
  }

  private Conversion conversionOf(Type from) {
    // Only delimited text has tokens for null. A declared time without a zone counts as UTC.
    Operand source =
        new Operand(
            column.name(),
            from,
            from.isText() || from.kind() == Type.Kind.JSON
                ? Operand.Origin.JSON
                : Operand.Origin.STATED,
            from.equals(Type.TEXT) ? column.nullTokens() : List.of(),
            column.dateFormat(),
            isDeclared && !reading.utc() ? ZoneOffset.UTC : column.zone());
    Conversion usual = isDeclared ? Casts.of(source, reading) : Casts.storing(source, reading);
    Conversion decode =
        from.isText() && reading.kind() == Type.Kind.TIMESTAMP ? orInfinite(usual) : usual;
    if (isDirect) {
      return decode;
    }
    Conversion cast =
        Casts.of(
            column.withType(Encodings.plain(reading)).withNullTokens(List.of()), column.type());
    ByteBuilder decoded = new ByteBuilder();
    return (cell, out) -> {
      decoded.clear();
      return decode.apply(cell, decoded) && cast.apply(decoded.viewIn(cell), out);
    };
  }

  /** Lets the infinite times that have a zone become the same as those without. */
  private Conversion orInfinite(Conversion usual) {
    return (cell, out) -> {
      Long millis = cell.length > "-infinity".length() ? null : INFINITIES.get(cell.text());
      if (millis == null) {
        return usual.apply(cell, out);
      }
      BigInteger ticks = BigDecimal.valueOf(millis, 3).setScale(reading.scale()).unscaledValue();
      checkArgument(ticks.bitLength() < reading.size(), "an infinite time does not fit its type.");
      Cells.putWhole(ticks, out);
      return true;
    };
  }
}
