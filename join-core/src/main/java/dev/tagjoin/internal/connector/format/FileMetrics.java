package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.type.Type;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a lake table records of a file that was written.
 *
 * @param columns those that have a field id and no parts
 */
public record FileMetrics(long rows, long length, List<ColumnMetrics> columns)
    implements Serializable {
  /**
   * One column, or one part of a nested column.
   *
   * @param type that of the bounds
   * @param values nulls count too
   * @param bounds null if there is no value, or a NaN, or a very long value
   */
  public record ColumnMetrics(
      int id,
      Type type,
      long storedSize,
      long values,
      long nulls,
      long nans,
      @Nullable Bounds bounds)
      implements Serializable {}

  /** The least and the greatest cell. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Bounds(byte[] least, byte[] greatest) implements Serializable {}
}
