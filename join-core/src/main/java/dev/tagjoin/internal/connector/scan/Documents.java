package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.split.BadRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a chunk's rows one at a time as trees of named values, for a reader that decides row by row
 * where to look. The rows come in blocks, and those of the current block can still be called bad.
 */
public interface Documents extends Closeable {
  /** A place in every row, and what the current row has there. */
  interface Value extends Datum {
    /** Is the {@link #stamp} of an object of which nothing is known. */
    long NO_STAMP = 0;

    /**
     * Returns the place of a field of this object. The first call for an object's fields must come
     * before the first row. A field means something only in a row where this {@link #isObject}.
     */
    Value field(String name);

    /** Returns whether the row has the field, be it null or not. */
    boolean isPresent();

    boolean isObject();

    /** Returns the number of this object's fields. */
    int size();

    /**
     * Returns a number that changes whenever this object has other fields than the last one had.
     */
    default int layout() {
      return 0;
    }

    /**
     * Says that this field seldom changes, and that its object's {@link #stamp} must change with
     * it. The call must come before the first row.
     */
    default void pin() {}

    /**
     * Returns a number that stands for the values of this object's {@linkplain #pin pinned} fields.
     * Two rows with equal stamps have equal values there, unless the stamp is {@link #NO_STAMP}.
     * Different stamps say nothing.
     */
    default long stamp() {
      return NO_STAMP;
    }

    /** Says that only the fields are read that were asked for before the first row. */
    default void readOnlyAsked() {}

    /** Returns the names of this object's fields. */
    List<String> names();

    /** Returns whether all values in this place have one {@link #type}. */
    boolean isStored();

    /**
     * Returns an object's JSON. It is the very same array for as long as the text repeats, which
     * then need not be parsed. The first call must come before the first row.
     */
    default byte @Nullable [] repeatedJson() {
      return null;
    }
  }

  /** Returns the place of the row itself, which has no value for a line that is null. */
  Value root();

  /** Forgets the rows so far, and returns false if no more are to come. */
  boolean nextBlock() throws IOException;

  /** Moves to the block's next row. After a {@link BadRow} with content, it can go on. */
  boolean next() throws IOException;

  /** Returns whether the format offers {@link #alikeRows}. */
  default boolean findsAlikeRows() {
    return false;
  }

  /** Starts to read runs of rows into so many columns. */
  default AlikeRows alikeRows(int columns) {
    throw new UnsupportedOperationException();
  }

  /** Returns the current row's number in its block. */
  int row();

  /** Returns a row of the block as a bad one. */
  BadRow bad(int row, String reason);

  /** Returns about how many of the chunk's stored bytes the rows so far took. */
  long consumed() throws IOException;
}
