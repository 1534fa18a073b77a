package dev.tagjoin.internal.operator.join;

import dev.tagjoin.option.Direction;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Says which rows of its key are a row's candidates in a join. */
public sealed interface Search extends Serializable {
  /** The searches without settings. */
  enum Among implements Search {
    ALL,
    /** The right rows are tried in their order, up to the first partner. */
    FIRST,
    /** The right rows are tried from the last one back, up to the first partner. */
    LAST,
    /** The candidates are the rows whose interval or point shares a point with the row's. */
    OVERLAPPING,
    /** The candidates are found as overlapping ones, by intervals that the conditions imply. */
    NARROWED
  }

  /**
   * The candidate is the one right row that is closest in time.
   *
   * @param tolerance the farthest that it may be
   * @param strict whether an equal time does not count
   */
  record AsOf(Direction direction, @Nullable BigDecimal tolerance, boolean strict)
      implements Search {}

  /** Returns whether a left row chooses one partner from the right rows in order. */
  default boolean choosesOne() {
    return this == Among.FIRST || this == Among.LAST || this instanceof AsOf;
  }

  /** Returns whether rows have a place on an axis of numbers or times. */
  default boolean hasAxis() {
    return hasIntervals() || this instanceof AsOf;
  }

  /** Returns whether rows are candidates if their intervals or points overlap. */
  default boolean hasIntervals() {
    return this == Among.OVERLAPPING || this == Among.NARROWED;
  }
}
