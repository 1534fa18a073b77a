package dev.tagjoin;

import dev.tagjoin.internal.object.RowDecoder;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One combination of records. The row and its records are new objects, which may be kept or
 * changed, except for those of a source that says {@link Source#reuseRecords}.
 */
public final class Row {
  private final RowDecoder<?> sources;
  private final @Nullable Object[] records;

  Row(RowDecoder<?> sources, @Nullable Object[] records) {
    this.sources = sources;
    this.records = records;
  }

  /**
   * Returns the record of a source that is present.
   *
   * @throws NoSuchElementException if it is absent, as in an outer join; use {@link #find} there
   */
  public <T> T get(Source<T> source) {
    T record = recordOf(source);
    if (record == null) {
      throw new NoSuchElementException(
          "this row has no record of "
              + source.name()
              + "; use row.find(...) for a side that can be absent");
    }
    return record;
  }

  /** Returns the record of a source, or empty if the row has none. */
  public <T> Optional<T> find(Source<T> source) {
    return Optional.ofNullable(recordOf(source));
  }

  @SuppressWarnings("unchecked") // The source's own store made the record.
  <T> @Nullable T recordOf(Source<T> source) {
    return (T) records[sources.indexOf(source.name())];
  }

  @Override
  public String toString() {
    return Arrays.toString(records);
  }
}
