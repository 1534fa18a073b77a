package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.FieldPath;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Where a column of a table gets its values.
 *
 * @param stored the index of the stored column that it is, or is a field of; -1 for an added one
 * @param raw the values as they are stored
 * @param operand the values as a join sees them, which may be in a declared or inferred type
 * @param reading that type, with the {@linkplain Encodings code} in which the values are stored
 * @param formula what makes the raw values of an added column; null for any other
 */
public record ScanColumn(
    int stored,
    @Nullable FieldPath path,
    Operand raw,
    Operand operand,
    Type reading,
    @Nullable Formula formula)
    implements Serializable {
  public ScanColumn(int stored, @Nullable FieldPath path, Operand raw, Operand operand) {
    this(stored, path, raw, operand, operand.type(), null);
  }

  /** Returns the columns whose stored values it is made of. That is itself, unless it is added. */
  public List<ScanColumn> sources() {
    return formula == null ? List.of(this) : formula.arguments();
  }

  /** Returns whether the values are given a type. That also applies the null tokens. */
  public boolean isCast() {
    return !raw.equals(operand);
  }

  /**
   * Returns whether it is read from delimited text, whatever type it is given. An empty key is null
   * there, since files that quote every field have {@code ""} for a missing one.
   */
  public boolean isDelimitedText() {
    return raw.type().equals(Type.TEXT);
  }

  boolean isAsStored() {
    return path == null && formula == null && !isCast();
  }

  /** Returns the stored column, if this has the very same values and nulls. */
  public OptionalInt unchanged() {
    return isAsStored() && raw.nullTokens().isEmpty()
        ? OptionalInt.of(stored)
        : OptionalInt.empty();
  }

  ScanColumn as(Type type, Operand.Origin origin) {
    return new ScanColumn(
        stored,
        path,
        raw,
        new Operand(
            raw.name(),
            Encodings.plain(type),
            origin,
            raw.nullTokens(),
            raw.dateFormat(),
            raw.zone(),
            raw.locale()),
        type,
        formula);
  }

  /** Returns how a stored cell becomes the column's, for one thread. */
  Conversion conversion() {
    Conversion cast = Casts.of(isCast() ? raw : raw.withNullTokens(List.of()), reading);
    FieldPath field = path;
    return field == null ? cast : (cell, out) -> field.read(cell) != null && cast.apply(cell, out);
  }
}
