package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.scan.Documents.Value;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads those rows of {@link Documents} as columns that are like a sample. Such a row has the
 * sample's fields and objects. It has the sample's very values in the deciding places, and in those
 * where an object would be taken apart. What a reader has concluded from those in the sample
 * therefore holds for the row, and need not be worked out again.
 *
 * <p>The rows of one {@link #read} are a <em>run</em>. A reader keeps them up to the first that it
 * cannot handle, which the documents then give as their next row.
 */
public interface AlikeRows {
  /** Returns whether the documents' current row was like no sample, and is worth becoming one. */
  boolean wantsSample();

  /**
   * Takes the documents' current row as a sample, if it can.
   *
   * @param tag what the reader has concluded. Rows with a negative tag are passed over.
   * @param places has the place that gives each column its value. Null, or a place that the row
   *     lacks, gives nulls. The list may end early.
   * @param deciding the places beside the {@linkplain Value#pin pinned} ones that must not differ
   */
  void addSample(int tag, List<@Nullable Value> places, List<Value> deciding);

  /** Drops all samples. */
  void forget();

  /** Returns the most rows of a run. */
  int capacity();

  /**
   * Reads a run from the block's next rows, and returns how many rows it has, at most so many.
   * {@link #keep} must follow, also after an empty run.
   */
  int read(int most);

  /** Returns the tag of the sample that a row of the run is like. */
  int tagOf(int row);

  /** Returns a value of the run, until the next call for its column. */
  Datum value(int column, int row);

  /**
   * Adds a column's values in a range of rows while they are plain strings or numbers, and returns
   * the first row that it has not added.
   */
  int addPlain(int column, int from, int to, PlainColumn out);

  /** Returns the {@linkplain Documents#row number} in its block of a row of the run. */
  int numberOf(int row);

  /**
   * Moves the documents past the run's first rows, and gives {@code passed} the tag of each row
   * that it has passed over on the way.
   */
  void keep(int rows, IntConsumer passed);
}
