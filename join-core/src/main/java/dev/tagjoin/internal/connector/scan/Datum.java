package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Type;

/**
 * What one row of {@link Documents} has in one place. Its other methods may be called only if
 * {@link #hasValue} returns true.
 */
public interface Datum {
  /** Returns whether the row has a value here that is not null. */
  boolean hasValue();

  /** Returns the type of its {@link #cell}, which in JSON is a string's or else JSON's own. */
  Type type();

  /** Points a view at the value. */
  Slice cell(Slice view);

  /** Returns a whole number that is not negative, or -1 if it is not stored as one. */
  long count();

  /** Offers the value to a column, and returns whether that has added it. */
  boolean addPlain(PlainColumn column);
}
