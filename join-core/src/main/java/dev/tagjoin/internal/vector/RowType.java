package dev.tagjoin.internal.vector;

import java.io.Serializable;
import java.util.List;

/**
 * The vectors of some batches.
 *
 * @param isOpaque whether there is one vector of bytes without nulls, which then is a row's stored
 *     form too
 */
public record RowType(List<Layout> layouts, boolean isOpaque) implements Serializable {
  /** Describes rows that are one run of bytes each, such as a user's record or a line of text. */
  public static final RowType OPAQUE = new RowType(List.of(Layout.BYTES), true);

  public static RowType of(List<Layout> layouts) {
    return new RowType(List.copyOf(layouts), false);
  }

  public int width() {
    return layouts.size();
  }
}
