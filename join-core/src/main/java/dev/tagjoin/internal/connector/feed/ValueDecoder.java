package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.PlainColumn;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.Operand;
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

  /** Adds the values that need no conversion and cannot be a placeholder. */
  final PlainColumn plain;

  private final VectorBuilder out;
  private final Operand column;
  private final Type reading;
  private final boolean isDeclared;
  private final boolean isDirect;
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
  ValueDecoder(Operand column, Type reading, boolean isDeclared, VectorBuilder out) {
    this.out = out;
    this.column = column;
    this.reading = reading;
    this.isDeclared = isDeclared;
    Type decoded = Encodings.plain(reading);
    isDirect =
        decoded.equals(column.type())
            || (decoded.kind() == Type.Kind.INTEGER
                && column.type().equals(Widening.common(decoded, column.type()))
                && column.type().kind() == Type.Kind.INTEGER);
    boolean isPlain = reading.equals(Type.STRING) ? column.type().equals(Type.STRING) : isDirect;
    plain = new PlainColumn(isPlain ? reading : Type.NULL, Placeholder::hasLength, out);
  }

  /**
   * Adds a value that is not null.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  @SuppressWarnings("ReferenceEquality") // An equal type only takes the slower way.
  void add(Datum value) {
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
    return (cell, into) -> {
      decoded.clear();
      return decode.apply(cell, decoded) && cast.apply(decoded.viewIn(cell), into);
    };
  }

  /** Lets the infinite times that have a zone become the same as those without. */
  private Conversion orInfinite(Conversion usual) {
    return (cell, into) -> {
      Long millis = cell.length > "-infinity".length() ? null : INFINITIES.get(cell.text());
      if (millis == null) {
        return usual.apply(cell, into);
      }
      BigInteger ticks = BigDecimal.valueOf(millis, 3).setScale(reading.scale()).unscaledValue();
      checkArgument(ticks.bitLength() < reading.size(), "an infinite time does not fit its type.");
      Cells.putWhole(ticks, into);
      return true;
    };
  }
}
