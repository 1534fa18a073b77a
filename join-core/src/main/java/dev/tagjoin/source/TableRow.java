package dev.tagjoin.source;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.type.JavaRow;
import dev.tagjoin.internal.value.ColumnIndex;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table. It never changes. A column is a name, whatever its case and surrounding
 * spaces, or a number from 1.
 *
 * <p>A stored null, a null token and an empty cell of delimited text are null. {@link #get} gives
 * an empty string for them, and the typed getters give null. These read text and typed columns
 * alike, and throw {@link IllegalArgumentException} for a value of another kind.
 */
public final class TableRow implements Serializable {
  private static final long serialVersionUID = 1;

  /** The names. */
  private final ColumnIndex columns;

  /** The cells. */
  private final JavaRow values;

  /** Creates the row that delimited text with these cells would give. */
  public TableRow(List<String> columns, List<String> values) {
    checkArgument(columns.size() == values.size(), "A row has one value for each column.");
    this.columns = ColumnIndex.of(columns);
    this.values = JavaRow.of(values);
  }

  /** Returns a column's text, which is empty for a null. */
  public String get(String column) {
    return values.get(columns.find(column));
  }

  /** Returns whether a column has no value. */
  public boolean isNull(String column) {
    return values.cell(columns.find(column)) == null;
  }

  /** Returns a column's text, or null. */
  public @Nullable String getString(String column) {
    return values.text(columns.find(column));
  }

  /** Returns a whole number, or null. */
  public @Nullable Integer getInt(String column) {
    return read(column, "an int", TableRow::intAt);
  }

  /** Returns a whole number, or null. */
  public @Nullable Long getLong(String column) {
    return read(column, "a long", JavaRow::whole);
  }

  /** Returns an exact number, or null. */
  public @Nullable BigDecimal getDecimal(String column) {
    return read(column, "a number", JavaRow::decimal);
  }

  /** Returns the nearest double, or null. */
  public @Nullable Double getDouble(String column) {
    return read(column, "a number", JavaRow::nearestDouble);
  }

  /** Returns {@code true} or {@code false}, spelled in any case, or null. */
  public @Nullable Boolean getBoolean(String column) {
    return read(column, "true or false", JavaRow::truth);
  }

  /**
   * Returns a date, or a time's date in UTC, or null. Text is ISO-8601, or in the table's date
   * format.
   */
  public @Nullable LocalDate getDate(String column) {
    return read(column, "a date", JavaRow::date);
  }

  /** Returns a time, or null. One without an offset counts as UTC, and a date as its start. */
  public @Nullable Instant getInstant(String column) {
    return read(column, "a time", JavaRow::instant);
  }

  /**
   * Returns the value in its column's own type, as an Avro or Parquet sink takes it, or null.
   * Delimited text gives strings, and a nested value its JSON.
   */
  public @Nullable Object getObject(String column) {
    return values.object(columns.find(column));
  }

  private static @Nullable Integer intAt(JavaRow row, int column) {
    Long whole = row.whole(column);
    return whole == null ? null : Math.toIntExact(whole);
  }

  private interface Getter<V> {
    @Nullable V get(JavaRow row, int column);
  }

  private <V> @Nullable V read(String column, String kind, Getter<V> getter) {
    int index = columns.find(column);
    try {
      return getter.get(values, index);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new IllegalArgumentException(
          Message.of("%q in the column %q is not %s", get(column), column, kind), e);
    }
  }

  /** Returns the columns' names. */
  public List<String> columns() {
    return columns;
  }

  /** Returns the values in column order. */
  public List<String> values() {
    return values;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
